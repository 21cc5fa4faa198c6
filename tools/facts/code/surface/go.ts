import { derived } from '../../derived.ts';
import type { Location } from '../../../model/location.ts';
import type { JsonObject } from '../../../model/json.ts';
import { newAggregate, record } from '../flow/heap.ts';
import type { Machine } from '../flow/machine.ts';
import { allArguments, alternatives, argument, elementsOf, field, sketch } from '../flow/read.ts';
import { Safe } from '../flow/safety.ts';
import { typeValue } from '../flow/types.ts';
import {
  type Arguments,
  constant,
  inputValue,
  type LibraryCall,
  opaque,
  positional,
  UNDEFINED,
  type Value,
} from '../flow/value.ts';
import { isCallable } from '../models/model.ts';
import { decodeInto } from '../models/objects.ts';
import type { Registration } from '../models/registrations.ts';
import { typeSchema } from '../schemas/declared-types.ts';
import { jsonOf, type Schema, UNRESOLVED } from '../schemas/schema.ts';
import { requestContext } from './javascript.ts';
import { type Offer, placeOf } from './offer.ts';

/** The request of either SDK, with mcp-go's getters. */
function request(m: Machine, name: string, at: Location): Value {
  const all = inputValue('');
  const native = (run: (args: Arguments) => Value): Value => ({ kind: 'native', run });
  const getter = (isText: boolean) =>
    native((args) =>
      isText ? m.member(all, sketch(argument(args, 0)), at) : inputValue(sketch(argument(args, 0)), Safe.all),
    );
  const getters = ['String', 'StringSlice', 'Int', 'IntSlice', 'Float', 'FloatSlice', 'Bool', 'BoolSlice'].flatMap(
    (type) => ['Get', 'Require'].map((verb): [string, Value] => [verb + type, getter(type.startsWith('String'))]),
  );
  const fields: [string, Value][] = [
    ['Params', { ...record(m, { Name: constant(name), Arguments: all, URI: inputValue('uri') }), open: true }],
    ['Arguments', all],
    ['RawArguments', all],
    ['GetArguments', native(() => all)],
    ['GetRawArguments', native(() => all)],
    ['BindArguments', native((args) => decodeInto(m, all, argument(args, 0) ?? UNDEFINED))],
  ];
  return { ...newAggregate(m, [...fields, ...getters]), base: opaque('mcp.request') };
}

const PROPERTY_TYPES: Record<string, string> = {
  WithString: 'string',
  WithNumber: 'number',
  WithInteger: 'integer',
  WithBoolean: 'boolean',
  WithArray: 'array',
  WithObject: 'object',
  WithAny: '',
  WithArgument: 'string',
};
const KEYWORDS: Record<string, string> = {
  Description: 'description',
  ArgumentDescription: 'description',
  Title: 'title',
  Pattern: 'pattern',
  MinLength: 'minLength',
  MaxLength: 'maxLength',
  Min: 'minimum',
  Max: 'maximum',
  MinItems: 'minItems',
  MaxItems: 'maxItems',
  DefaultString: 'default',
  DefaultNumber: 'default',
  DefaultBool: 'default',
};

const callsIn = (values: Value[]): LibraryCall[] =>
  values
    .flatMap((value) => alternatives(value))
    .flatMap((value) => (value.kind === 'opaque' && value.call ? [value.call] : []));

function property({ name, args }: LibraryCall): Schema {
  const options = callsIn(allArguments(args).slice(1));
  const json: JsonObject = { type: PROPERTY_TYPES[name] || undefined };
  for (const option of options) {
    const keyword = KEYWORDS[option.name];
    if (keyword) json[keyword] = jsonOf(argument(option.args, 0)) ?? sketch(argument(option.args, 0));
    if (option.name === 'Enum') json.enum = allArguments(option.args).map(sketch);
  }
  return { json, optional: !options.some((option) => option.name.startsWith('Required')) };
}

/** mcp-go's `NewTool(name, options...)`, `NewPrompt` and `NewResource`. */
function fromOptions(m: Machine, made: LibraryCall): Partial<Offer> {
  const values = allArguments(made.args);
  const options = callsIn(values.slice(1));
  const first = (pattern: RegExp) =>
    options.flatMap((option) => (pattern.test(option.name) ? (argument(option.args, 0) ?? []) : [])).at(-1);
  const typed = (name: string) =>
    options.flatMap((option) => (option.name === name ? [typeSchema(m, option.typeArgs?.[0])] : []))[0];
  const properties = new Map(
    options
      .filter(({ name }) => name in PROPERTY_TYPES)
      .map((option) => [sketch(argument(option.args, 0)), property(option)]),
  );
  const hints = options.flatMap(({ name, args }) =>
    /^With\w+Annotation$/.test(name) && name !== 'WithToolAnnotation'
      ? [[name.slice(4, -10), argument(args, 0)] as const]
      : [],
  );
  const isResource = made.name.includes('Resource');
  const isRaw = made.name.includes('Raw');
  return {
    name: values[isResource ? 1 : 0],
    uri: isResource ? values[0] : undefined,
    description: isRaw ? values[1] : first(/^With\w*Description$/),
    input: typed('WithInputSchema') ?? (isRaw || first(/^WithRawInputSchema$/) ? UNRESOLVED : { json: {}, properties }),
    output: typed('WithOutputSchema'),
    annotations: first(/^WithToolAnnotation$/) ?? Object.fromEntries(hints),
  };
}

