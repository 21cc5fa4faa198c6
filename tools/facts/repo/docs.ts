import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import { type Page, parsePage } from './markdown.ts';
import { nearestFiles } from './nearby.ts';
import { findLines, type Quote } from './search.ts';

const README = /^readme([._-][\w-]+)?(\.(md|markdown|mdx|rst|txt))?$/i;
const TRANSLATED = /readme[._-](?!(md|markdown|mdx|rst|txt)$)[^/]{0,255}$/i;
export const CHANGELOG = /^(docs?\/)?(change(log|s)|history|news|release[-_]?notes|releases)(\.(md|rst|txt))?$/i;

/** Past audits, notes for coding agents and test data describe something other than today's server. */
const NOT_A_MANUAL =
  /(^|\/)(audits?|tests?|testdata|fixtures|vendor|\.venv|venv|\.changeset|\.claude|ISSUE_TEMPLATE)\/|(^|\/)(AGENTS|CLAUDE|GEMINI|CHANGELOG|HISTORY|CODE_OF_CONDUCT|LICEN[CS]E|pull_request_template)[^/]*$/i;

const MOST_LINKED_PAGES = 30;

const pageCache = derived((_server: ServerFacts) => new Map<string, Page>());

export function pageOf(server: ServerFacts, file: string): Page {
  const pages = pageCache(server);
  const page = pages.get(file) ?? parsePage(file, server.repo.read(file) ?? '');
  pages.set(file, page);
  return page;
}

/** The main README, then its translations. */
export const readmeFiles = derived((server: ServerFacts): string[] =>
  nearestFiles(server, README).sort((a, b) => Number(TRANSLATED.test(a)) - Number(TRANSLATED.test(b))),
);

export function readmeOf(server: ServerFacts): Page | undefined {
  const [file] = readmeFiles(server);
  return file === undefined ? undefined : pageOf(server, file);
}

/** The READMEs and the other pages that describe the server as it is now. */
export const docFiles = derived((server: ServerFacts): string[] => {
  const readmes = readmeFiles(server);
  const others = server.files.filter(
    (file) => /\.(md|mdx|rst)$/i.test(file) && !NOT_A_MANUAL.test(file.slice(server.folder.length)),
  );
  return [...readmes, ...others.filter((file) => !readmes.includes(file))];
});

/** The lines of the documentation that match, the README's first. */
export const findInDocs = (server: ServerFacts, pattern: RegExp): Quote[] =>
  findLines(server.repo, docFiles(server), pattern);

export function changelogOf(server: ServerFacts): Page | undefined {
  const [file] = nearestFiles(server, CHANGELOG);
  return file === undefined ? undefined : pageOf(server, file);
}

export const licenceFile = (server: ServerFacts): string | undefined =>
  nearestFiles(server, /^((un)?licen[cs]es?|copying)([./-][^/]*)?$/i)[0];

/** The README and the pages of the repository that it links. */
export const manualOf = derived((server: ServerFacts): Page[] => {
  const readme = readmeOf(server);
  if (!readme) return [];
  const isLinked = (file: string) => readme.text.includes(file.slice(server.folder.length));
  const linked = docFiles(server).filter((file) => !readmeFiles(server).includes(file) && isLinked(file));
  return [readme, ...linked.slice(0, MOST_LINKED_PAGES).map((file) => pageOf(server, file))];
});
