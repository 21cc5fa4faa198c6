import { construct } from './construct.ts';
import { forEachOption, newAggregate, present } from './heap.ts';
import { iterate } from './iterate.ts';
import { anyOf } from './join.ts';
import type { CallSite, Machine } from './machine.ts';
import { bound, classField, extendApi } from './members.ts';
import { allArguments, argument } from './read.ts';
import { runFunction } from './run-function.ts';
import { argumentTaints, derive, taintsOf } from './taint.ts';
import { implementations } from './types.ts';
import {
  ABSENT,
  type Arguments,
  type Class,
  type Closure,
  isNullish,
  opaque,
  type Opaque,
  UNDEFINED,
  unknown,
  type Value,
} from './value.ts';

function invokeOption(m: Machine, callee: Value, args: Arguments, site: CallSite): Value {
  switch (callee.kind) {
    case 'closure': {
      if (!site.isNew) return runFunction(m, callee, m.withDecoratorArguments(callee, args), site);
      const self = { ...newAggregate(m, [], site.at), open: true };
      const result = runFunction(m, { ...callee, self }, args, site);
      return isNullish(result) ? self : result;
    }
    case 'class':
      return construct(m, callee, args, site);
    case 'native':
      return callee.run(args);
    case 'opaque':
      return m.callLibrary(callee, args, site);
    case 'aggregate':
      if (callee.type && classField(callee.type, '__call__')) return callMethod(m, callee, '__call__', args, site);
      return m.callLibrary(callee.base ?? unknown(), args, site);
    default:
      return derive(allArguments(args));
  }
}

export const invoke = (m: Machine, callee: Value, args: Arguments, site: CallSite): Value =>
  forEachOption(m, present(m, callee), (option) => invokeOption(m, option, args, site));

function functionMethod(
  m: Machine,
  target: Closure | Opaque,
  name: string,
  args: Arguments,
  site: CallSite,
): Value | undefined {
  const self = argument(args, 0);
  const callee = target.kind === 'closure' && self && !isNullish(self) ? { ...target, self } : target;
  const rest = args.positional.slice(1);
  if (name === 'call') return m.invoke(callee, { positional: rest }, site);
  if (name === 'apply')
    return m.invoke(callee, { positional: iterate(m, argument(args, 1) ?? UNDEFINED, site.at) }, site);
  if (name !== 'bind') return undefined;
  return rest.length === 0
    ? callee
    : { kind: 'native', run: (later) => m.invoke(callee, { positional: [...rest, ...later.positional] }, site) };
}

/** Names that so many libraries use that a project's method of the same name proves nothing. */
const COMMON_METHOD =
  /^(get|set|has|add|put|post|delete|remove|update|close|open|read|write|send|start|stop|run|call|apply|log|info|debug|warn|warning|error|parse|format|find|search|match|test|join|keys|values|items|then|catch|on|emit|push|pop|append|list|create|connect|Error|String|Close|Get|Set|Write|Read|Do|Run|to[A-Z_]\w*|__\w+__|constructor)$/;
const MOST_CANDIDATES = 4;

/** The project's methods that a call on an unknown object may mean: by its declared class, or else by name. */
function candidates(m: Machine, receiver: Opaque, name: string, args: Arguments): Class[] {
  if (receiver.type)
    return implementations(m, receiver.type).filter(
      (type) =>
        classField(type, name)?.kind === 'closure' &&
        (type === receiver.type || type.fields.has(name) || receiver.type?.node.isInterface),
    );
  const isGuess = receiver.api.startsWith('?') || /context|state/i.test(receiver.api);
  if (!isGuess || COMMON_METHOD.test(name) || argumentTaints(receiver).length > 0) return [];
  if (m.requestStart === 0 || !allArguments(args).some((value) => argumentTaints(value).length > 0)) return [];
  const owners = m.classes.filter(({ fields }) => fields.get(name)?.value.kind === 'closure');
  return owners.length <= MOST_CANDIDATES ? owners : [];
}

/** A function, slice or string does not remember its Go type, so any such type's method of this name may be meant. */
function methodsOfNamedTypes(m: Machine, self: Value, name: string): Value[] {
  if (!/^(closure|list|text|const)$/.test(self.kind) || isNullish(self)) return [];
  const methods = m.classes.flatMap(({ node, fields }) => {
    const method = node.members.length === 0 && node.bases.length > 0 ? fields.get(name)?.value : undefined;
    return method?.kind === 'closure' ? [{ ...method, self }] : [];
  });
  return methods.slice(0, MOST_CANDIDATES);
}

function callOnOption(m: Machine, receiver: Value, name: string, args: Arguments, site: CallSite): Value {
  const own =
    'fields' in receiver &&
    !(
      receiver.kind === 'aggregate' &&
      (receiver.isMap ||
        (m.language !== 'javascript' && !receiver.type && !receiver.base && receiver.module === undefined))
    )
      ? receiver.fields?.get(name)?.value
      : undefined;
  const isOwn =
    (own && own !== ABSENT && (receiver.kind !== 'opaque' || own.kind !== 'opaque' || own.owner !== receiver)) ||
    (receiver.kind === 'aggregate' && receiver.module !== undefined);
  const type = receiver.kind === 'class' ? receiver : receiver.kind === 'aggregate' ? receiver.type : undefined;
  if (isOwn || (type && classField(type, name)) || receiver.kind === 'native')
    return m.invoke(m.member(receiver, name, site.at), args, site);
  if (receiver.kind === 'opaque') {
    const methods = candidates(m, receiver, name, args)
      .slice(0, MOST_CANDIDATES * 2)
      .map((owner) =>
        bound(
          m,
          classField(owner, name) ?? UNDEFINED,
          (receiver.taints.length === 0 && owner.instances[0]) || { ...receiver, type: owner, fields: undefined },
          site.at,
        ),
      );
    if (methods.length > 0) return m.invoke(anyOf(methods), args, site);
  }
  const isFunction =
    m.language === 'javascript' &&
    (receiver.kind === 'closure' ||
      (receiver.kind === 'opaque' && !receiver.call && receiver.owner && !receiver.api.startsWith('?')));
  const result =
    (isFunction ? functionMethod(m, receiver, name, args, site) : undefined) ??
    m.callBuiltIn(receiver, name, args, site);
  if (result) return result;
  const named = m.language === 'go' ? methodsOfNamedTypes(m, receiver, name) : [];
  if (named.length > 0) return m.invoke(anyOf(named), args, site);
  const method =
    receiver.kind === 'opaque' && receiver.input !== undefined ? undefined : m.member(receiver, name, site.at);
  if (method && method.kind !== 'opaque' && !isNullish(method)) return m.invoke(method, args, site);
  const api = method?.kind === 'opaque' && method.api !== '?' ? method.api : extendApi('?', `.${name}`);
  return m.callLibrary(
    opaque(api, receiver.kind === 'aggregate' && receiver.type ? [] : taintsOf(receiver), { owner: receiver, name }),
    args,
    site,
  );
}

export const callMethod = (m: Machine, receiver: Value, name: string, args: Arguments, site: CallSite): Value =>
  forEachOption(m, present(m, receiver), (option) => callOnOption(m, option, name, args, site));
