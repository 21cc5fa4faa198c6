import type { Location } from '../../../model/location.ts';
import type { CallSite, Machine } from '../flow/machine.ts';
import { contains } from '../flow/membership.ts';
import { allArguments, argument, stringOf } from '../flow/read.ts';
import { Safe } from '../flow/safety.ts';
import { argumentTaints, derive } from '../flow/taint.ts';
import { PATH_OBJECT } from '../flow/texts.ts';
import {
  type Arguments,
  constant,
  isNullish,
  opaque,
  type Opaque,
  positional,
  UNDEFINED,
  type Value,
} from '../flow/value.ts';
import { zodSchema } from '../schemas/zod.ts';
import { ARRAY_METHODS, ITERATION_METHODS, LIST_METHODS } from './lists.ts';
import { isCallable } from './model.ts';
import { TABLE_METHODS } from './objects.ts';
import { PATH_METHODS, pathMember, SEPARATORS } from './paths.ts';
import { PATTERN_METHODS } from './patterns.ts';
import { PUBLISHABLE_PREFIX } from './publishable.ts';
import { ENVIRONMENT, settingMember } from './settings.ts';
import { STRING_METHODS } from './strings.ts';
import { URL_OBJECT, urlMember } from './urls.ts';

/** Plain data, such as a string or a parsed body, as opposed to a library's object with methods of its own. */
const isData = (value: Opaque): boolean =>
  value.spelling !== undefined ||
  value.api === '<setting>' ||
  (value.taints.length > 0 && (/^[?<]/.test(value.api) || value.taints.some(({ origin }) => origin === 'response')));

/** `await` is not kept, so a promise is its value. */
function promiseMethod(m: Machine, receiver: Value, name: string, args: Arguments, at: Location): Value | undefined {
  const callback = argument(args, 0) ?? UNDEFINED;
  if (name === 'then' && isCallable(callback)) return m.invoke(callback, positional(receiver), { at });
  if (name !== 'catch' && name !== 'finally') return undefined;
  if (receiver.kind === 'opaque' && !isCallable(callback)) return undefined;
  const outer = m.region;
  const lines = callback.kind === 'closure' ? callback.node : { line: at.line, endLine: at.line };
  m.region = {
    kind: name,
    file: callback.kind === 'closure' ? callback.scope.file : at.file,
    line: lines.line,
    endLine: lines.endLine,
    outer,
  };
  m.callBack(
    callback,
    positional(opaque('<error>', [{ origin: 'error', name: '', safe: 0, shape: 0 }], { truthy: true })),
    at,
  );
  m.region = outer;
  return receiver;
}

function opaqueMethod(m: Machine, receiver: Opaque, name: string, args: Arguments, at: Location): Value | undefined {
  const first = argument(args, 0);
  if (isCallable(first) || (name === 'filter' && first?.kind === 'opaque' && first.api === 'Boolean')) {
    return m.language === 'javascript' &&
      (receiver.call || isData(receiver) || receiver.api.startsWith('?') || receiver.owner)
      ? ITERATION_METHODS.get(name)?.(m, receiver, args, at)
      : undefined;
  }
  if (name === 'slice' && receiver.api === 'process.argv') return receiver;
  if (receiver.api === URL_OBJECT) {
    const part = /^(toString|geturl|String|toJSON|_replace)$/.test(name) ? receiver : urlMember(receiver, name);
    if (part) return part;
  }
  const isPath = m.language === 'python' && (receiver.api === PATH_OBJECT || argumentTaints(receiver).length > 0);
  const result = isPath ? PATH_METHODS.get(name)?.(m, receiver, args, at) : undefined;
  const isKey = name.toLowerCase() === 'startswith' && PUBLISHABLE_PREFIX.test(stringOf(first) ?? '');
  if (result || !(isData(receiver) || isKey) || receiver.api === PATH_OBJECT) return result;
  if (name === 'toString' && first?.kind === 'const' && /^(base64|hex)/.test(String(first.value)))
    return derive([receiver], { safe: Safe.all });
  const isTable = receiver.spelling === undefined && name !== 'set' && name !== 'delete';
  return (
    STRING_METHODS.get(name)?.(m, receiver, args, at) ??
    ARRAY_METHODS.get(name)?.(m, receiver, args, at) ??
    (isTable ? TABLE_METHODS.get(name)?.(m, receiver, args, at) : undefined)
  );
}

export function callBuiltIn(
  m: Machine,
  receiver: Value,
  name: string,
  args: Arguments,
  { at }: CallSite,
): Value | undefined {
  const first = argument(args, 0);
  if (m.language === 'javascript') {
    const settled = promiseMethod(m, receiver, name, args, at);
    if (settled) return settled;
    if (first && /^(includes|has|hasOwnProperty)$/.test(name)) return contains(m, receiver, first, at);
  }
  switch (receiver.kind) {
    case 'const':
    case 'text':
      return receiver.kind === 'text' || typeof receiver.value === 'string' || name === 'toString'
        ? STRING_METHODS.get(name)?.(m, receiver, args, at)
        : undefined;
    case 'list':
      return (LIST_METHODS.get(name) ?? ITERATION_METHODS.get(name) ?? ARRAY_METHODS.get(name))?.(
        m,
        receiver,
        args,
        at,
      );
    case 'aggregate':
      return receiver.isMap || (m.language === 'python' && !receiver.type)
        ? TABLE_METHODS.get(name)?.(m, receiver, args, at)
        : undefined;
    case 'pattern':
      return Object.hasOwn(PATTERN_METHODS, name)
        ? PATTERN_METHODS[name]?.(m, receiver, args, at)
        : derive(allArguments(args));
    case 'opaque':
      return opaqueMethod(m, receiver, name, args, at);
    default:
      return undefined;
  }
}

/** Members that are the same library by another name. */
const ALIASES = /^(fs\.promises|fs\.default|(globalThis|global|window)\..*|zod\.z|zod\.default)$/;

export function libraryMember(m: Machine, owner: Opaque, name: string, at: Location): Value | undefined {
  if (owner.api === URL_OBJECT) return urlMember(owner, name);
  if (owner.api === PATH_OBJECT) return pathMember(m, owner, name);
  if (name === 'lifespan_context' && m.lifespan && !isNullish(m.lifespan)) return m.lifespan;
  if (owner.api.startsWith('?')) return undefined;
  // The SDK's Python types keep their keywords as attributes.
  const keyword =
    m.language === 'python' && /^mcp\.(types\.)?Tool\(\)$/.test(owner.api)
      ? owner.call?.args.named?.get(name)
      : undefined;
  if (keyword) return keyword;
  const literal = name === 'value' && owner.api.startsWith('zod.') ? zodSchema(owner).json.const : undefined;
  if (typeof literal === 'string') return constant(literal);
  const api = `${owner.api}.${name}`;
  if (SEPARATORS.test(api)) return constant('/');
  if (ENVIRONMENT.test(api))
    return opaque(api, [{ origin: 'environment', name: api, safe: 0, shape: 0 }], { truthy: true });
  if (api === 'typing.TYPE_CHECKING') return constant(true);
  if (/^string\.(ascii_\w+|(hex)?digits)$/.test(api)) return constant('aZ0');
  if (m.language === 'javascript' && !owner.call && (name === 'default' || ALIASES.test(api)))
    return /^(globalThis|global|window)$/.test(owner.api) ? m.global(name) : owner;
  return settingMember(m, owner, name, at);
}
