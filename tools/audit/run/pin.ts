import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { gitHead, gitIsDirty, gitTrackedFiles } from '../../facts/repo/git.ts';
import { isManifest } from '../../facts/repo/manifest.ts';
import { Repo } from '../../facts/repo/repo.ts';
import { maskName } from '../../facts/secrets/mask.ts';
import type { AuditMeta } from '../../model/audit-details.ts';
import { unique } from '../../model/collections.ts';
import { sha256 } from '../../model/hash.ts';
import { InputError } from '../../model/input-error.ts';
import { listSome } from '../../model/text.ts';
import type { Citable } from '../review/citation.ts';
import { isInside } from './folder.ts';
import type { PinnedTarget, Run } from './run.ts';

export type Revision = Pick<AuditMeta, 'target_sha' | 'target_dirty' | 'target_branch'>;

export interface TargetState {
  status: 'unchanged' | 'moved' | 'unrecorded' | 'unreachable' | 'unreadable';
  detail: string;
}

const isCode = (file: string): boolean => /\.([cm]?[jt]sx?|py|go)$/.test(file) || isManifest(file);

export function revisionOf(root: string, ownPaths: string[]): Revision {
  const head = gitHead(root);
  if (!head) return { target_sha: null, target_dirty: null, target_branch: null };
  const dirty = gitIsDirty(root, 'audits', ...ownPaths);
  return { target_sha: head.hash, target_dirty: dirty ?? null, target_branch: head.branch ?? null };
}

/** The target's files, without run folders and the run's own input and output. */
export function subjectFiles(repo: Repo, ownPaths: string[]): string[] {
  const own = ownPaths.filter((path) => isInside(path, repo.root));
  const runFolders = repo.files.flatMap((file) => /^(.+\/)audit-meta\.json$/.exec(file)?.[1] ?? []);
  const isOwn = (file: string) =>
    runFolders.some((folder) => file.startsWith(folder)) || own.some((path) => isInside(join(repo.root, file), path));
  return repo.files.filter((file) => isCode(file) || !isOwn(file));
}

/** Hashes catch what git cannot: a change to a tree that was dirty already, or that is in no repository. */
export function hashFiles(repo: Repo, { unrelated, own_paths }: Omit<PinnedTarget, 'files'>): Record<string, string> {
  const tracked = gitTrackedFiles(repo);
  const belongs = (file: string) => !unrelated.some((folder) => file.startsWith(folder));
  const entries = subjectFiles(repo, own_paths)
    .filter((file) => belongs(file) && (!tracked || tracked.has(file) || isCode(file)))
    .flatMap((file) => {
      // An empty file may be this very audit's redirected output.
      const text = repo.read(file);
      return text ? [[maskName(file), sha256(text).slice(0, 16)] as const] : [];
    });
  return Object.fromEntries(entries);
}

/** What git says, which is all that a run of the earlier tool can be checked by. */
export function revisionState(then: Partial<Revision>, root: string, ownPaths: string[]): TargetState {
  if (!then.target_sha) return { status: 'unrecorded', detail: 'The run recorded no revision.' };
  if (!existsSync(root)) return { status: 'unreachable', detail: `${root} does not exist.` };
  const now = revisionOf(root, ownPaths);
  if (!now.target_sha) return { status: 'unreadable', detail: `git cannot read ${root}.` };
  if (now.target_sha !== then.target_sha) {
    return {
      status: 'moved',
      detail: `HEAD was ${then.target_sha.slice(0, 12)} and is ${now.target_sha.slice(0, 12)}.`,
    };
  }
  if (then.target_dirty === false && now.target_dirty) {
    return {
      status: 'moved',
      detail: 'The working tree was clean and now has changes. Notes and reports belong in the run folder.',
    };
  }
  return { status: 'unchanged', detail: `HEAD is still ${now.target_sha.slice(0, 12)}.` };
}

function changedFiles({ target }: Run, repo: Repo): string[] {
  const now = hashFiles(repo, target);
  const isOwn = (file: string) => target.own_paths.includes(join(repo.root, file));
  const changed = Object.keys(target.files).filter((file) => target.files[file] !== now[file] && !isOwn(file));
  return [...changed, ...Object.keys(now).filter((file) => isCode(file) && !Object.hasOwn(target.files, file))];
}

export function targetState(run: Run): TargetState {
  const { root, own_paths } = run.target;
  if (!existsSync(root)) return { status: 'unreachable', detail: `${root} does not exist.` };
  const changed = changedFiles(run, new Repo(root));
  if (changed.length > 0) return { status: 'moved', detail: `Changed since the audit: ${listSome(changed)}.` };
  const revision = root === run.meta.target_repo ? revisionState(run.meta, root, own_paths) : undefined;
  return revision?.status === 'moved' ? revision : { status: 'unchanged', detail: 'The audited files are unchanged.' };
}

export const doubtsAbout = ({ status, detail }: TargetState): string[] =>
  status === 'unchanged' ? [] : [`The target ${status === 'moved' ? 'has' : 'is'} ${status}. ${detail}`];

/** The audited files, for quoting. Line numbers mean nothing once those have changed. */
export function openTarget(run: Run): Citable {
  const { root } = run.target;
  if (!existsSync(root)) throw new InputError(`The audited files are no longer at ${root}. Audit again.`);
  const repo = new Repo(root);
  const changed = changedFiles(run, repo);
  if (changed.length === 0) return { repo, files: subjectFiles(repo, run.target.own_paths) };
  throw new InputError(
    `The target has changed since the audit (${listSome(changed)}). Audit again: reviews of unchanged files carry over.`,
  );
}

/** Keeps a file that a later command reads or writes from counting as a change, unless it was audited. */
export function disregard({ target }: Run, file: string): void {
  const folder = dirname(resolve(file));
  const path = join(existsSync(folder) ? realpathSync(folder) : folder, basename(file));
  const audited = Object.keys(target.files).some((own) => isInside(join(target.root, own), path));
  if (isInside(path, target.root) && !audited) target.own_paths = unique([...target.own_paths, path]);
}
