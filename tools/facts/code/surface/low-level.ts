// Servers that answer `tools/list` and `tools/call` themselves, and dispatch on the name.
import { record } from '../flow/heap.ts';
import type { Interpreter } from '../flow/interpreter.ts';
import type { Machine } from '../flow/machine.ts';
import { alternatives, argument, elementsOf, field, sketch, stringOf } from '../flow/read.ts';
import { constant, inputValue, isNullish, type LibraryCall, positional, unknown, type Value } from '../flow/value.ts';
import { isCallable } from '../models/model.ts';
import { typeSchema } from '../schemas/declared-types.ts';
import { type Schema, validate } from '../schemas/schema.ts';
import { anySchema } from '../schemas/zod.ts';
import { requestContext } from './javascript.ts';
import { type Offer, placeOf, setting } from './offer.ts';

interface RequestHandler {
  /** Lower case, without separators: `listtools`, `toolscall`. */
  method: string;
  handler: Value;
  /** Python's decorators pass the request's parts, and not the request. */
  unpacked: boolean;
  call: LibraryCall;
}

const METHODS = [
  { kind: 'tool', list: /listtools|toolslist/, use: /calltool|toolscall/, keys: ['tools'] },
  {
    kind: 'resource',
    list: /listresource|resources\w{0,60}list/,
    use: /readresource|resourcesread/,
    keys: ['resources', 'resourceTemplates'],
  },
  { kind: 'prompt', list: /listprompts|promptslist/, use: /getprompt|promptsget/, keys: ['prompts'] },
] as const;

const plain = (text: string): string => text.replace(/[^a-z]/gi, '').toLowerCase();

export function requestHandlers(call: LibraryCall): RequestHandler[] {
  const [first, last] = [argument(call.args, 0), call.args.positional.at(-1)?.value];
  const named = [...(call.args.named ?? [])].filter(([key]) => key.startsWith('on_'));
  if (named.length > 0) return named.map(([key, handler]) => ({ method: plain(key), handler, unpacked: false, call }));
  if (!last || !isCallable(last)) return [];
  if (call.api.endsWith('()'))
    return [
      {
        method: plain(call.name),
        handler: last,
        unpacked: true,
        call: { ...call, receiver: call.callee.call?.receiver },
      },
    ];
  // A bundled SDK's request schema is an object with the method as a literal.
  const literal = first?.kind === 'opaque' && first.call ? field(argument(first.call.args, 0), 'method') : undefined;
  const method =
    stringOf(first) ??
    (literal?.kind === 'opaque' && literal.call
      ? sketch(argument(literal.call.args, 0))
      : first?.kind === 'opaque'
        ? first.api
        : '');
  return [{ method: plain(method), handler: last, unpacked: false, call }];
}

function send(m: Machine, { handler, unpacked, call }: RequestHandler, params: Record<string, Value>): Value {
  const site = { at: call.at };
  if (unpacked) return m.invoke(handler, positional(...Object.values(params)), site);
  const fields = { ...record(m, params), open: true };
  return m.invoke(
    handler,
    m.language === 'python'
      ? positional(requestContext(), fields)
      : positional({ ...record(m, { params: fields }), open: true }, requestContext()),
    site,
  );
}

function schemaOf(m: Machine, value: Value | undefined): Schema | undefined {
  const [first] = alternatives(value).filter((option) => !isNullish(option));
  const model = first?.kind === 'opaque' && first.call?.receiver?.kind === 'class' ? first.call.receiver : undefined;
  return first && (model ? typeSchema(m, model) : anySchema(value));
}

function offerFrom(
  m: Interpreter,
  kind: Offer['kind'],
  entry: Value,
  list: RequestHandler,
  user: RequestHandler | undefined,
): Offer {
  const input = schemaOf(m, setting(entry, 'inputSchema'));
  const uri = setting(entry, 'uri', 'uriTemplate');
  // Python's decorator has checked arguments against the listed schema since 1.10; the TypeScript SDK never does.
  const enforced =
    user?.unpacked === true &&
    sketch(user.call.callee.call && argument(user.call.callee.call.args, -1, 'validate_input')) !== 'false';
  const at = placeOf(entry, list.call.at);
  const run = (machine: Machine, name: string) => {
    const args = inputValue('');
    if (input && enforced) validate(machine, input, args, at);
    return user
      ? send(
          machine,
          user,
          kind === 'resource'
            ? { uri: inputValue('uri') }
            : { name: name ? constant(name) : unknown(), arguments: args },
        )
      : unknown();
  };
  return {
    kind,
    name: setting(entry, 'name') ?? entry,
    title: setting(entry, 'title'),
    description: setting(entry, 'description'),
    annotations: setting(entry, 'annotations'),
    uri,
    input,
    output: schemaOf(m, setting(entry, 'outputSchema')),
    enforced,
    handler: user?.handler,
    run: user && run,
    at,
    call: list.call,
  };
}

export function lowLevelOffers(m: Interpreter, handlers: RequestHandler[]): Offer[] {
  return METHODS.flatMap(({ kind, list, use, keys }) => {
    const users = handlers.filter(({ method }) => use.test(method));
    const lists = handlers.filter(({ method }) => list.test(method));
    const listed = lists.flatMap((lister) => {
      const user = users.find(({ call }) => call.receiver === lister.call.receiver) ?? users[0];
      const result = m.request(
        { kind: 'listing', name: `the list of ${kind}s`, at: lister.call.at, attempts: [] },
        () => send(m, lister, {}),
      );
      const collections = alternatives(result).flatMap((option) =>
        option.kind === 'list' ? [option] : alternatives(setting(option, ...keys) ?? option),
      );
      const entries = collections
        .flatMap((collection) => (collection.kind === 'list' ? elementsOf(collection) : [collection]))
        .flatMap((entry) => alternatives(entry));
      return (result ? entries : [unknown()])
        .filter((entry) => !isNullish(entry))
        .map((entry) => offerFrom(m, kind, entry, lister, user));
    });
    const [user] = users;
    return listed.length === 0 && user ? [offerFrom(m, kind, unknown(), user, user)] : listed;
  });
}