const appliedSoFar = derived((_m: Machine) => ({ calls: 0, options: new Map<Value, Value[]>() }));

/** What other calls gave and was then called on this value, as an option is. */
function appliedTo(m: Machine, value: Value): Value[] {
  const known = appliedSoFar(m);
  for (const { api, args, callee } of m.calls.slice(known.calls)) {
    const subject = args.positional[0]?.value;
    if (!subject || !api.endsWith('()')) continue;
    if (!known.options.has(subject)) known.options.set(subject, []);
    known.options.get(subject)?.push(callee);
  }
  known.calls = m.calls.length;
  return known.options.get(value) ?? [];
}

/** A `Tool{...}` literal of either SDK. mcp-go's options may have been applied to it afterwards. */
function fromLiteral(m: Machine, definition: Value): Partial<Offer> {
  const applied = appliedTo(m, definition);
  const [option] = callsIn(applied);
  return {
    name: field(definition, 'Name'),
    title: field(definition, 'Title'),
    description: field(definition, 'Description'),
    uri: field(definition, 'URI') ?? field(definition, 'URITemplate'),
    annotations:
      field(definition, 'Annotations') ??
      (option && fromOptions(m, { ...option, name: 'NewTool', args: positional(UNDEFINED, ...applied) }).annotations),
    input: field(definition, 'InputSchema') || field(definition, 'RawInputSchema') ? UNRESOLVED : undefined,
  };
}

export function goOffer(
  m: Machine,
  kind: Offer['kind'],
  definition: Value,
  handler: Value | undefined,
  call?: LibraryCall,
): Offer {
  const described =
    definition.kind === 'opaque' && definition.call ? fromOptions(m, definition.call) : fromLiteral(m, definition);
  const [closure] = alternatives(handler).filter((value) => value.kind === 'closure');
  const written = closure?.node.parameters[closure.self ? 3 : 2]?.type;
  const typed = closure && written ? typeSchema(m, typeValue(m, written, closure.scope)) : undefined;
  const at = placeOf(definition, call?.at ?? m.entry.at);
  const takesMap = closure?.node.parameters.at(-1)?.type?.kind === 'generic' && !written;
  const run = (machine: Machine, name: string) =>
    machine.invoke(
      handler ?? UNDEFINED,
      positional(requestContext(), takesMap ? inputValue('') : request(machine, name, at), inputValue('')),
      { at },
    );
  const input = typed && (!described.input || described.input.unresolved) ? typed : described.input;
  return {
    kind,
    name: definition,
    ...described,
    input,
    enforced: typed !== undefined,
    handler,
    run: isCallable(handler) ? run : undefined,
    at,
    call,
  };
}

/** `RegisterTool(name, description, handler)`, where the handler's last parameter is the arguments' struct. */
function fromName(m: Machine, [name, description, handler = UNDEFINED]: Value[], call: LibraryCall): Offer {
  const closure = handler.kind === 'closure' ? handler : undefined;
  const parameters = closure?.node.parameters.slice(closure.self ? 1 : 0) ?? [];
  const input = closure && typeSchema(m, typeValue(m, parameters.at(-1)?.type, closure.scope));
  const run = (machine: Machine) => {
    const given = call.name === 'NewServerTool' ? record(machine, { Arguments: inputValue('') }) : inputValue('');
    return machine.invoke(handler, positional(...parameters.slice(1).map(requestContext), given), call);
  };
  return { kind: 'tool', name, description, input, handler, run: closure && run, at: call.at, call };
}

export function goOffers(m: Machine, registration: Registration, call: LibraryCall): Offer[] {
  const values = allArguments(call.args);
  const offers = (kind: Offer['kind'], definition: Value | undefined, handler: Value | undefined) =>
    alternatives(definition, call.conditions)
      .filter((value) => value.kind !== 'const')
      .map((value) => goOffer(m, kind, value, handler, call));
  if (registration === 'namedTool' && values.length > 2 && values[0]?.kind === 'const')
    return [fromName(m, values, call)];
  if (registration === 'namedTool') return offers('tool', values.at(-2), values.at(-1));
  if (registration === 'toolObjects')
    return values
      .flatMap((value) => [...alternatives(value), ...elementsOf(value)])
      .flatMap((pair) => offers('tool', field(pair, 'Tool'), field(pair, 'Handler')));
  return registration === 'tool' || registration === 'resource' || registration === 'prompt'
    ? offers(registration, values.at(-2), values.at(-1))
    : [];
}
