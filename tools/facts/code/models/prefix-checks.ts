import type { Location } from '../../../model/location.ts';
import { HOLE } from '../../surface/surface.ts';
import { claimsSince } from '../flow/conditions.ts';
import type { Machine } from '../flow/machine.ts';
import { elementsOf, sketch, spellings, stringOf } from '../flow/read.ts';
import { LEADING, Safe, Shape } from '../flow/safety.ts';
import { argumentTaints } from '../flow/taint.ts';
import { either, guards, guardTest, isInternalHost, noteAttempt, noteHostDenial, testOn } from '../flow/tests.ts';
import { constant, unknown, type Value } from '../flow/value.ts';
import { whenPrefixed } from './publishable.ts';

interface Proof {
  whenTrue?: number;
  whenFalse?: number;
}

/** Marks the passing side, so that a sink can tell a flawed allow-list from a list of forbidden folders. */
export function weakContainment(m: Machine, path: Value, at: Location, reason: string): number {
  noteAttempt(m, path, at, 0, { against: 'path', reason });
  return Safe.weaklyContained;
}

export const NOT_NORMALISED = 'the path is compared before ".." in it is resolved';

export const isNormalised = (path: Value): boolean =>
  argumentTaints(path).every(({ shape }) => shape & Shape.normalised);

function rootProof(m: Machine, path: Value, texts: string[], at: Location): Proof {
  if (!isNormalised(path)) return { whenTrue: weakContainment(m, path, at, NOT_NORMALISED) };
  if (texts.some((text) => /[/\\]$/.test(text))) return { whenTrue: Safe.contained };
  return {
    whenTrue: weakContainment(
      m,
      path,
      at,
      "the prefix test has no separator, so a sibling folder whose name starts with the root's passes",
    ),
  };
}

function prefixProof(m: Machine, text: Value, prefix: Value, at: Location): Proof {
  const texts = spellings(prefix);
  const spelled = sketch(prefix);
  if (spelled === '-') return { whenFalse: Safe.leadingDash };
  if (spelled.startsWith('..'))
    return {
      whenFalse: argumentTaints(text).every(({ shape }) => shape & (Shape.relative | Shape.normalised))
        ? Safe.dotDot
        : 0,
    };
  if (spelled === '/') {
    const rootIsSlash = claimsSince(m.state.conditions).some(({ says }) => says === '="/"');
    return { whenTrue: rootIsSlash ? Safe.contained : Safe.leadingDash, whenFalse: Safe.leadingSlash };
  }
  if (isInternalHost(spelled.replace(/^\w+:\/\//, ''))) {
    noteHostDenial(m, text, at);
    return {};
  }
  if (/^\w+:\/\/[^/]+\//.test(spelled)) return { whenTrue: Safe.host | LEADING };
  if (/^\w+:\/\/[^/]+$/.test(spelled)) {
    noteAttempt(m, text, at, 0, {
      against: 'host',
      reason: 'the prefix does not end in a slash, so a longer host name passes',
    });
  } else if (spelled.includes(HOLE) || spelled.startsWith('/')) {
    return rootProof(m, text, texts, at);
  }
  return { whenTrue: /^\w/.test(spelled) ? LEADING : 0 };
}

/** A path without the arguments that make up its root: a comparison of the two says nothing of those. */
export function beyondRoot(path: Value, root: Value): Value {
  const inRoot = new Set(argumentTaints(root).map(({ name }) => name));
  return inRoot.size === 0 ? path : unknown(argumentTaints(path).filter(({ name }) => !inRoot.has(name)));
}

export function startsWith(m: Machine, given: Value, prefix: Value, at: Location): Value {
  const text = beyondRoot(given, prefix);
  const [whole, start] = [stringOf(text), stringOf(prefix)];
  if (whole !== undefined && start !== undefined) return constant(whole.startsWith(start));
  const known = text.kind === 'text' && text.parts[0]?.kind === 'const' ? sketch(text.parts[0]) : '';
  if (start !== undefined && known.length >= start.length) return constant(known.startsWith(start));
  const publishable = whenPrefixed(text, start);
  if (argumentTaints(text).length === 0) return either(publishable);
  const proofs = (prefix.kind === 'list' ? elementsOf(prefix) : [prefix]).map((item) => prefixProof(m, text, item, at));
  const whenTrue = proofs.reduce<number>(
    (bits, proof) => bits & (proof.whenTrue ?? 0),
    proofs.length > 0 ? Safe.all : 0,
  );
  const whenFalse = proofs.reduce((bits, proof) => bits | (proof.whenFalse ?? 0), 0);
  const meant = (whenTrue & (Safe.contained | Safe.host)) | whenFalse;
  if (meant) noteAttempt(m, text, at, meant);
  return testOn(m, text, at, either([...guards(text, whenTrue), ...publishable], guards(text, whenFalse)));
}

export function endsWith(m: Machine, text: Value, suffix: Value, at: Location): Value {
  const [whole, end] = [stringOf(text), stringOf(suffix)];
  if (whole !== undefined && end !== undefined) return constant(whole.endsWith(end));
  if (!argumentTaints(text).some(({ shape }) => shape & Shape.hostname)) return either();
  const endings = (suffix.kind === 'list' ? elementsOf(suffix) : [suffix]).map(sketch);
  if (endings.some(isInternalHost)) noteHostDenial(m, text, at);
  else if (endings.every((ending) => ending.startsWith('.'))) return guardTest(m, text, at, Safe.host, true);
  else
    noteAttempt(m, text, at, 0, {
      against: 'host',
      reason: 'the suffix has no leading dot, so any domain that ends in the same letters passes',
    });
  return either();
}
