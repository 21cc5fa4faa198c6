import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { replaceFile } from '../audit/files.ts';
import { isRunning } from '../audit/lock.ts';
import { isInside } from '../audit/run/folder.ts';
import type { Revision } from '../audit/run/pin.ts';
import { gitHead, gitIsDirty, gitOptions, gitProcess } from '../facts/repo/git.ts';
import { runClient } from '../facts/repo/run-client.ts';
import { groupBy } from '../model/collections.ts';
import { InputError } from '../model/input-error.ts';
import { type Entry, isAddress, isPackage, repoKey } from './portfolio-file.ts';

const CLONES_AT_ONCE = 4;

const isRepository = (folder: string): boolean =>
  existsSync(join(folder, '.git')) || ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));

const needsClone = (repo: string): boolean => (isAddress(repo) ? !isPackage(repo) : isRepository(repo));

/** Holds the id of the process that is updating a clone. */
const markerOf = (root: string): string => join(dirname(root), `.${basename(root)}.updating`);

/** Waits for another shard that is updating the same clone. True when the last update was killed half way. */
async function claim(marker: string): Promise<boolean> {
  for (let interrupted = false, waits = 0; ; waits++) {
    try {
      writeFileSync(marker, String(process.pid), { flag: 'wx' });
      return interrupted;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    if (waits > 3000) throw new InputError(`another run is updating it. If none is, remove ${marker}`);
    const owner = () => (existsSync(marker) ? Number(readFileSync(marker, 'utf8')) : 0);
    const before = owner();
    await sleep(100);
    if (!existsSync(marker) || owner() !== before || (before > 0 && before !== process.pid && isRunning(before)))
      continue;
    rmSync(marker, { force: true });
    interrupted = true;
  }
}

/**
 * Clones or refreshes. It discards nothing of the user's: commits stay on their branches, and edits stop it. Gives the
 * revision of a clone that was up to date, which spares the audit asking git again.
 */
async function update(repo: string, root: string, interrupted: boolean): Promise<Revision | undefined> {
  const [url = '', ref = 'HEAD'] = isAddress(repo)
    ? repo
        .replace(/^git\+/, '')
        .replace(/^github:/, 'https://github.com/')
        .split('#')
    : [repo];
  if (!/^\w[\w./+@-]*$/.test(ref)) throw new InputError(`"${ref}" is not a branch, tag or commit`);
  const options = gitOptions(['maintenance.auto=false']);
  const git = async (...args: string[]) =>
    (await runClient('git', ['-C', root, ...options, ...args], gitProcess('https:http:ssh:git:file'))).trim();
  const inGit = (name: string) => join(root, '.git', name);

  mkdirSync(root, { recursive: true });
  if (!existsSync(inGit('')) && readdirSync(root).length > 0)
    throw new InputError(`${root} is in the way: it is no clone`);
  if (interrupted)
    for (const name of ['index', 'shallow', 'HEAD', 'config']) rmSync(inGit(`${name}.lock`), { force: true });
  if (!existsSync(inGit('objects'))) await git('init', '--quiet', '--template=');
  const { hash: head, branch = null } = gitHead(root) ?? {};
  // A token in the URL stays out of the clone's config.
  const origin = url.replace(/^(https?:\/\/)[^/@]+@/, '$1');
  if (head === undefined) {
    // Files are checked out as stored, with no link, filter or line-ending rule, any of which would look like an edit.
    await git('config', 'core.symlinks', 'false');
    replaceFile(inGit('info/attributes'), '* -text -filter -ident -working-tree-encoding\n');
    await git('config', '--', 'remote.origin.url', origin);
  } else {
    const found = await git('config', '--default=', 'remote.origin.url');
    if (![url, origin].map(repoKey).includes(repoKey(found)))
      throw new InputError(`${root} is a clone of another repository, ${found}`);
    if (!interrupted && gitIsDirty(root, 'audits') !== false) throw new InputError(`${root} has local changes`);
  }
  const held = head && !interrupted ? { target_sha: head, target_dirty: false, target_branch: branch } : undefined;
  // Asking costs a third of a fetch that brings nothing.
  if (held && ref === 'HEAD' && (await git('ls-remote', '--', url, ref)).startsWith(`${head}\tHEAD`)) return held;
  const depth = head === undefined || existsSync(inGit('shallow')) ? ['--depth=1'] : [];
  // The clone has no branch to offer, and would be sent every file again.
  const known = head === undefined ? [] : [`--negotiation-tip=${head}`];
  await git('fetch', '--quiet', ...depth, ...known, '--no-recurse-submodules', '--', url, ref);
  if (held && readFileSync(inGit('FETCH_HEAD'), 'utf8').startsWith(held.target_sha)) return held;
  await git(
    'checkout',
    '--quiet',
    '--detach',
    '--no-recurse-submodules',
    ...(interrupted ? ['--force'] : []),
    'FETCH_HEAD',
  );
  return undefined;
}

/** The working copies of a portfolio. Entries with one repository share the clone of the first. */
export class Checkouts {
  private readonly byRepo: Map<string, [Entry, ...Entry[]]>;
  private readonly updates = new Map<string, Promise<Revision | undefined>>();
  private readonly limit = pLimit(CLONES_AT_ONCE);

  constructor(
    entries: Entry[],
    private readonly workDir: string,
    private readonly offline = false,
  ) {
    this.byRepo = groupBy(entries, ({ repo }) => repoKey(repo));
  }

  /** Every entry with this one's repository, itself included. */
  siblingsOf(entry: Entry): [Entry, ...Entry[]] {
    return this.byRepo.get(repoKey(entry.repo)) ?? [entry];
  }

  /** A folder that is no repository is read where it is. */
  rootOf(entry: Entry): string {
    return needsClone(entry.repo) ? join(this.workDir, this.siblingsOf(entry)[0].slug) : entry.repo;
  }

  async refresh(entry: Entry): Promise<Revision | undefined> {
    const root = this.rootOf(entry);
    if (root !== entry.repo && !this.offline) {
      if (!this.updates.has(root))
        this.updates.set(
          root,
          this.limit(() => this.updateAlone(entry.repo, root)),
        );
      return this.updates.get(root);
    }
    if (isPackage(root)) return undefined;
    if (!existsSync(root)) throw new InputError(`${root} does not exist`);
    const isPartial = () => existsSync(markerOf(root)) || readdirSync(root).every((name) => name === '.git');
    if (this.offline && root !== entry.repo && isPartial()) throw new InputError(`${root} was not cloned to the end`);
    return undefined;
  }

  /** What to audit, once it is refreshed. */
  targetOf(entry: Entry): string {
    const root = this.rootOf(entry);
    if (entry.path === '.') return root;
    const target = join(root, entry.path);
    if (!existsSync(target)) throw new InputError(`The repository has no ${entry.path}.`);
    if (!isInside(realpathSync(target), realpathSync(root)))
      throw new InputError(`${entry.path} leads out of the repository.`);
    return target;
  }

  private async updateAlone(repo: string, root: string): Promise<Revision | undefined> {
    const marker = markerOf(root);
    mkdirSync(this.workDir, { recursive: true });
    const interrupted = await claim(marker);
    return update(repo, root, interrupted).finally(() => rmSync(marker, { force: true }));
  }
}
