import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';

/** A repeat with a higher bound counts as endless. */
const HIGHEST_BOUND = 2000;
/** How many rounds of a bounded repeat are modelled. */
const ROUNDS = 3;

/** The start or the end of the text, in the place of a character. */
export const EDGE = '';

export interface State {
  id: number;
  /** Takes one character. */
  takes?: (character: string) => boolean;
  /** Takes none, and lets the search through or not. `undefined` is "it depends on more than these two". */
  lets?: (before: string, after: string) => boolean | undefined;
  next: State[];
  /** The endless repeat that the state is part of. */
  repeat?: string;
}

export interface Automaton {
  /** Skips a character, as the engine does after a failed attempt. */
  skip: State;
  start: State;
  end: State;
  /** An endless repeat in a lookbehind. It runs backwards from every place, which the states do not model. */
  repeatBehind?: string;
  /** One character of each kind that the pattern tells apart. */
  alphabet: string[];
  /** Equal for two characters if no assertion tells them apart when it looks back. */
  kindBefore: (character: string) => string;
}

const SINGLE = /^(Character|CharacterClass|CharacterSet|ExpressionCharacterClass)$/;
const isWord = (character: string) => /\w/.test(character);
const endsLine = (character: string) => /[\n\r\u2028\u2029]/.test(character);

/** The paths that a backtracking engine can take through a pattern. */
export function automatonOf({ source, flags }: RegExp): Automaton {
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, {
    unicode: flags.includes('u'),
    unicodeSets: flags.includes('v'),
  });
  const tests = new Map<string, (character: string) => boolean>();
  const lookingBack = new Set([isWord, endsLine, (character: string) => character === EDGE]);
  let states = 0;
  let repeat: string | undefined;
  let repeatBehind: string | undefined;

  const add = (next: State[], rest: Partial<State> = {}): State => ({ id: states++, next, repeat, ...rest });

  function testOf(raw: string) {
    const single = new RegExp(`^(?:${raw})$`, flags.replace(/[gmy]/g, ''));
    const test = tests.get(raw) ?? ((character: string) => single.test(character));
    tests.set(raw, test);
    return test;
  }

  const either = (alternatives: AST.Alternative[], next: State): State =>
    add(alternatives.map(({ elements }) => elements.reduceRight((rest, element) => build(element, rest), next)));

  function lookaround({ kind, negate, alternatives }: AST.LookaroundAssertion, next: State): State {
    const singles = alternatives.flatMap(({ elements: [only, ...more] }) =>
      only && more.length === 0 && SINGLE.test(only.type) ? [testOf(only.raw)] : [],
    );
    if (kind === 'lookbehind') for (const test of singles) lookingBack.add(test);
    const isExact = singles.length === alternatives.length;
    const gate = add([next], {
      lets(before, after) {
        if (singles.some((test) => test(kind === 'lookbehind' ? before : after))) return !negate;
        return isExact ? negate : undefined;
      },
    });
    // Looking ahead costs time as well, on a path that leads nowhere.
    if (kind === 'lookahead') return isExact ? gate : add([gate, either(alternatives, add([]))]);
    for (const alternative of alternatives)
      visitRegExpAST(alternative, {
        onQuantifierEnter({ max, raw }) {
          if (max > HIGHEST_BOUND) repeatBehind = raw;
        },
      });
    return gate;
  }

  function quantifier({ element, min, max, raw }: AST.Quantifier, next: State): State {
    let rest = next;
    if (max > HIGHEST_BOUND) {
      const outer = repeat;
      repeat = raw;
      rest = add([]);
      rest.next.push(build(element, rest), next);
      repeat = outer;
    } else for (let round = 0; round < Math.min(max - min, ROUNDS); round++) rest = add([build(element, rest), next]);
    for (let round = 0; round < Math.min(min, ROUNDS); round++) rest = build(element, rest);
    return rest;
  }

  function build(element: AST.Element, next: State): State {
    if (element.type === 'Group' || element.type === 'CapturingGroup') return either(element.alternatives, next);
    if (element.type === 'Quantifier') return quantifier(element, next);
    if (element.type === 'Backreference') {
      const [group] = [element.resolved].flat();
      return add([group ? build(group, next) : next], { lets: () => undefined });
    }
    if (element.type !== 'Assertion') return add([next], { takes: testOf(element.raw) });
    if ('alternatives' in element) return lookaround(element, next);
    if (element.kind === 'word')
      return add([next], { lets: (before, after) => (isWord(before) !== isWord(after)) !== element.negate });
    const isLimit = (character: string) => character === EDGE || (flags.includes('m') && endsLine(character));
    return add([next], { lets: (before, after) => isLimit(element.kind === 'start' ? before : after) });
  }

  const end = add([]);
  const start = add([either(pattern.alternatives, end)]);
  const skip = add([start], { takes: () => true, repeat: 'the search' });
  if (!flags.includes('y')) start.next.push(skip);

  const characters = new Set(`a0 \né中\u00a0\u2028${String.fromCharCode(...Array(128).keys())}`);
  visitRegExpAST(pattern, { onCharacterEnter: ({ value }) => characters.add(String.fromCodePoint(value)) });
  const kindOf = (character: string, by: Iterable<(character: string) => boolean>) =>
    [...by].map((test) => Number(test(character))).join('');
  const kinds = new Map(
    [...characters].reverse().map((character) => [kindOf(character, [...tests.values(), ...lookingBack]), character]),
  );
  const before = new Map([EDGE, ...kinds.values()].map((character) => [character, kindOf(character, lookingBack)]));
  return {
    skip,
    start,
    end,
    repeatBehind,
    alphabet: [...kinds.values()].reverse(),
    kindBefore: (character) => before.get(character) ?? '',
  };
}
