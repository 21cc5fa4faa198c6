import { resolve } from 'node:path';
import { vi } from 'vitest';
import type { Idea } from '../../tools/facts/text/language.ts';
import { english } from '../../tools/facts/text/languages/english.ts';
import type { Written } from './written.ts';

/** The patterns that these modules build from tables: as they load, and for each idea in each language. */
export async function patternsBuiltBy(files: string[]): Promise<Written[]> {
  const built: Written[] = [];
  const recording = new Proxy(RegExp, {
    construct(Native, [source, flags]: [string, string?]) {
      const pattern = new Native(source, flags);
      const caller = new Error().stack?.split('\n')[2]?.replaceAll('\\', '/');
      const file = files.find((name) => caller?.includes(`/${name}:`));
      if (file) built.push({ file, pattern });
      return pattern;
    },
  });
  vi.resetModules();
  vi.stubGlobal('RegExp', recording);
  try {
    for (const file of files) await import(resolve(file));
    const { Sentence } = await import('../../tools/facts/text/sentences.ts');
    const inEveryLanguage = new Sentence('the und der nicht les vous pour los para usted 的', 0);
    for (const idea of Object.keys(english.phrases)) inEveryLanguage.has(idea as Idea);
  } finally {
    vi.unstubAllGlobals();
    vi.resetModules();
  }
  return built;
}
