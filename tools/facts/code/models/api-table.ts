import type { Language } from '../ir.ts';

/**
 * Rows keyed by api patterns. A pattern's `*` stands for any text and `{a,b}` for either; several patterns are
 * separated by spaces. `child_process.{exec,execSync}` and `httpx.*.get` are patterns.
 */
export type Rows<T> = Partial<Record<Language, Record<string, T>>>;

interface Row<T> {
  pattern: string;
  matcher?: RegExp;
  value: T;
  order: number;
}

const ANY_NAME = '*';
/** A process that audits many servers must not remember them all. */
const MOST_ANSWERS = 4000;

function matcherOf(pattern: string): RegExp {
  const source = pattern
    .replace(/[.?()[\]$+]/g, '\\$&')
    .replace(/\{([^{}]*)\}/g, (_all, options: string) => `(?:${options.replaceAll(',', '|')})`)
    .replaceAll('*', '.*');
  return new RegExp(`^${source}$`);
}

/** The last part of an api, without its parentheses. */
export function lastName(api: string): string {
  let end = api.length;
  while (api.endsWith('()', end)) end -= 2;
  return api.slice(api.lastIndexOf('.') + 1, end);
}

function lastNames(pattern: string): string[] {
  const [, options, single = ''] = /(?:^|\.)(?:\{([^{}]*)\}|([^.]*))$/.exec(pattern) ?? [];
  const names = options?.split(',') ?? [single];
  return names.some((name) => /[*{}]/.test(name)) ? [ANY_NAME] : names.map(lastName);
}

/** Finds the first row that matches. Rows are indexed by their last name, so few patterns are ever compiled. */
export function apiTable<T>(rows: Rows<T>): (language: Language, api: string) => T | undefined {
  const indexes = new Map<Language, Map<string, Row<T>[]>>();
  const answers: Record<Language, Map<string, Row<T> | null>> = {
    javascript: new Map(),
    python: new Map(),
    go: new Map(),
  };
  const indexFor = (language: Language) => {
    const index = new Map<string, Row<T>[]>();
    for (const [order, [patterns, value]] of Object.entries(rows[language] ?? {}).entries()) {
      for (const pattern of patterns.split(' ')) {
        const row = { pattern, value, order };
        for (const name of lastNames(pattern)) index.set(name, [...(index.get(name) ?? []), row]);
      }
    }
    indexes.set(language, index);
    return index;
  };
  return (language, api) => {
    let answer = answers[language].get(api);
    if (answer === undefined) {
      const index = indexes.get(language) ?? indexFor(language);
      const candidates = [...(index.get(lastName(api)) ?? []), ...(index.get(ANY_NAME) ?? [])].sort(
        (a, b) => a.order - b.order,
      );
      answer = candidates.find((row) => (row.matcher ??= matcherOf(row.pattern)).test(api)) ?? null;
      if (answers[language].size > MOST_ANSWERS) answers[language].clear();
      answers[language].set(api, answer);
    }
    return answer?.value;
  };
}
