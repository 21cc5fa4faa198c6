import { groupBy } from '../../model/collections.ts';
import type { CodeFacts, Handler } from '../code/code-facts.ts';
import { effectsOf, hostOf, urlsOf } from '../code/effects.ts';
import { allArguments, alternatives, ancestry, fieldsOf } from '../code/flow/read.ts';
import { Safe } from '../code/flow/safety.ts';
import type { Arguments, LibraryCall, Value } from '../code/flow/value.ts';
import { type Flow, missingAt } from '../code/flows.ts';
import { serviceOf } from '../code/models/services.ts';
import type { SinkUse } from '../code/uses.ts';
import { derived } from '../derived.ts';

/** A call that goes out over the network. */
export interface Request {
  call: LibraryCall;
  /** Where the code gives a URL. */
  use?: SinkUse;
  /** The client library, where that builds the URL. */
  service?: string;
}

/** Go builds a request in one call and sends it in another. */
const SENDS_BUILT_REQUEST = /^(?=.*\.Do$)(net\/http\.|\?|.*retryablehttp)/;

/** `get` on a parsed body or on headers, which only shares its name with a request. */
const READS_REPLY = /\.(json\(\)|headers)\./;

export const requestsOf = derived((code: CodeFacts): Request[] => {
  const uses = new Map(code.uses.filter(({ kind }) => kind === 'url').map((use) => [use.call, use]));
  return code.calls.flatMap((call): Request[] => {
    if (READS_REPLY.test(call.api)) return [];
    const use = uses.get(call);
    const isPrebuilt = use?.value.kind === 'opaque' && use.value.call && uses.has(use.value.call);
    if (use) return [{ call, use: isPrebuilt ? undefined : use }];
    if (code.language === 'go' && SENDS_BUILT_REQUEST.test(call.api)) return [{ call }];
    const service = serviceOf(code.language, call.api);
    return service && effectsOf(code.language, [call]).some(({ kind }) => kind === 'request')
      ? [{ call, service }]
      : [];
  });
});

const requestsByEntry = derived((code: CodeFacts) => groupBy(requestsOf(code), ({ call }) => call.entry));

export const requestsIn = (code: CodeFacts, { entry }: Pick<Handler, 'entry'>): Request[] =>
  requestsByEntry(code).get(entry) ?? [];

/** The arguments that stand where they can change a request's host, checked or not. */
export const hostFlows = (code: CodeFacts): Flow[] =>
  code.flows.filter(
    ({ use, taint }) =>
      use.kind === 'url' && taint.safe !== Safe.all && missingAt(use, { ...taint, safe: taint.safe & ~Safe.host }),
  );

export const LOCAL_HOST = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/;

export const isLocal = ({ use }: Request): boolean =>
  use !== undefined && urlsOf(use).every((url) => LOCAL_HOST.test(hostOf(url)));

export const LOOKS_UP_HOST =
  /^(dns(\.promises|\/promises)?\.(lookup|resolve[46]?)|socket\.gethostbyname(_ex)?|.*\.getaddrinfo|net\..*Lookup(IP|Host|IPAddr|NetIP))$/;

function pairsIn(value: Value, depth: number): [string, Value][] {
  const isRecord = alternatives(value).some(
    (option) =>
      option.kind === 'aggregate' &&
      option.module === undefined &&
      !option.type?.node.members.some(({ isMethod }) => isMethod),
  );
  return isRecord && depth > 0 ? fieldsOf(value).flatMap((pair) => [pair, ...pairsIn(pair[1], depth - 1)]) : [];
}

const pairsInArguments = derived((args: Arguments): [string, Value][] => [
  ...(args.named ?? []),
  ...allArguments(args).flatMap((value) => pairsIn(value, 3)),
]);

/** A call's keywords, and the fields of the plain objects that it is given. */
export const namedValues = ({ args }: LibraryCall): [string, Value][] =>
  args.named ||
  args.moreNamed ||
  args.positional.some(({ value }) => value.kind === 'aggregate' || value.kind === 'choice')
    ? pairsInArguments(args)
    : [];

/** The call, and those that made its receiver and its arguments. */
export const callsBehind = (call: LibraryCall): LibraryCall[] => [
  call,
  ...[call.callee, ...allArguments(call.args)]
    .flatMap(ancestry)
    .flatMap((value) => (value.kind === 'opaque' && value.call ? [value.call] : [])),
];
