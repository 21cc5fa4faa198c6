import { type Automaton, automatonOf, EDGE, type State } from './automaton.ts';

/** On `prefix`, many copies of `pump` and an end that does not match, time grows faster than the text. */
export interface SlowText {
  prefix: string;
  pump: string;
  /** The repeat that goes over the same text again and again. */
  repeat: string;
}

/** A state that has just taken a character. */
interface Place {
  state: State;
  before: string;
}

/** Moves from place to place. A state that several paths lead to is listed once for each. */
function moverOf({ end, kindBefore }: Automaton) {
  const known = new Map<string, { to: State[]; surely: State[] }>();
  return ({ state, before }: Place, after: string) => {
    const key = `${state.id} ${kindBefore(before)} ${after}`;
    const moves = known.get(key) ?? { to: [], surely: [] };
    function follow(at: State, path: State[], isSure: boolean): void {
      if (at === end || (after !== EDGE && at.takes?.(after))) {
        if (at !== end) moves.to.push(at);
        if (isSure) moves.surely.push(at);
      }
      const passes = at.lets ? at.lets(before, after) : true;
      // An inner repeat is passed twice when the outer one starts a new round.
      if (at.takes || passes === false || path.indexOf(at) !== path.lastIndexOf(at)) return;
      for (const next of at.next) follow(next, [...path, at], isSure && passes === true);
    }
    if (!known.has(key)) for (const next of state.takes ? state.next : [state]) follow(next, [], true);
    known.set(key, moves);
    return moves;
  };
}

/**
 * Finds text on which a pattern takes more than linear time, by the test of Weber and Seidl: one word leads from a
 * repeat to itself, from there to a second repeat, and from that to itself. The search for a place to start is a repeat
 * too, which is what makes `a.*b` quadratic. If both are one repeat, and two paths lead round it, time is exponential.
 */
export function slowTextFor(pattern: RegExp): SlowText | undefined {
  if (!/[*+]|\d,\}|\d{4}\}/.test(pattern.source)) return undefined;
  const automaton = automatonOf(pattern);
  const { alphabet, start, end, skip, kindBefore } = automaton;
  if (automaton.repeatBehind) return { prefix: '', pump: '', repeat: automaton.repeatBehind };
  const move = moverOf(automaton);
  const keyOf = ({ state, before }: Place) => `${state.id} ${kindBefore(before)}`;

  const places = new Map<string, Place & { prefix: string }>([['', { state: start, before: EDGE, prefix: '' }]]);
  for (const place of places.values())
    for (const before of alphabet)
      for (const state of move(place, before).to)
        if (!places.has(keyOf({ state, before })))
          places.set(keyOf({ state, before }), { state, before, prefix: place.prefix + before });

  // From these places every text leads to a match, so nothing is tried twice: the `.*` of `a.*$` is harmless.
  const matching = new Map([...places].filter(([, { state }]) => state !== skip && state !== start));
  const willMatch = (place: Place, next: string) =>
    move(place, next).surely.some((state) => state === end || matching.has(keyOf({ state, before: next })));
  for (let size = -1; size !== matching.size;) {
    size = matching.size;
    for (const [key, place] of matching)
      if (![EDGE, ...alphabet].every((next) => willMatch(place, next))) matching.delete(key);
  }

  function pumpBetween({ state: first, before }: Place, second: State): string | undefined {
    const walks = new Map([['', { at: [first, first, second], before, parted: false, word: '' }]]);
    for (const {
      at: [one = first, two = first, three = second],
      before: last,
      parted,
      word,
    } of walks.values())
      for (const after of alphabet) {
        const from = (state: State) => move({ state, before: last }, after).to;
        const failing = from(three).filter((state) => state.repeat);
        if (failing.length === 0 || willMatch({ state: three, before: last }, after)) continue;
        for (const [i, a] of from(one).entries()) {
          if (!a.repeat || (first === skip) !== (a === skip)) continue;
          for (const [j, b] of from(two).entries())
            for (const c of failing) {
              const walk = { at: [a, b, c], before: after, parted: parted || i !== j || a !== b, word: word + after };
              const isRound = a === first && b === second && c === second && kindBefore(after) === kindBefore(before);
              if (isRound && walk.parted) return walk.word;
              const key = `${a.id} ${b.id} ${c.id} ${kindBefore(after)} ${walk.parted}`;
              if (!walks.has(key)) walks.set(key, walk);
            }
        }
      }
    return undefined;
  }

  const repeating = [...places.values()].filter(({ state }) => state.repeat);
  for (const first of repeating) {
    const later = new Set([first.state]);
    for (const state of later) for (const next of state.next) later.add(next);
    for (const { state, before } of repeating) {
      if (state === skip || !later.has(state) || kindBefore(before) !== kindBefore(first.before)) continue;
      const pump = pumpBetween(first, state);
      if (pump !== undefined) return { prefix: first.prefix, pump, repeat: state.repeat ?? '' };
    }
  }
  return undefined;
}
