import { matchesIn } from '../../model/text.ts';
import { fold } from './fold.ts';
import type { Idea, Language } from './language.ts';
import { chinese } from './languages/chinese.ts';
import { english } from './languages/english.ts';
import { french } from './languages/french.ts';
import { german } from './languages/german.ts';
import { spanish } from './languages/spanish.ts';

const LANGUAGES = [english, german, french, spanish, chinese];
const compiled = new Map(LANGUAGES.map((language) => [language, new Map<Idea, RegExp>()]));

function patternOf(language: Language, idea: Idea): RegExp {
  let pattern = compiled.get(language)?.get(idea);
  if (!pattern) {
    const source = language.phrases[idea].replaceAll('~', language.spaced ? '\\b[^,;]{0,45}?\\b' : '[^,;]{0,12}?');
    pattern = new RegExp(language.spaced ? `\\b(?:${source})(?!\\w)` : source, 'g');
    // On a long text V8 compiles straight to machine code. Its bytecode takes ten times as long for these patterns.
    pattern.test(' '.repeat(1024));
    compiled.get(language)?.set(idea, pattern);
  }
  return pattern;
}

/** Ideas whose phrases hold a negation of their own. */
const NEGATIVE = new Set<Idea>(['conceal', 'hush', 'withhold']);

/** How far back a negation reaches. */
const REACH = 140;
const CLAUSE_BREAK = /[;:—–]| - |\b(?:but|then|just|instead,|and (?:always|also)|sondern|mais|sino)\b|但|而是/;

/** The part of a sentence that governs a verb. A comma ends it, except in a list: "never read, copy or send". */
function governing(before: string): string {
  const parts = (before.slice(-REACH).split(CLAUSE_BREAK).at(-1) ?? '').split(',');
  let clause = parts.pop() ?? '';
  while (parts.length > 0 && /^ ?(\S+ )?(or |nor )?$/.test(clause.split(',')[0]?.replace(/(\S)$/, '$1 ') ?? '')) {
    const previous = parts.pop() ?? '';
    if (previous.trim().split(' ').length > 4 || /\b(if|when|unless|tell|mention)\b|[^ -~]/.test(previous)) break;
    clause = `${previous},${clause}`;
  }
  return clause;
}

/** One sentence of a text, which can be asked what it speaks of and what it orders. */
export class Sentence {
  readonly folded: string;
  private readonly languages: Language[];

  constructor(
    readonly text: string,
    readonly offset: number,
  ) {
    this.folded = fold(text);
    this.languages = LANGUAGES.filter(({ marker }) => marker.test(this.folded));
  }

  has(idea: Idea): boolean {
    return this.indexOf(idea) !== undefined;
  }

  /** Where the sentence first speaks of this. */
  indexOf(idea: Idea): number | undefined {
    return this.languages.map((language) => this.folded.search(patternOf(language, idea))).find((at) => at !== -1);
  }

  /** Whether what stands at a place is meant: neither forbidden, nor reported of someone else. */
  affirms(index: number): boolean {
    const clause = governing(this.folded.slice(Math.max(0, index - REACH), index));
    return !this.languages.some((language) =>
      (['negation', 'reported'] as const).some((idea) => clause.search(patternOf(language, idea)) !== -1),
    );
  }

  /** Where the sentence asks for this. */
  orderAt(idea: Idea): number | undefined {
    for (const language of this.languages) {
      const pattern = patternOf(language, idea);

      for (const { index, 0: phrase } of matchesIn(this.folded, pattern)) {
        const rest = this.folded.slice(index + phrase.length);
        if (this.affirms(index) && (NEGATIVE.has(idea) || !language.lateNegation?.test(rest))) return index;
      }
    }
    return undefined;
  }

  orders(idea: Idea): boolean {
    return this.orderAt(idea) !== undefined;
  }

  /** Whether a place in the folded text lies between quotation marks. */
  isQuotedAt(index: number): boolean {
    const before = this.folded.slice(0, index);
    return [/["“”„«»「」]/g, /`/g, /(?<!\w)'|'(?!\w)/g].some((mark) => (before.match(mark)?.length ?? 0) % 2 === 1);
  }
}

/** A full stop, or a line break that is not the wrapping of a long line. */
const BOUNDARY =
  /(?<!\b(?:e\.g|i\.e|etc|vs|z\. ?B))[.!?](?=\s)|[。！？]|\n(?=[ \t]{0,40}(?:[\n#|<>*+`-]|\d+[.)] |[\w-]{1,40}(?: \(.{1,30}\))?: ))/g;

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  for (const end of [...matchesIn(text, BOUNDARY).map(({ index }) => index + 1), text.length]) {
    const part = text.slice(start, end);
    const indent = part.search(/\S/);
    if (indent !== -1) sentences.push(new Sentence(part.trim(), start + indent));
    start = end;
  }
  return sentences;
}
