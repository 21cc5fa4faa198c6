import { expect, test } from 'vitest';
import type { Language } from '../../../tools/facts/code/ir.ts';
import { Program, SOURCE_FILE } from '../../../tools/facts/code/program.ts';
import { walk } from '../../../tools/facts/code/walk.ts';
import { Repo } from '../../../tools/facts/repo/repo.ts';

/** Every object with a kind, found without knowing any node's fields. */
const nodesIn = (item: unknown): unknown[] =>
  typeof item === 'object' && item ? [...('kind' in item ? [item] : []), ...Object.values(item).flatMap(nodesIn)] : [];

test.each<[Language, string]>([
  ['javascript', 'tools/facts/code'],
  ['python', 'tests/sdks/servers'],
  ['go', 'tests/sdks/servers'],
])('the walk reaches every node of the %s in %s', async (language, folder) => {
  const repo = new Repo(folder);
  const program = await Program.open(repo, language);
  const body = repo.files.flatMap((file) => (SOURCE_FILE[language].test(file) && program.module(file)?.body) || []);
  const visited = new Set<unknown>();
  walk(body, (node) => void visited.add(node));
  expect(visited.size).toBeGreaterThan(50);
  expect(nodesIn(body).filter((node) => !visited.has(node))).toEqual([]);
});
