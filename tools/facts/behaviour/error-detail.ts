// Which parts of a caught error a value carries.
import { partsOf } from '../code/flow/read.ts';
import type { Opaque, Value } from '../code/flow/value.ts';

export interface Detail {
  /** `object` is the error itself, `text` the error turned into text, `body` the upstream's answer inside it, and `reply` any answer's raw text. */
  part: 'object' | 'text' | 'message' | 'type' | 'stack' | 'body' | 'reply';
  /** The classes that were caught, with `|` between them, or the Go call that failed. Empty for a catch-all. */
  source: string;
}

const STACK = /^(traceback\.(format_\w+|extract_\w+)|runtime\/debug\.Stack)\(\)|^<error>.*\.(stack|__traceback__)$/;
const BODY = /^<error>\.(response\.(text|content|data|body|json)|read)\b/;
const TYPE = /^<error>.*\.(name|code|errno|status|status_code|statusCode|__class__|constructor)\b/;
/** Calls whose result holds what they were given. */
const KEEPS_ARGUMENTS = /(Error|Exception|Errorf|Wrapf?|Content|Result\w{0,60}|Data|\.New|\.(String|Any|Err))\(\)$/;
const MOST_VISITS = 3000;

const errorSource = ({ taints }: Opaque): string | undefined => taints.find(({ origin }) => origin === 'error')?.name;

function partOf(value: Opaque, isText: boolean): Detail['part'] | undefined {
  if (STACK.test(value.api)) return 'stack';
  if (BODY.test(value.api)) return 'body';
  if (
    value.api === 'io.ReadAll()' ||
    (/\.(text|text\(\)|content)$/.test(value.api) && value.taints.some(({ origin }) => origin === 'response'))
  )
    return 'reply';
  if (TYPE.test(value.api) || value.api.startsWith('type()')) return 'type';
  if (/^<(error|result)>\.(message|Error\(\))$/.test(value.api)) return 'message';
  if (/^<(error|result)>$/.test(value.api) && errorSource(value) !== undefined) return isText ? 'text' : 'object';
  return undefined;
}

/** `skip` holds values that are known to be harmless. */
export function detailsIn(values: Value[], skip?: ReadonlySet<Value>): Detail[] {
  const details: Detail[] = [];
  const seen = new Map(values.map((value) => [value, false]));
  for (const [value, isText] of seen) {
    if (seen.size > MOST_VISITS) break;
    if (skip?.has(value)) continue;
    if (value.kind === 'opaque') {
      const part = partOf(value, isText);
      if (part) details.push({ part, source: errorSource(value) ?? '' });
      const passesOn = value.api === '?' || KEEPS_ARGUMENTS.test(value.api);
      if (part || !passesOn || value.lengthOf) continue;
    }
    const becomesText = isText || value.kind === 'text' || (value.kind === 'opaque' && value.api === '?');
    for (const inner of partsOf(value)) if (!seen.has(inner)) seen.set(inner, becomesText);
  }
  return details;
}
