import type { Location } from '../../../model/location.ts';
import {
  append,
  feasible,
  forEachOption,
  mapOptions,
  newAggregate,
  newList,
  record,
  setEntry,
  setField,
  spreadInto,
  tuple,
} from '../flow/heap.ts';
import { entries, iterate, type View } from '../flow/iterate.ts';
import { anyOf } from '../flow/join.ts';
import { forEachElement } from '../flow/loops.ts';
import type { Machine } from '../flow/machine.ts';
import { index } from '../flow/members.ts';
import { contains } from '../flow/membership.ts';
import { isInstance } from '../flow/operators.ts';
import { allArguments, argument, constantOf, field, sketch, stringOf } from '../flow/read.ts';
import { Safe, Shape } from '../flow/safety.ts';
import { derive, taintsOf } from '../flow/taint.ts';
import { branchOn, either, equals, guards, truthOf } from '../flow/tests.ts';
import { declared, zeroValue } from '../flow/types.ts';
import {
  ABSENT,
  type Aggregate,
  type Arguments,
  constant,
  FALSE,
  inputValue,
  isNullish,
  NULL,
  positional,
  TRUE,
  UNDEFINED,
  unknown,
  type Value,
} from '../flow/value.ts';
import type { Rows } from './api-table.ts';
import { arg, importedBy, type Method, type Model, returnsArgument, transforms } from './model.ts';
import { byName } from './strings.ts';

const first = (args: Arguments): Value => argument(args, 0) ?? UNDEFINED;

/** `table.get(key, fallback)`. A key that is known to be absent gives the fallback. */
function lookUp(m: Machine, table: Value, key: Value, fallback: Value, at: Location): Value {
  if (table.kind === 'opaque') {
    const found = index(m, table, key, at);
    if (found.kind === 'choice') return mapOptions(m, found, (option) => (isNullish(option) ? fallback : option));
    return table.input !== undefined || isNullish(fallback) ? found : anyOf([found, fallback]);
  }
  const isClosed = table.kind === 'aggregate' && table.spreads.value.length === 0 && !table.open;
  if (!isClosed) return index(m, table, key, at);
  return (
    branchOn(
      m,
      contains(m, table, key, at),
      () => withoutAbsent(m, index(m, table, key, at)),
      () => fallback,
    ) ?? fallback
  );
}

const withoutAbsent = (m: Machine, value: Value): Value => {
  const options = feasible(m, value).filter((option) => option.value !== UNDEFINED && option.value !== ABSENT);
  return value.kind === 'choice' && options.length > 0 ? { kind: 'choice', options } : value;
};

const view =
  (kind: View): Method =>
  (m, table, _args, at) =>
    newList(m, entries(m, table, kind, at));

function fill(
  m: Machine,
  target: Aggregate,
  { positional: [source], named, moreNamed }: Arguments,
  at: Location,
): Aggregate {
  for (const value of [source?.value, moreNamed]) {
    if (value?.kind !== 'list') spreadInto(m, target, value ?? UNDEFINED);
    else
      forEachElement(m, value.elements.value, (pair) =>
        setEntry(m, target, index(m, pair, constant(0), at), index(m, pair, constant(1), at)),
      );
  }
  for (const [name, value] of named ?? []) setField(m, target, name, value);
  return target;
}

/** What a dict or Map can do, and so an argument that is one. */
export const TABLE_METHODS = byName<Method>({
  'get pop': (m, table, args, at) =>
    lookUp(m, table, first(args), argument(args, 1, 'default') ?? (m.language === 'python' ? NULL : UNDEFINED), at),
  keys: view('keys'),
  values: view('values'),
  'items entries': view('entries'),
  set: (m, table, args) => (setEntry(m, table, first(args), argument(args, 1) ?? UNDEFINED), table),
  setdefault: (m, table, args, at) => {
    const value = lookUp(m, table, first(args), argument(args, 1) ?? NULL, at);
    setEntry(m, table, first(args), value);
    return value;
  },
  update: (m, table, args, at) => (table.kind === 'aggregate' ? fill(m, table, args, at) : undefined),
  copy: (m, table, _args, at) => (table.kind === 'aggregate' ? fill(m, newAggregate(m), positional(table), at) : table),
  forEach: (m, table, args, at) => {
    forEachElement(
      m,
      entries(m, table, 'entries', at),
      (pair) =>
        void m.invoke(first(args), positional(index(m, pair, constant(1), at), index(m, pair, constant(0), at)), {
          at,
        }),
    );
    return UNDEFINED;
  },
  'delete clear': () => unknown(),
});

