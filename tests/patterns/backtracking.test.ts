import fg from 'fast-glob';
import { describe, expect, it } from 'vitest';
import { english } from '../../tools/facts/text/languages/english.ts';
import { patternsBuiltBy } from './built.ts';
import { slowTextFor } from './slow-text.ts';
import { patternsWrittenIn, type Written } from './written.ts';

/** Repeats that the analysis takes for slow and that are not, by file. */
const LINEAR: Record<string, string> = {
  // A quote that is never closed fails once. Every later one is escaped, and goes with its backslash into a word.
  'tools/facts/repo/shell.ts': String.raw`(?:[^"\\]|\\[^])*`,
  // The next fence ends the repeat, so only the last one can fail.
  'tools/rules/poisoning/detect.ts': '[^]*?',
};

/** Files that compute a whole pattern, which neither reading nor loading them shows. */
const COMPUTED = [
  // One character or class of the target's, tried on one character.
  'tools/facts/code/models/pattern-safety.ts',
  // The target's own pattern: short, with one repeat at most, on a short text.
  'tools/facts/code/models/strings.ts',
  // Escaped words, with no repeat.
  'tools/facts/config/sensitive.ts',
  // Another module's pattern with other flags.
  'tools/rules/supply-chain/opaque-install.ts',
];

describe('the analysis of backtracking', () => {
  it.each([
    /\s+$/,
    /foo.*bar/,
    /\([^)]*\)/,
    /^\s*import/m,
    /^\w*x\w*$/,
    /^(.*)\/(.*)$/,
    /<!--[^]*?-->/,
    /a(?=.*b)/,
    /(?<=a+)b/,
    /key.{0,50000}value/,
    /\b[\w.]+@/,
    /^(a+)+$/,
    /^(\w|\d)*$/,
    /^(ab|a|b)*c/,
    /^(a*)\1b/,
    /É[a-z]*é[a-zé]*!/i,
  ])('finds slow text for %s', (pattern) => expect(slowTextFor(pattern)).toBeDefined());

  it.each([
    /\s+/,
    /(?<!\s)\s+$/,
    /foo.{0,200}bar/,
    /\([^()]*\)/,
    /^[ \t]*import/m,
    /"[^"]*"/,
    /\b\w+@/,
    /^.*x$/,
    /key: *(.*)$/m,
    /\n\s*\n/,
    /[A-Z]+(?![a-z])/,
    /^(\w+\.)*\w+$/,
    /\s+$/y,
  ])('finds none for %s', (pattern) => expect(slowTextFor(pattern)).toBeUndefined());

  it('names the repeat, and the text that it goes over', () => {
    expect(slowTextFor(/ab[a-c]*d/)).toMatchObject({ repeat: '[a-c]*', pump: expect.stringContaining('ab') });
  });
});

describe("the product's regular expressions", async () => {
  const written = fg.sync('tools/**/*.ts', { ignore: ['**/*.d.ts'] }).flatMap(patternsWrittenIn);
  const filesOf = (patterns: Written[]) => [...new Set(patterns.map(({ file }) => file))].sort();
  const built = await patternsBuiltBy(filesOf(written.filter(({ isBuilt }) => isBuilt)));

  it('take linear time', () => {
    const slow = [...written, ...built].flatMap(({ file, pattern }) => {
      const text = pattern && slowTextFor(pattern);
      return text ? [{ file, pattern, ...text }] : [];
    });
    // To mend one, bound the repeat, anchor the pattern, or keep the repeat from taking what comes before it.
    expect(slow.filter(({ file, repeat }) => LINEAR[file] !== repeat)).toEqual([]);
    expect(filesOf(slow)).toEqual(Object.keys(LINEAR));
    expect(slow).toHaveLength(Object.keys(LINEAR).length);
  }, 180_000);

  it('are all seen by the analysis', () => {
    const unseen = written.filter(({ file, pattern }) => !pattern && !filesOf(built).includes(file));
    expect(filesOf(unseen)).toEqual(COMPUTED);
    const languages = fg.sync('tools/facts/text/languages/*.ts').length;
    const phrases = built.filter(({ file }) => file.endsWith('/sentences.ts'));
    expect(phrases).toHaveLength(languages * Object.keys(english.phrases).length);
  });
});
