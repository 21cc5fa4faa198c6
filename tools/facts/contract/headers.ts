// The headers of the requests that a server sends.
import { requestsOf } from '../behaviour/requests.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { looseValues } from '../code/flow/heap.ts';
import { allArguments, alternatives, ancestry, fieldsOf, option } from '../code/flow/read.ts';
import { constant, type LibraryCall, type Value } from '../code/flow/value.ts';
import { derived } from '../derived.ts';

export interface OutboundHeader {
  /** For a whole object of unknown headers, both are that object. */
  name: Value;
  value: Value;
  call: LibraryCall;
}

type Pair = [Value, Value];

function pairsIn(headers: Value | undefined, { conditions }: LibraryCall): Pair[] {
  return alternatives(headers, conditions).flatMap((item): Pair[] => {
    if (item.kind === 'opaque') return [[item, item]];
    if (item.kind !== 'aggregate') return [];
    return [
      ...fieldsOf(item).map(([name, value]): Pair => [constant(name), value]),
      ...item.spreads.value.map(({ value }): Pair => [value, value]),
      ...looseValues(item).map((value): Pair => [item.looseKeys.value, value]),
    ];
  });
}

const SETS_HEADER = /(NewRequest\w{0,20}\(\).{0,240}\.Header|^Headers\(\))\.(set|add|append)$/i;

export const outboundHeaders = derived((code: CodeFacts): OutboundHeader[] => {
  const given = requestsOf(code).flatMap(({ call }) => {
    const clients = ancestry(call.callee).flatMap((item) => (item.kind === 'opaque' && item.call ? [item.call] : []));
    return [call, ...clients]
      .flatMap(({ args }) => pairsIn(option(args, 'headers'), call))
      .map(([name, value]) => ({ name, value, call }));
  });
  const set = code.calls.flatMap((call) => {
    const [name, value] = SETS_HEADER.test(call.api) ? allArguments(call.args) : [];
    return name && value ? [{ name, value, call }] : [];
  });
  return [...given, ...set];
});