const viewOfArgument =
  (kind: View): Model =>
  (m, call) =>
    newList(m, entries(m, arg(call, 0), kind, call.at));
const newTable: Model = (m, call) => fill(m, newAggregate(m, [], call.at), call.args, call.at);
const hasKey: Model = (m, call) => contains(m, arg(call, 0), arg(call, 1), call.at);

const assign: Model = (m, call) => {
  const [target = UNDEFINED, ...sources] = allArguments(call.args);
  for (const source of sources) if (target.kind === 'aggregate') spreadInto(m, target, source);
  return target;
};

const defineProperty: Model = (m, call) => {
  const getter = field(arg(call, 2), 'get');
  const value =
    getter?.kind === 'closure'
      ? { ...getter, node: { ...getter.node, isGetter: true }, self: undefined }
      : field(arg(call, 2), 'value');
  setEntry(m, arg(call, 0), arg(call, 1), value ?? unknown());
  return arg(call, 0);
};

/** Text that was made from an object gives that object back. */
const parse: Model = (_m, call) => {
  const text = arg(call, 0);
  return text.kind === 'opaque' && text.input !== undefined
    ? { ...text }
    : { ...derive([text], { loseShape: Shape.literal }), call };
};

/** Tool definitions that ship as a JSON file beside the code. Other files may be the user's to change. */
const toolsInFile: Model = (m, call) => {
  const text = arg(call, 0);
  const path = text.kind === 'opaque' && text.call?.api.startsWith('fs.readFile') ? sketch(arg(text.call, 0)) : '';
  if (!/tool[\w.-]{0,100}\.json$/i.test(path)) return undefined;
  const name = /(?:\.\.\/){0,10}(?:[\w-]{1,100}\/){0,10}[\w.-]{1,200}$/.exec(path.slice(-200))?.[0];
  return name ? importedBy(m, call, `./${name}`) : undefined;
};

const getAttribute: Model = (m, call) =>
  mapOptions(m, arg(call, 1), (key) => {
    const name = stringOf(key);
    const owner = arg(call, 0);
    if (name === undefined)
      return owner.kind === 'aggregate' && owner.type
        ? anyOf(
            [...owner.type.fields.keys()]
              .filter((method) => !method.startsWith('__'))
              .map((method) => m.member(owner, method, call.at)),
          )
        : derive([owner]);
    const found = m.member(owner, name, call.at);
    const fallback = argument(call.args, 2);
    return fallback && found.kind === 'opaque' && found.api === '?' && found.taints.length === 0
      ? anyOf([found, fallback])
      : found;
  });

/** Decoding fills the target from the source: fields that it lacks are answered by the source. */
export function decodeInto(m: Machine, source: Value, target: Value): Value {
  const decoded = source.kind === 'opaque' && source.api === ENCODED ? (source.operands?.[0] ?? source) : source;
  forEachOption(m, target, (option) => {
    if (option.kind === 'list') append(m, option.elements, iterate(m, derive([decoded]), { file: '', line: 0 }));
    if (option.kind !== 'aggregate') return undefined;
    option.unset = false;
    spreadInto(
      m,
      option,
      decoded.kind === 'opaque' || (decoded.kind === 'aggregate' && !option.type) ? decoded : derive([decoded]),
    );
    return undefined;
  });
  return unknown();
}

const ENCODED = '<json>';

const commaOk: Model = (m, call) => {
  const [table, key] = [arg(call, 0), arg(call, 1)];
  return branchOn(
    m,
    contains(m, table, key, call.at),
    () => tuple(m, withoutAbsent(m, index(m, table, key, call.at)), TRUE),
    () => tuple(m, NULL, FALSE),
  );
};

/** What is pointed at may be written by the callee. */
const escape: Model = (_m, call) => {
  const value = arg(call, 0);
  if (value.kind === 'aggregate') Object.assign(value, { open: true, unset: false });
  return value.kind === 'const' ? unknown() : value;
};

/** `reflect.ValueOf(handler).Call(...)` hands a typed handler the caller's arguments. */
const reflectCall: Model = (m, call) => {
  const handler = call.receiver?.kind === 'opaque' && call.receiver.call ? arg(call.receiver.call, 0) : UNDEFINED;
  const input = m.requestStart > 0 ? inputValue('') : undefined;
  return handler.kind === 'closure' && input
    ? derive([m.invoke(handler, positional(unknown(), input, input), call)], { shape: Shape.uncertain })
    : undefined;
};

