import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, posix, resolve } from 'node:path';
import { requireProfile, type SuppliedProfile } from '../catalogue/supplied-profile.ts';
import { parseData } from '../facts/parse-data.ts';
import { readText } from '../facts/read-text.ts';
import { groupBy } from '../model/collections.ts';
import { InputError, messageOf } from '../model/input-error.ts';
import { asObject, asString, isObject, type Json } from '../model/json.ts';
import { listSome } from '../model/text.ts';

export interface Entry {
  name: string;
  /** The name, as it can stand in a path. */
  slug: string;
  /** A git URL, an `npm:` or `pypi:` package, or an absolute path. */
  repo: string;
  /** The server's folder in the repository; `.` for its root. */
  path: string;
  profile: SuppliedProfile;
  /** Folders that the inventory passes over, the portfolio's own included. */
  ignore: string[];
  notionPageId?: string;
}

const ADDRESS = /^([a-z][\w+]+:|\w[\w.-]*@[\w.-]+:)/i;
const KEYS = ['name', 'repo', 'path', 'profile', 'ignore', 'notion_page_id'];

const EXAMPLE = `servers:
  - name: notes
    repo: ./notes # or a git URL, npm:name@version or pypi:name==version`;

export const isAddress = (repo: string): boolean => ADDRESS.test(repo);
export const isPackage = (repo: string): boolean => /^(npm|pypi):/.test(repo);

/** Equal for two spellings of one repository. */
export const repoKey = (repo: string): string => repo.replace(/(\.git)?\/{0,9}(?=#|$)/, '');

const tidyPath = (path: string): string => posix.normalize(path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');

/** It starts with a letter or digit, so that it is never `..` or one of our own folders. */
const folderNameOf = (name: string): string =>
  (
    name
      .normalize()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*/gu)
      ?.join('-') ?? 'server'
  ).slice(0, 70);

function patterns(value: Json | undefined, where: string): string[] {
  const items = [value ?? []].flat();
  if (items.every((item) => typeof item === 'string')) return items.map(tidyPath);
  throw new InputError(`${where}: ignore must be a list of folders or globs.`);
}

function entryFrom(data: Json, where: string, folder: string): Entry {
  if (!isObject(data)) throw new InputError(`${where}: expected a mapping with a name and a repo.`);
  // Other keys are the user's own, but `Path:` would otherwise audit the wrong folder without a word.
  const miscased = Object.keys(data).find((key) => !KEYS.includes(key) && KEYS.includes(key.trim().toLowerCase()));
  if (miscased) throw new InputError(`${where}: write "${miscased}" as "${miscased.trim().toLowerCase()}".`);
  const text = (key: string): string | undefined => {
    const value = data[key] ?? '';
    if (typeof value === 'object' || typeof value === 'boolean') throw new InputError(`${where}: ${key} must be text.`);
    return String(value).trim() || undefined;
  };
  const [name, repo, path] = [text('name'), text('repo'), tidyPath(text('path') ?? '.')];
  if (!name || !repo) throw new InputError(`${where}: ${name ? 'repo' : 'name'} is missing.`);
  if (/^(\/|\w:|\.\.(\/|$))/.test(path)) throw new InputError(`${where}: path must lie inside the repository.`);
  if (isPackage(repo) && path !== '.') throw new InputError(`${where}: a package has no path.`);
  const profile = data.profile ?? {};
  if (!isObject(profile)) throw new InputError(`${where}: profile must be a mapping.`);
  return {
    name,
    slug: folderNameOf(name),
    repo: isAddress(repo) ? repo : resolve(folder, repo.replaceAll('\\', '/').replace(/^~(?=\/)/, homedir())),
    path,
    profile: requireProfile(profile, where),
    ignore: patterns(data.ignore, where),
    notionPageId: text('notion_page_id'),
  };
}

/** Validates every entry, and reports all faults at once. Relative paths start at `folder`. */
export function entriesFrom(data: Json, source: string, folder: string): Entry[] {
  const { servers, ignore } = asObject(data);
  if (!Array.isArray(servers) || servers.length === 0) {
    throw new InputError(`${source} lists no server: expected "servers", a list of entries with a name and a repo.`);
  }
  const shared = patterns(ignore, source);
  const faults: string[] = [];
  const entries = servers.flatMap((item, index) => {
    try {
      const entry = entryFrom(item, `${source} (${asString(asObject(item).name) || `entry ${index + 1}`})`, folder);
      return { ...entry, ignore: [...shared, ...entry.ignore] };
    } catch (error) {
      faults.push(messageOf(error));
      return [];
    }
  });
  for (const group of groupBy(entries, ({ slug }) => slug.toLowerCase()).values()) {
    if (group.length > 1) faults.push(`${source}: ${group.map(({ name }) => name).join(' and ')} need distinct names.`);
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return entries;
}

export function readPortfolio(file: string): Entry[] {
  if (!existsSync(file)) {
    throw new InputError(
      `${file} does not exist. Name another file with --portfolio, or write it like this:\n${EXAMPLE}`,
    );
  }
  return entriesFrom(parseData(readText(file), file), file, dirname(file));
}

export function selectEntries(entries: Entry[], names: string[]): Entry[] {
  const known = entries.map(({ name }) => name);
  const unknown = names.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    const hint = unknown.some((name) => /\.ya?ml$/i.test(name)) ? ' Name a portfolio file with --portfolio.' : '';
    throw new InputError(
      `The portfolio has no entry named ${unknown.join(', ')}. It has ${listSome(known, 10)}.${hint}`,
    );
  }
  return names.length === 0 ? entries : entries.filter(({ name }) => names.includes(name));
}
