import { posix } from 'node:path';
import { lineAt, type Location } from '../../model/location.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import type { Manifest } from './manifest.ts';
import { foldersUp } from './nearby.ts';
import { escapeRegExp } from './search.ts';

export interface LockedVersion {
  version: string;
  at: Location;
}

const npmEntry = (name: string) => new RegExp(`"(?:node_modules/)?${name}": \\{\\s{1,40}"version": "([^"]+)`, 'gm');
const tomlEntry = (name: string) => new RegExp(`^name = "${name}"\\nversion = "([^"]+)`, 'gm');

/** Lockfiles run to megabytes, so an entry is found by its shape, without parsing the file. */
const FORMATS: Record<string, { ecosystem: Manifest['ecosystem']; entry: (name: string) => RegExp }> = {
  'package-lock.json': { ecosystem: 'npm', entry: npmEntry },
  'npm-shrinkwrap.json': { ecosystem: 'npm', entry: npmEntry },
  'pnpm-lock.yaml': { ecosystem: 'npm', entry: (name) => new RegExp(`^  '?/?${name}[@/](\\d[\\w.-]*)`, 'gm') },
  'yarn.lock': { ecosystem: 'npm', entry: (name) => new RegExp(`^"?${name}@.*\\n  version:? "?([\\w.-]+)`, 'gm') },
  'bun.lock': { ecosystem: 'npm', entry: (name) => new RegExp(`"${name}": \\["${name}@([^"]+)`, 'gm') },
  'uv.lock': { ecosystem: 'pypi', entry: tomlEntry },
  'poetry.lock': { ecosystem: 'pypi', entry: tomlEntry },
  'pdm.lock': { ecosystem: 'pypi', entry: tomlEntry },
  'pylock.toml': { ecosystem: 'pypi', entry: tomlEntry },
  'Pipfile.lock': {
    ecosystem: 'pypi',
    entry: (name) => new RegExp(`^ {8}"${name}": \\{[^{}]*?"version": "==([^"]+)`, 'gm'),
  },
};

/** The server's lockfiles and those of the monorepo around it, nearest first. */
export const lockfilesOf = derived((server: ServerFacts): string[] =>
  foldersUp(server)
    .flatMap((folder) => Object.keys(FORMATS).map((name) => folder + name))
    .filter((file) => server.repo.has(file)),
);

/** The versions of a package in the nearest lockfile that has it. */
export function lockedVersions(server: ServerFacts, ecosystem: Manifest['ecosystem'], name: string): LockedVersion[] {
  for (const file of lockfilesOf(server)) {
    const format = FORMATS[posix.basename(file)];
    if (format?.ecosystem !== ecosystem) continue;
    const text = server.repo.read(file) ?? '';
    const entries = [...text.matchAll(format.entry(escapeRegExp(name)))].slice(0, 20);
    if (entries.length === 0) continue;
    return entries.map(({ 1: version = '', index }) => ({ version, at: { file, line: lineAt(text, index) } }));
  }
  return [];
}
