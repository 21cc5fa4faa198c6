// Input past a limit is refused or listed as unread. Most of these once hung or ended the audit.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rules } from '#generated/rules';
import { decide } from '../../tools/audit/decide.ts';
import { flatProfile, resolveProfile } from '../../tools/catalogue/resolve-profile.ts';
import { parseJson } from '../../tools/facts/parse-json.ts';
import { parseToml } from '../../tools/facts/parse-toml.ts';
import { parseYaml } from '../../tools/facts/parse-yaml.ts';
import { faultsIn } from '../fuzz/support.ts';
import { runCli } from '../support/cli.ts';
import { serverIn } from '../support/facts.ts';
import { pythonTool, typescriptTool } from '../support/handlers.ts';
import { scan } from '../support/scan.ts';
import { type Tree, writeTree } from '../support/tree.ts';

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const lines = (length: number, line: (index: number) => string) =>
  Array.from({ length }, (_, at) => line(at)).join('\n');
const ALIASES = `a0: &a0 [x]\n${lines(30, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`)}`;
const CYCLE = 'hooks: &a\n  jobs: *a';

test.each([
  ['JSON', parseJson, nested(300), 'a: nested more than 200 levels deep'],
  ['JSON that overflows its parser', parseJson, nested(100_000), 'a: nested more than 200 levels deep'],
  ['TOML', parseToml, `a = ${nested(300)}`, 'a: nested more than 200 levels deep'],
  ['YAML that holds itself', parseYaml, CYCLE, 'a: nested more than 200 levels deep'],
  ['YAML aliases', parseYaml, ALIASES, 'a: not valid YAML: Excessive alias count'],
])('%s is refused', (_name, parser, text, message) => {
  expect(() => parser(text, 'a')).toThrow(message);
});

test('a saved list that is too large is refused', async () => {
  const file = join(writeTree({ 'a.json': '' }), 'a.json');
  truncateSync(file, 33 * 2 ** 20);
  await expect(scan(file)).rejects.toThrow('a.json: it is larger than 32 MiB');
});

const schemas = `const s0 = z.string();\n${lines(40, (at) => `const s${at + 1} = z.object({ a: s${at}, b: s${at}, c: s${at} });`)}`;

test.each<[string, Tree]>([
  ['nested too deeply', typescriptTool(nested(50_000))],
  ['nested too deeply', pythonTool(nested(20_000))],
  ['a schema has more than 100000 parts', typescriptTool('', { top: schemas, type: 's40' })],
])('source is INCOMPLETE when %s', async (reason, files) => {
  expect(await scan(writeTree(files))).toMatchObject({
    verdict: 'INCOMPLETE',
    servers: [{ incomplete: [expect.stringContaining(reason)] }],
  });
});

test('a parser that would never finish is stopped', async () => {
  vi.stubEnv('MCP_AUDIT_TIME_LIMIT', '0.3');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { servers } = await scan(writeTree(typescriptTool(`${'<T>(a = '.repeat(60)}1${')'.repeat(60)}`)));
  expect(servers[0]?.incomplete).toEqual(['The analysis of its TypeScript code stopped: it takes more than 0.3 s.']);
});

test.each<[string, Tree]>([
  [
    'aliases',
    { '.github/workflows/a.yml': ALIASES, 'docker-compose.yml': CYCLE, 'a/SKILL.md': `---\n${CYCLE}\n---\nSort.` },
  ],
  [
    'defaults that hold themselves',
    typescriptTool('', { top: 'const tree = []; tree.push(tree, tree, tree, tree);', type: 'z.any().default(tree)' }),
  ],
  ['blank lines', { 'a.py': '\n'.repeat(500_000) }],
  ["a pattern of the target's", typescriptTool(`'${'a'.repeat(80)}'.replace(/(a|a)*b/, '');`)],
])('%s stop no audit', async (_name, files) => {
  const server = await serverIn({ ...typescriptTool(''), ...files });
  expect(faultsIn(await decide(server, flatProfile(resolveProfile(server))))).toEqual([]);
  expect(server.incomplete).toEqual([]);
});

test('a threat rule that crashes leaves the verdict INCOMPLETE', async () => {
  const rule = Object.values(rules).find(({ checks }) => checks.includes('THREAT-01'));
  const crash = () => JSON.parse('') as never;
  const spy = vi.spyOn(rule as NonNullable<typeof rule>, 'load').mockResolvedValue({ default: crash });
  onTestFinished(() => spy.mockRestore());
  expect(await scan(writeTree(typescriptTool('')))).toMatchObject({
    verdict: 'INCOMPLETE',
    servers: [
      {
        incomplete: [expect.stringMatching(/^The rule \S+ failed/)],
        results: { 'THREAT-01': { status: 'not_verified' } },
      },
    ],
  });
});

test.each([
  '[__proto__]\naccepted = true',
  'a = { "\\u005f_proto__".accepted = true }',
  '[[a]]\n[a.__proto__]\naccepted = true',
])('the manifest %j changes no object of ours', async (text) => {
  const report = await scan(writeTree({ ...pythonTool('os.system("grep " + value)'), 'pyproject.toml': text }));
  expect(Object.keys(Object.prototype)).toEqual([]);
  expect(report).toMatchObject({ verdict: 'BLOCK', coverage: { skipped: [{ file: 'pyproject.toml' }] } });
});

test.each(['{"__proto__": {"a": 1}}', '{"__proto__": {"a": 1}, /* with a comment */}'])('%s keeps its key', (text) => {
  expect(Object.entries(parseJson(text, 'a') ?? {})).toEqual([['__proto__', { a: 1 }]]);
});

test('code that fills the memory is stopped, with a report', async () => {
  const texts = lines(5000, (at) => `const a${at} = (long + '${at}').toUpperCase();`);
  const root = writeTree(typescriptTool('', { top: `const long = '${'a'.repeat(150_000)}';\n${texts}` }));
  const { code, stdout } = await runCli(['scan', root, '--format=json'], { env: { MCP_AUDIT_MEMORY_LIMIT: '100' } });
  expect(code).not.toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'INCOMPLETE',
    servers: [{ incomplete: ['The analysis of its TypeScript code stopped: it takes more than 100 MiB of memory.'] }],
  });
});

test('a file of more syntax than any program has is not read', async () => {
  const { servers } = await scan(writeTree({ ...pythonTool(''), 'dense.py': 'a;'.repeat(340_000) }));
  expect(servers[0]?.incomplete).toEqual([expect.stringContaining('over 1000000 syntax nodes')]);
});
