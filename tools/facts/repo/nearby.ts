import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject } from '../../model/json.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import type { Repo } from './repo.ts';
import { escapeRegExp } from './search.ts';

/** The server's folder and each one above it within the target, nearest first. */
export function foldersUp({ folder }: ServerFacts): string[] {
  const parts = folder.split('/').slice(0, -1);
  return [...parts.map((_, up) => `${parts.slice(0, parts.length - up).join('/')}/`), ''];
}

/** Many servers of a monorepo ask the same of its root. */
const searches = derived((_repo: Repo) => new Map<string, string[]>());

/** The files that match, by their path from the nearest folder that has any: a package inherits from its monorepo. */
export function nearestFiles(server: ServerFacts, path: RegExp): string[] {
  const { repo } = server;
  for (const folder of foldersUp(server)) {
    const key = `${folder}\0${String(path)}`;
    const found =
      searches(repo).get(key) ??
      repo.files.filter((file) => file.startsWith(folder) && path.test(file.slice(folder.length)));
    searches(repo).set(key, found);
    if (found.length > 0) return [...found];
  }
  return [];
}

/** What a source tree has and npm leaves out, or packs only by accident. */
const SOURCE_MARK =
  /^(\.gitlab-ci\.yml|\.gitignore|tsconfig\.json|package-lock\.json)$|^(\.circleci|tests?)\/|^src\/.*(?<!\.d)\.ts$/;

function isInsideCheckout(folder: string): boolean {
  const parent = dirname(folder);
  return parent !== folder && (existsSync(join(parent, '.git')) || isInsideCheckout(parent));
}

/** An export of one folder has no checkout around it, but its manifest or README links to it as a subfolder. */
function linksToItselfAsSubfolder({ repo, manifests }: ServerFacts): boolean {
  const link = new RegExp(
    `/(tree|blob)/[\\w.-]+/([\\w.-]+/){0,5}${escapeRegExp(basename(realpathSync(repo.root)))}(?![\\w.-])`,
  );
  return (
    manifests.some(({ data }) => asObject(data.repository).directory) ||
    ['README.md', ...manifests.map(({ file }) => file)].some((file) => link.test(repo.read(file) ?? ''))
  );
}

function isUnpacked({ repo, manifests }: ServerFacts): boolean {
  if (manifests.some(({ file }) => /(PKG-INFO|METADATA)$/.test(file))) return true;
  const [manifest] = manifests;
  if (manifest?.ecosystem !== 'npm' || repo.files.some((file) => SOURCE_MARK.test(file))) return false;
  return manifest.data.files !== undefined || repo.files.some((file) => /^(dist|build|lib)\/.*js$/.test(file));
}

/** How much of the project the target holds, which decides whether a missing file means anything. */
export const extentOf = derived((server: ServerFacts): 'repository' | 'subfolder' | 'package' | 'no-files' => {
  const { repo, origin, published } = server;
  if (origin === 'list' || origin === 'live') return 'no-files';
  if (published) return 'package';
  if (existsSync(join(repo.root, '.git')) || repo.files.some((file) => file.startsWith('.github/'))) {
    return 'repository';
  }
  if (isUnpacked(server)) return 'package';
  const isPart =
    isInsideCheckout(realpathSync(repo.root)) || (server.folder === '' && linksToItselfAsSubfolder(server));
  return isPart ? 'subfolder' : 'repository';
});
