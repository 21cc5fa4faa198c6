import { lineAt, type Location } from '../../model/location.ts';
import { truncate } from '../../model/text.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { Repo } from './repo.ts';

/** A line of the target, fit to be shown as evidence. */
export interface Quote {
  text: string;
  at: Location;
}

/** Longer lines are generated or minified, and would make patterns slow. */
const LONGEST_LINE = 2000;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Masked first: a secret cut in half would no longer be recognised. */
export const shorten = (text: string): string => truncate(maskSecrets(text.trim().replace(/\s+/g, ' ')), 160);

export function linesOf(text = ''): string[] {
  const lines = text.split('\n');
  return lines.some(({ length }) => length > LONGEST_LINE) ? lines.map((line) => line.slice(0, LONGEST_LINE)) : lines;
}

/** The lines of a text that match. `start` is where the text begins. */
export function matchingLines(text: string | undefined, start: Location, pattern: RegExp): Quote[] {
  const quotes: Quote[] = [];
  linesOf(text).forEach((line, index) => {
    if (pattern.test(line)) quotes.push({ text: shorten(line), at: { file: start.file, line: start.line + index } });
  });
  return quotes;
}

export const findLines = (repo: Repo, files: string[], pattern: RegExp): Quote[] =>
  files.flatMap((file) => matchingLines(repo.read(file), { file, line: 1 }, pattern));

/** Where a file first has the text or pattern, or else its first line. */
export function locate(repo: Repo, file: string, needle: string | RegExp): Location {
  const text = repo.read(file) ?? '';
  return { file, line: lineAt(text, typeof needle === 'string' ? text.indexOf(needle) : text.search(needle)) };
}
