/** "1 tool", "3 tools". */
export const count = (amount: number, singular: string, plural = `${singular}s`): string =>
  `${amount} ${amount === 1 ? singular : plural}`;

/** "a, b, c and 4 more". */
export function listSome(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export const truncate = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** Spells out control, bidi and invisible characters, line breaks included, so that untrusted text stays text. */
export const visible = (text: string): string =>
  text
    .replaceAll('\t', ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

/** As `matchAll`, for a pattern that matches no empty text. That copies the pattern, and V8 may compile the copy anew. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match?.[0]; match = pattern.exec(text)) matches.push(match);
  return matches;
}

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{Lo}+/gu;
/** The first takes milliseconds to compile. */
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** The lower-case words of an identifier or a sentence: `getHTTPStatus` gives get, http, status. */
export const words = (text: string): string[] =>
  (text.match(/^[ -~]*$/.test(text) ? ASCII_WORD : WORD) ?? []).map((word) => word.toLowerCase());
