// The ways out of a function that are taken when something has gone wrong.
import type { CodeFacts, Handler } from '../code/code-facts.ts';
import { alternatives, field, sketch } from '../code/flow/read.ts';
import { taintsOf } from '../code/flow/taint.ts';
import { type Happening, isNullish, type Region, type Site, type Value } from '../code/flow/value.ts';
import { derived } from '../derived.ts';
import { type Request, requestsIn } from './requests.ts';
import { layersOf, payloadsOf, wordingOf } from './results.ts';
import {
  type Branch,
  branchesAround,
  branchOf,
  hasCallOn,
  regionsOf,
  spans,
  stackOf,
  termsIn,
  tryOf,
} from './sites.ts';

const STATUS = /^(status|status_?code)$/i;

/** What a branch knows to have failed: Go's `err != nil`, or an HTTP status. */
export function failureTested({ test, holds }: Branch): 'error' | 'status' | undefined {
  if (test.kind === 'member')
    return (/^(ok|is_success)$/.test(test.name) && !holds) || (test.name === 'is_error' && holds)
      ? 'status'
      : undefined;
  if (test.kind === 'logical')
    return failureTested(branchOf(test.left, holds)) ?? failureTested(branchOf(test.right, holds));
  if (test.kind !== 'binary') return undefined;
  const { left, operator, right } = test;
  if (left.kind === 'name' && /^err$|Err$/.test(left.name))
    return operator === '==' && termsIn(right) === 'null' && !holds ? 'error' : undefined;
  if ((left.kind !== 'member' && left.kind !== 'name') || !STATUS.test(left.name)) return undefined;
  const limit = termsIn(right);
  const isGood = /\b(2\d\d|StatusOK|StatusCreated|OK)\b/.test(limit);
  if (!isGood && !/\b([345]\d\d|Status[A-Z]\w+)\b/.test(limit)) return undefined;
  if (operator === '==' || operator === 'in') return holds === isGood ? undefined : 'status';
  return operator.startsWith('>') === holds && !isGood ? 'status' : undefined;
}

/** A `catch`, or a branch on an error or a bad status. */
export interface Failure {
  kind: 'catch' | 'error' | 'status';
  /** The requests whose failure may have led here. */
  requests: Request[];
  region?: Region;
}

function requestsCaught(code: CodeFacts, site: Site, region: Region): Request[] {
  const statement = tryOf(code, region);
  return requestsIn(code, site).filter(({ call }) =>
    statement
      ? regionsOf(call).some(
          ({ kind, file, line }) => kind === 'try' && file === region.file && line === statement.line,
        )
      : call.frame === site.frame?.caller && call.at.line <= region.line,
  );
}

/** The failure that a site's own function is dealing with there. */
export function failureAt(code: CodeFacts, site: Site): Failure | undefined {
  const region = regionsOf(site).find((item) => item.kind === 'catch' && spans(item, site.at));
  if (region) return { kind: 'catch', region, requests: requestsCaught(code, site, region) };
  for (const branch of branchesAround(site)) {
    const kind = failureTested(branch);
    if (!kind) continue;
    const requests = requestsIn(code, site).filter(({ call }) =>
      stackOf(call).some(
        ({ frame, at }) =>
          frame === site.frame && (kind === 'status' ? at.line <= site.at.line : hasCallOn(branch.previous, at.line)),
      ),
    );
    return { kind, requests };
  }
  return undefined;
}

export interface FailureExit extends Failure {
  exit: Happening;
}

const exitsByHandler = derived((code: CodeFacts) =>
  derived(({ happenings }: Handler) =>
    happenings.flatMap((exit): FailureExit[] => {
      const failure = exit.kind === 'return' || exit.kind === 'throw' ? failureAt(code, exit) : undefined;
      return failure ? [{ exit, ...failure }] : [];
    }),
  ),
);

/** The returns and throws of a handler that follow a failure. */
export const failureExits = (code: CodeFacts, handler: Handler): FailureExit[] => exitsByHandler(code)(handler);

/** A missing record is an answer, and not an outage. */
export const isAboutAbsence = (site: Site): boolean =>
  branchesAround(site).some(({ test, holds }) => holds && /\b404\b|NotFound|ENOENT|NotExist/.test(termsIn(test)));

export const holdsError = (value: Value): boolean =>
  layersOf(value).some((layer) => taintsOf(layer).some(({ origin }) => origin === 'error'));

const SAYS_FAILED =
  /error|fail|fehler|fehlgeschlagen|erreur|échec|unable|could ?n[o']t|cannot|invalid|denied|unavailable|unreachable|timed? ?out|错误|失败/i;

/** Whether a value that follows a failure tells of it, as opposed to standing in for the answer. */
export const tellsOfFailure = (value: Value): boolean => holdsError(value) || SAYS_FAILED.test(wordingOf(value));

const isSet = (value: Value | undefined): boolean =>
  value !== undefined &&
  alternatives(value).every(
    (item) => item.kind === 'text' || (item.kind === 'const' && !isNullish(item) && item.value),
  );

/** Whether a value calls itself an error, wherever it is returned. */
export const announcesError = (value: Value): boolean =>
  payloadsOf(value).some(
    (payload) =>
      /^\W{0,6}((error|fehler|erreur)( \d+)?\W{0,2}:|failed to )/i.test(sketch(payload)) ||
      isSet(field(payload, 'error')) ||
      isSet(field(payload, 'isError')),
  );
