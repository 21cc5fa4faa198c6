import { meter } from './meter.ts';
import { HOLE } from '../../surface/surface.ts';
import { type Claim, guardBits, isGuard, withoutRounds } from './conditions.ts';
import { partsOf, sketch } from './read.ts';
import { LEADING, QUOTED, Safe, Shape } from './safety.ts';
import { NO_TAINTS, opaque, type Opaque, type Taint, type Text, type Value } from './value.ts';

const MOST_TAINTS = 48;
const DEEPEST = 5;

const SQL_STATEMENT =
  /^[\s(]*(select\s[^]{0,2000}?\bfrom\s|insert\s+(or \w+ )?into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|drop|alter|truncate)\s+(or replace |temp\w* |unique )?(table|index|view|database|schema|user|role)\b|with\s+\S+\s+as\s*\(|pragma\s|show\s+(create|tables|columns|databases|schemas|index|full)\b|match\s*\()/i;
/** These also start English sentences, so only capitals count. */
const SQL_COMMAND =
  /^\s*(SELECT|DESCRIBE|DESC|EXPLAIN|USE|SET|GRANT|REVOKE|CALL|EXEC|ANALYZE|VACUUM|COPY|SHOW|DROP|CREATE|ALTER)\s/;

/** A prompt may start like a statement: "Select the best title from ...". */
const SENTENCE = /^\s*([A-Z][a-z]+ |select (the|a|an|one|which) )/;

export const looksLikeSql = (text: string): boolean =>
  (SQL_STATEMENT.test(text) && !SENTENCE.test(text)) || SQL_COMMAND.test(text);

const QUOTE_SHAPES: Record<string, number> = {
  "'": Shape.inSingleQuotes,
  '"': Shape.inDoubleQuotes,
  '`': Shape.inBackticks,
};

function openQuote(before: string): number {
  let open = '';
  // An apostrophe in a script's comment, or in AppleScript's possessive, opens nothing.
  for (const [token] of before.matchAll(/\\.|^[ \t]*(?:--|#|\/\/) .*\n|(?<=\w[\w)]|\(\))'s \w|['"`]/gm)) {
    if (token.length === 1 && (!open || open === token)) open = open ? '' : token;
  }
  return QUOTE_SHAPES[open] ?? 0;
}

/** What the text before a value says about its place. */
function placeAfter(before: string): number {
  if (!before) return 0;
  const afterScheme = before.replace(/^[^/?#]*\/\//, '');
  const inTail = /[/?#]/.test(afterScheme) || afterScheme === HOLE;
  const inFolder = /[/\\]/.test(before) && !/\s/.test(before);
  return Shape.prefixed | (inTail ? Shape.urlTail : 0) | (inFolder ? Shape.rooted : 0);
}

function distinct(taints: readonly Taint[]): readonly Taint[] {
  if (taints.length < 2) return taints;
  const all: Taint[] = [];
  const places = new Map<string, number[]>();
  taints.forEach((taint) => {
    let named = places.get(taint.name);
    if (!named) places.set(taint.name, (named = []));
    const place = named.find((at) => all[at]?.shape === taint.shape && all[at].origin === taint.origin) ?? all.length;
    const twin = all[place];
    if (!twin) named.push(all.push(taint) - 1);
    else if (twin.safe & ~taint.safe) all[place] = { ...twin, safe: twin.safe & taint.safe };
  });
  if (all.length <= MOST_TAINTS) return all;
  const danger = ({ origin, safe }: Taint) => (origin !== 'argument' ? 0 : safe === Safe.all ? 1 : 2);
  return all.sort((a, b) => danger(b) - danger(a)).slice(0, MOST_TAINTS);
}

/** Adds what guards on a path say to the taints that pass along it. */
export function underGuards(taints: readonly Taint[], claims: readonly Claim[]): readonly Taint[] {
  if (taints.length === 0 || !claims.some(isGuard)) return taints;
  return taints.map((taint) => {
    const safe = taint.origin === 'argument' ? guardBits(claims, taint.name) : 0;
    return safe & ~taint.safe ? { ...taint, safe: taint.safe | safe } : taint;
  });
}

function taintsOfText(text: Text): readonly Taint[] {
  let before = '';
  const placed = text.parts.flatMap((part) => {
    const taints = taintsOf(part);
    const preceding = before;
    before += sketch(part);
    if (!taints.some(({ origin }) => origin === 'argument') || text.parts.length === 1) return taints;
    const place = Shape.spliced | placeAfter(preceding) | (looksLikeSql(sketch(text)) ? Shape.inSql : 0);
    const quote = openQuote(preceding);
    return taints.map((taint) => ({
      ...taint,
      shape: (quote ? taint.shape & ~QUOTED : taint.shape) | place | quote,
      // Quoting for a shell means nothing inside another pair of quotes.
      safe: quote === Shape.inDoubleQuotes ? taint.safe & ~Safe.shellQuoted : taint.safe,
      splicedAt: taint.splicedAt ?? text.at,
    }));
  });
  return distinct(placed);
}

/** Much faster than `flatMap`, on the hottest path. */
function together<T>(items: readonly T[], taintsOfOne: (item: T) => readonly Taint[]): readonly Taint[] {
  let all: Taint[] | undefined;
  let previous = NO_TAINTS;
  for (let index = 0; index < items.length; index++) {
    const taints = taintsOfOne(items[index] as T);
    if (taints.length === 0 || taints === previous) continue;
    (all ??= []).push(...taints);
    previous = taints;
  }
  return all ? distinct(all) : NO_TAINTS;
}

/** `known` keeps a value that several others hold from being walked again. */
export function taintsOf(value: Value | undefined, depth = 0, known?: Map<Value, readonly Taint[]>): readonly Taint[] {
  switch (value?.kind) {
    case 'opaque':
      return value.taints;
    case 'text':
      return (value.taints ??= taintsOfText(value));
    case 'choice':
      return together(value.options, (option) => underGuards(taintsOf(option.value, depth, known), option.when));
    case 'list':
    case 'aggregate': {
      // An instance of a class with behaviour is a service that holds data, not the data itself.
      if (
        depth >= DEEPEST ||
        (depth > 1 && value.kind === 'aggregate' && value.type?.node.members.some(({ isMethod }) => isMethod))
      )
        return NO_TAINTS;
      const walked = known ?? new Map<Value, readonly Taint[]>();
      let taints = walked.get(value);
      if (!taints) {
        const parts = partsOf(value);
        meter.work += parts.length / 8;
        walked
          .set(value, NO_TAINTS)
          .set(value, (taints = together(parts, (part) => taintsOf(part, depth + 1, walked))));
      }
      return taints;
    }
    default:
      return NO_TAINTS;
  }
}

export const taintsOfAll = (values: readonly (Value | undefined)[]): readonly Taint[] =>
  together(values, (value) => taintsOf(value));

export const argumentTaints = (value: Value | undefined): Taint[] =>
  taintsOf(value).filter(({ origin }) => origin === 'argument');

/** What an operation does to the taints that pass through it. */
export interface Change {
  safe?: number;
  shape?: number;
  loseSafe?: number;
  loseShape?: number;
  /** The result is only a piece, so a check on it does not vouch for the whole. */
  piece?: string;
}

const DEEPEST_PIECE = /#[^#]*#[^#]*#/;

export function changed(taint: Taint, { safe = 0, shape = 0, loseSafe = 0, loseShape = 0, piece }: Change): Taint {
  if (taint.origin !== 'argument') return taint;
  const lost = taint.safe === Safe.all ? 0 : loseSafe | (piece ? LEADING : 0);
  return {
    origin: 'argument',
    name: piece && !DEEPEST_PIECE.test(taint.name) ? `${taint.name}#${piece}` : taint.name,
    safe: (taint.safe & ~lost) | safe,
    shape: (taint.shape & ~loseShape) | shape,
    splicedAt: taint.splicedAt,
  };
}

/** An unknown value that carries its operands' taints. */
export function derive(operands: readonly (Value | undefined)[], change: Change = {}, api = '?'): Opaque {
  const taints = taintsOfAll(operands).map((taint) => changed(taint, change));
  return opaque(api, taints, { operands: operands.filter((operand) => operand !== undefined) });
}

/** The argument that a taint's name belongs to, without the pieces taken from it. */
export function wholeName(name: string): string {
  const piece = name.indexOf('#');
  return withoutRounds(piece === -1 ? name : name.slice(0, piece));
}