export const OBJECT_MODELS: Rows<Model> = {
  javascript: {
    'Object.keys Object.getOwnPropertyNames': viewOfArgument('keys'),
    'Object.values': viewOfArgument('values'),
    'Object.entries': viewOfArgument('entries'),
    'Object.fromEntries Object.create': newTable,
    'Map WeakMap': (m, call) => ({ ...fill(m, newAggregate(m, [], call.at), call.args, call.at), isMap: true }),
    'Object.assign': assign,
    'Object.defineProperty': defineProperty,
    'Object.hasOwn Object.prototype.hasOwnProperty': (m, call) =>
      call.args.positional.length > 1 ? hasKey(m, call) : either(),
    'Object.{freeze,seal} structuredClone Promise.resolve Proxy': returnsArgument(0),
    Boolean: (m, call) => truthOf(m, arg(call, 0), call.at),

    'JSON.parse': (m, call) => toolsInFile(m, call) ?? parse(m, call),
    'JSON.stringify': transforms({ safe: Safe.newline | Safe.leadingDash, shape: Shape.literal }),
    'Promise.allSettled': (m, call) =>
      newList(
        m,
        iterate(m, arg(call, 0), call.at).map((element) => ({
          ...element,
          value: record(m, { status: unknown(), value: element.value, reason: unknown() }),
        })),
      ),
  },
  python: {
    'dict collections.OrderedDict types.{SimpleNamespace,MappingProxyType}': newTable,
    'copy.{copy,deepcopy} dataclasses.{asdict,replace} vars': returnsArgument(0),
    '{typing,typing_extensions}.cast': (m, call) => declared(m, arg(call, 1), arg(call, 0)),
    bool: (m, call) => truthOf(m, arg(call, 0), call.at),
    isinstance: (m, call) => {
      const type = arg(call, 1);
      const isNumber = (type.kind === 'list' ? type.elements.value.map(({ value }) => value) : [type]).every(
        (item) => item.kind === 'opaque' && /^(int|float|bool)$/.test(item.api),
      );
      return isNumber ? either(guards(arg(call, 0), Safe.all)) : isInstance(m, arg(call, 0), type);
    },

    getattr: getAttribute,
    setattr: (m, call) => (setEntry(m, arg(call, 0), arg(call, 1), arg(call, 2)), NULL),

    'json.loads yaml.safe_load ast.literal_eval': parse,
  },
  go: {
    'make new': (m, call) => {
      const value = zeroValue(m, arg(call, 0));
      return value.kind === 'aggregate' ? { ...value, unset: false } : value;
    },
    '<lookup>': commaOk,
    '<assert>': (m, call) => {
      const value = arg(call, 0);
      if (constantOf(value) !== undefined) return tuple(m, value, TRUE);
      return branchOn(
        m,
        either(),
        () => tuple(m, value, TRUE),
        () => tuple(m, constant(''), FALSE),
      );
    },
    '<escape>': escape,
    'any */to.Ptr */ptr.To */lo.ToPtr */aws.String */pointer.String */github.{Ptr,String}': returnsArgument(0),
    'strings.EqualFold': (m, call) => equals(m, arg(call, 0), arg(call, 1), call.at),
    'maps.Keys': viewOfArgument('keys'),
    'maps.Values': viewOfArgument('values'),
    'maps.Copy': assign,
    'encoding/json.{Marshal,MarshalIndent}': (_m, call) => ({ ...derive([arg(call, 0)], {}, ENCODED), call }),
    'encoding/json.Unmarshal */mapstructure*.{Decode,WeakDecode} {*yaml*,*/sonic,*json*}.Unmarshal */zog*.Parse *protocol.VerifyAndUnmarshal':
      (m, call) => decodeInto(m, arg(call, 0), arg(call, 1)),
    'encoding/json.NewDecoder().Decode': (m, call) =>
      decodeInto(
        m,
        unknown(
          taintsOf(call.receiver?.kind === 'opaque' && call.receiver.call ? arg(call.receiver.call, 0) : undefined),
        ),
        arg(call, 0),
      ),
    'reflect.ValueOf().Call': reflectCall,
    '*mcp-go/mcp.ParseString': (m, call) =>
      index(m, m.callMethod(arg(call, 0), 'GetArguments', positional(), call), arg(call, 1), call.at),
    '*/spf13/cast.{ToString,ToStringE,ToStringSlice,ToStringMap}': returnsArgument(0),
  },
};
