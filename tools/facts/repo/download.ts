import { mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '../../model/input-error.ts';
import { gitOptions, gitProcess } from './git.ts';
import { readManifests } from './manifest.ts';
import { declaredOrigin } from './origin.ts';
import type { Published, Release } from './published.ts';
import { Repo } from './repo.ts';
import { runClient } from './run-client.ts';
import { temporaryFolder } from './temporary.ts';
import { unpack } from './unpack.ts';

/** A copy of a target in a temporary folder. */
export interface Download {
  repo: Repo;
  published?: Published;
}

/** The address of a folder as a code host's web page shows it. */
const WEB_PAGE = /^(https:\/\/[^/]+\/[^/]+\/[^/]+)(?:\/-)?\/tree\/([^/]+)(?:\/|$)(.*)$/;

/** The copy's folder carries the target's name, which a server without a manifest goes by. */
const folderFor = (name: string): string =>
  join(temporaryFolder(), basename(name).replace(/^\.+|[^\w.-]/g, '') || 'target');

async function clone(label: string): Promise<Download> {
  const [address = '', fragment] = label
    .replace(/^git\+/, '')
    .replace(/^github:/, 'https://github.com/')
    .split('#');
  const [, url = address, ref = fragment ?? 'HEAD', folder = ''] = WEB_PAGE.exec(address) ?? [];
  if (!/^\w[\w./+@-]*$/.test(ref)) throw new Error(`"${ref}" is not a branch, tag or commit`);
  if (folder.split(/[/\\]/).includes('..')) throw new Error(`${folder} is outside the repository`);
  const root = folderFor(url.replace(/(\.git)?\/?$/, ''));
  mkdirSync(root);
  const options = gitOptions(['core.symlinks=false', 'core.autocrlf=false']);
  const git = (...args: string[]) =>
    runClient('git', ['-C', root, ...options, ...args], gitProcess('https:http:ssh:git:file'));
  await git('init', '--quiet', '--template=');
  await git('fetch', '--quiet', '--depth=1', '--no-recurse-submodules', '--', url, ref);
  await git('checkout', '--quiet', '--no-recurse-submodules', 'FETCH_HEAD');
  return { repo: new Repo(join(root, folder)) };
}

function unpacked(archive: Buffer, name: string): Repo {
  const root = folderFor(name);
  unpack(archive, root, name);
  return new Repo(root);
}

function opened({ archive, published }: Release): Download {
  const repo = unpacked(archive, published.name);
  const { licence, repository } = declaredOrigin(readManifests(repo, ''), repo);
  return { repo, published: { licence, repository, ...published } };
}

/** Fetches a git URL, `npm:` or `pypi:` target. No install script or build step runs. */
export async function download(label: string): Promise<Download> {
  const [, registry, spec = ''] = /^(npm|pypi):(.*)$/s.exec(label) ?? [];
  try {
    if (registry === 'npm') return opened(await (await import('./npm-release.ts')).npmRelease(spec, temporaryFolder()));
    if (registry) return opened(await (await import('./pypi-release.ts')).pypiRelease(spec, temporaryFolder()));
    return await clone(label);
  } catch (error) {
    throw new InputError(`Cannot download ${label}: ${messageOf(error)}`);
  }
}

/** Opens a package or skill archive that is already on disk. */
export const openArchive = (path: string): Download => ({ repo: unpacked(readFileSync(path), basename(path)) });
