import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { unique } from '../../model/collections.ts';
import { derived } from '../derived.ts';

export interface Commit {
  hash: string;
  /** The committer's date, in ISO 8601. */
  date: string;
  subject: string;
}

const TIMEOUT_MS = 30_000;

/** A checkout brings its own config, and each of these could make git start a program that the config names. */
const NO_PROGRAMS = ['core.fsmonitor=', `core.hooksPath=${devNull}`, 'log.showSignature=false', 'gc.auto=0'];

/** `git` with its options up to the subcommand. */
export const gitOptions = (settings: string[] = []): string[] => [
  '--no-pager',
  '--no-optional-locks',
  ...[...NO_PROGRAMS, ...settings].flatMap((setting) => ['-c', setting]),
];

/** Under a git hook, these point at the caller's repository. */
const LOCATES_A_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|\w+_PATHSPECS)$/;

/** Windows looks for a program in the working folder first, so that must never be the target. */
export const gitProcess = (protocols: string) => ({
  cwd: dirname(process.execPath),
  env: {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATES_A_REPOSITORY.test(name))),
    GIT_ALLOW_PROTOCOL: protocols,
    GIT_TERMINAL_PROMPT: '0',
    GIT_LFS_SKIP_SMUDGE: '1',
    LC_ALL: 'C',
  },
});

/** Undefined when git is missing or fails. No protocol is allowed, as a partial clone would fetch what it lacks. */
function git(folder: string, args: string[], settings?: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', ['-C', resolve(folder), ...gitOptions(settings), ...args], {
    ...gitProcess(''),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: TIMEOUT_MS,
    maxBuffer: 2 ** 27,
  });
  return status === 0 ? stdout : undefined;
}

const split = (output: string | undefined, separator: string): string[] | undefined =>
  output?.split(separator).filter(Boolean);

/** The commit that is checked out, and its branch unless HEAD is detached. */
export function gitHead(folder: string): { hash: string; branch?: string } | undefined {
  const [hash, name = ''] = split(git(folder, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--']), '\n') ?? [];
  return hash ? { hash, branch: /^refs\/heads\/(.+)/.exec(name)?.[1] } : undefined;
}

export function gitTopLevel(folder: string): string | undefined {
  const top = git(folder, ['rev-parse', '--show-toplevel'])?.replace(/\n$/, '');
  return top ? resolve(top) : undefined;
}

/** The tracked files, relative to the root. Undefined when it is no checkout, or is not part of the one around it. */
export const gitTrackedFiles = derived(({ root }: { root: string }): Set<string> | undefined => {
  const files = split(git(root, ['ls-files', '-z']), '\0');
  return files?.length ? new Set(files) : undefined;
});

/** Newest first. */
export const gitTags = derived(({ root }: { root: string }): readonly string[] | undefined =>
  split(git(root, ['for-each-ref', '--sort=-creatordate', '--format=%(refname:strip=2)', 'refs/tags']), '\n'),
);

/** Newest first. `paths` (relative to the folder) keeps the commits that touch them, `untagged` those in no tag. */
export function gitLog(folder: string, most = 100, paths: string[] = [], untagged = false): Commit[] | undefined {
  const pathspecs = paths.map((path) => `:(literal)${path}`);
  const range = untagged ? ['HEAD', '--not', '--tags'] : ['HEAD'];
  const args = ['log', '-z', '--no-follow', `--max-count=${most}`, '--format=%H %cI %s', ...range, '--', ...pathspecs];
  return split(git(folder, args), '\0')?.map((entry) => {
    const [hash = '', date = '', ...subject] = entry.split(' ');
    return { hash, date, subject: subject.join(' ') };
  });
}

/** Settings that switch off every filter; undefined when one has a name that `-c` cannot carry. */
function withoutFilters(folder: string): string[] | undefined {
  const keys = split(git(folder, ['config', '--list', '--name-only', '-z']), '\0');
  if (!keys) return undefined;
  const filters = unique(keys.flatMap((key) => /^filter\.(.*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  if (filters.some((name) => !/^[\w.-]+$/.test(name))) return undefined;
  return filters.flatMap((name) =>
    ['clean=', 'smudge=', 'process=', 'required=false'].map((setting) => `filter.${name}.${setting}`),
  );
}

/**
 * Whether anything under the folder is changed or untracked, apart from `excluded` (absolute, or relative to the
 * folder). Undefined when git cannot tell. Submodules are not entered, since each has a config of its own.
 */
export function gitIsDirty(folder: string, ...excluded: string[]): boolean | undefined {
  const settings = withoutFilters(folder);
  const exclusions = excluded
    .map((path) => relative(resolve(folder), resolve(folder, path)).replaceAll('\\', '/'))
    .filter((path) => path && !/^\.\.(\/|$)/.test(path) && !isAbsolute(path))
    .map((path) => `:(exclude,literal)${path}`);
  const args = ['status', '--porcelain', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
  const changes = settings && git(folder, [...args, '--', '.', ...exclusions], settings);
  return changes === undefined ? undefined : changes !== '';
}
