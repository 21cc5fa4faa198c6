import type { Location } from '../../../model/location.ts';
import { concatenate } from './heap.ts';
import type { Machine } from './machine.ts';
import { alternatives, sketch } from './read.ts';
import { Safe, Shape } from './safety.ts';
import { argumentTaints, changed, derive, taintsOf } from './taint.ts';
import { constant, opaque, type Opaque, unknown, type Value } from './value.ts';

/** Fills a `%s` format, as Python's `%` and Go's `Sprintf` do. */
export function formatText(m: Machine, format: string, values: readonly Value[], at: Location): Value {
  let next = 0;
  const parts = format.split(/(%(?:\[\d+\]|\(\w+\))?[-+# \d.*]*[a-zA-Z%])/).flatMap((piece, index): Value[] => {
    if (index % 2 === 0) return [constant(piece)];
    if (piece === '%%') return [constant('%')];
    const position = /\[(\d+)\]/.exec(piece)?.[1];
    const key = /\((\w+)\)/.exec(piece)?.[1];
    const given = values[key ? 0 : position ? Number(position) - 1 : next++] ?? values.at(-1) ?? unknown();
    const value = key ? m.member(given, key, at) : given;
    if (piece.endsWith('q'))
      return [constant('"'), derive([value], { safe: Safe.doubleQuote | Safe.newline }), constant('"')];
    const isNumeric = /[dfegxXt]$/.test(piece) && argumentTaints(value).length > 0;
    return [isNumeric ? derive([value], { safe: Safe.all }) : value];
  });
  return concatenate(m, parts, at);
}

export const PATH_OBJECT = 'pathlib.Path()';

/** A value that stands for a path or URL, and remembers how it is spelled. */
export const spelled = (api: string, text: Value, taints = taintsOf(text)): Opaque =>
  opaque(api, taints, { operands: [text], spelling: text, truthy: true });

export const withoutTrailingSlash = (path: Value): Value =>
  /.\/$/.test(sketch(path)) ? constant(sketch(path).replace(/(?:(?<=[^/])\/+|(?<=^\/)\/{1,200})$/, '')) : path;

interface Joining {
  /** An absolute part replaces what came before, as in `resolve` and Python's joins. */
  absoluteWins?: boolean;
  normalises?: boolean;
  api?: string;
}

const isWorkingFolder = (value: Value): boolean =>
  alternatives(value).every(
    (option) =>
      (option.kind === 'opaque' && /\.(cwd|getcwd|Getwd)\(\)(\[\])?$/.test(option.api)) || sketch(option) === '.',
  );

/** Joins path segments. A segment after a base that the caller does not choose is meant to stay under it. */
export function joinPaths(
  m: Machine,
  segments: readonly Value[],
  at: Location,
  { absoluteWins, normalises, api = '?' }: Joining,
): Value {
  const taints = segments.flatMap((segment, position) => {
    const before = segments.slice(0, position);
    const rooted =
      before.some((base) => !isWorkingFolder(base)) &&
      before.every((base) =>
        argumentTaints(base).every(({ shape, safe }) => shape & Shape.rooted || safe & Safe.contained),
      );
    const shape =
      (normalises ? Shape.normalised : 0) |
      (rooted ? Shape.rooted : 0) |
      (position > 0 && !absoluteWins ? Shape.prefixed : 0);
    const safe = position > 0 || (normalises && absoluteWins) ? Safe.leadingDash : 0;
    const loseShape = normalises || position === 0 ? 0 : Shape.normalised;
    return taintsOf(segment).map((taint) => ({
      ...changed(taint, { shape, safe, loseShape }),
      splicedAt: taint.splicedAt ?? (position > 0 ? at : undefined),
    }));
  });
  const text = concatenate(
    m,
    segments.flatMap((segment, position) => (position > 0 ? [constant('/'), segment] : [segment])),
  );
  return spelled(api, absoluteWins || m.language === 'go' ? withoutTrailingSlash(text) : text, taints);
}
