import type { Location } from '../../../model/location.ts';
import type { Call, Expression, Target } from '../ir.ts';
import { defineClass, defineFunction } from './definitions.ts';
import {
  concatenate,
  feasible,
  mapOptions,
  newAggregate,
  newList,
  several,
  setEntry,
  setField,
  spreadInto,
} from './heap.ts';
import { iterate } from './iterate.ts';
import { anyOf, join } from './join.ts';
import type { Machine } from './machine.ts';
import { index, readCell } from './members.ts';
import { binary } from './operators.ts';
import { alternatives, constantOf, fieldsOf, stringOf } from './read.ts';
import { LEADING, POSITION } from './safety.ts';
import { derive, taintsOf } from './taint.ts';
import { branchOn, equals, negate, truthOf } from './tests.ts';
import { declared, lineage, typeValue } from './types.ts';
import {
  ABSENT,
  type Arguments,
  constant,
  type Element,
  isNullish,
  NULL,
  opaque,
  type Scope,
  UNDEFINED,
  unknown,
  type Value,
} from './value.ts';
import type { Cell } from './state.ts';

export function findVariable(scope: Scope | undefined, name: string): Cell<Value> | undefined {
  for (let current = scope; current; current = current.parent) {
    const cell = current.variables.get(name);
    if (cell) return cell;
  }
  return undefined;
}

export function rootOf(scope: Scope): Scope {
  return scope.parent ? rootOf(scope.parent) : scope;
}

const BUILT_IN = /^[a-z_]+$|Error$|Exception$/;

function lookUp(m: Machine, name: string, scope: Scope): Value {
  const cell = findVariable(scope, name);
  if (cell?.value.kind === 'native' && cell.value.isLazy) cell.value = cell.value.run({ positional: [] });
  if (cell) return cell.value === ABSENT ? unknown() : readCell(m, cell, name);
  const wildcard = rootOf(scope).wildcards?.at(-1);
  return wildcard && !BUILT_IN.test(name) ? m.member(wildcard, name, { file: scope.file, line: 0 }) : m.global(name);
}

function evaluateArguments(m: Machine, { args, line }: Call, scope: Scope): Arguments {
  const positional: Element[] = [];
  let named: Map<string, Value> | undefined;
  let moreNamed: Value | undefined;
  for (const { value: expression, name, spread } of args) {
    const value = m.evaluate(expression, scope);
    if (name) (named ??= new Map()).set(name, value);
    else if (spread === 'list') positional.push(...iterate(m, value, { file: scope.file, line }));
    else if (!spread) positional.push({ value });
    else {
      for (const [key, held] of fieldsOf(value)) (named ??= new Map()).set(key, held);
      const unknowns = alternatives(value).flatMap((option) =>
        option.kind === 'aggregate'
          ? option.spreads.value.map((item) => item.value)
          : option.kind === 'opaque'
            ? [option]
            : [],
      );
      if (unknowns.length > 0) moreNamed = anyOf(unknowns);
    }
  }
  return { positional, named, moreNamed };
}

function evaluateCall(m: Machine, node: Call, scope: Scope): Value {
  const { callee, isNew, awaited, unawaited, tagged } = node;
  const isMethod = callee.kind === 'member' && !isNew;
  const target = m.evaluate(isMethod ? callee.object : callee, scope);
  const args = evaluateArguments(m, node, scope);
  if (!m.state.alive) return UNDEFINED;
  const typeArgs = node.typeArgs?.map((type) => m.evaluate(type, scope));
  const site = { at: { file: scope.file, line: node.line }, isNew, awaited, unawaited, tagged, typeArgs };
  return isMethod ? m.callMethod(target, callee.name, args, site) : m.invoke(target, args, site);
}

function evaluateLogical(m: Machine, node: Expression & { kind: 'logical' }, scope: Scope): Value {
  const at = { file: scope.file, line: node.line };
  const left = m.evaluate(node.left, scope);
  const test = node.operator === '??' ? equals(m, left, NULL, at) : truthOf(m, left, at);
  const right = () => m.evaluate(node.right, scope);
  const keepsLeft = () => {
    const fits = (value: Value) =>
      value.kind !== 'const' ||
      (node.operator === '??' ? !isNullish(value) : Boolean(value.value) === (node.operator === 'or'));
    const options = feasible(m, left).filter(({ value }) => fits(value));
    return left.kind === 'choice' && options.length > 0 ? join(options) : left;
  };
  return (
    (node.operator === 'or' ? branchOn(m, test, keepsLeft, right) : branchOn(m, test, right, keepsLeft)) ?? UNDEFINED
  );
}

const DEFINITION_KEYS = ['inputSchema', 'input_schema', 'parameters', 'schema'];

function evaluateObject(m: Machine, node: Expression & { kind: 'object' }, scope: Scope): Value {
  const at = { file: scope.file, line: node.line };
  const type = typeValue(m, node.type, scope);
  const underlying = type?.kind === 'class' && type.node.members.length === 0 ? type.bases[0] : undefined;
  if (underlying?.kind === 'opaque' && underlying.api === 'list')
    return newList(
      m,
      node.entries.map(({ value }) => ({ value: m.evaluate(value, scope) })),
      at,
    );
  if (type?.kind === 'opaque' && /^(strings\.Builder|bytes\.Buffer)$/.test(type.api)) return newList(m, [], at);
  const object = newAggregate(m, [], at);
  if (type?.kind === 'class' && !underlying) object.type = type;
  for (const [position, entry] of node.entries.entries()) {
    const value = m.evaluate(entry.value, scope);
    if (entry.key) setEntry(m, object, m.evaluate(entry.key, scope), value);
    else if (type) setField(m, object, object.type?.node.members[position]?.name ?? String(position), value);
    else spreadInto(m, object, value);
  }
  if (type?.kind === 'opaque') object.base = m.noteLiteral(type, object, at);
  if (m.requestStart === 0) {
    if (object.type) object.type.instances.push(object);
    if (object.fields.has('name') && DEFINITION_KEYS.some((key) => object.fields.has(key))) m.definitions.push(object);
  }
  return object;
}

function evaluateSlice(m: Machine, node: Expression & { kind: 'slice' }, scope: Scope): Value {
  const [from, to] = [node.from, node.to].map((bound) => bound && m.evaluate(bound, scope));
  return slice(m, m.evaluate(node.object, scope), from, to);
}

export function slice(m: Machine, value: Value, from: Value | undefined, to: Value | undefined): Value {
  const [start, end] = [from ? constantOf(from) : 0, to ? constantOf(to) : Infinity];
  const isKnown = typeof start === 'number' && typeof end === 'number';
  return mapOptions(m, value, (option) => {
    if (option.kind === 'const')
      return isKnown && typeof option.value === 'string' ? constant(option.value.slice(start, end)) : unknown();
    if (option.kind === 'opaque' && /\.(argv|Args)$/.test(option.api)) return option;
    if (option.kind !== 'list') return derive([option], start === 0 ? {} : { loseSafe: LEADING, loseShape: POSITION });
    const elements = option.elements.value;
    const loose = elements.findIndex(({ group }) => group !== undefined);
    if (isKnown && loose === -1) return newList(m, elements.slice(start, end));
    if (isKnown && start >= 0 && end === Infinity) return newList(m, elements.slice(Math.min(start, loose)));
    return newList(
      m,
      elements.map((element) => (element.group ? element : several(element.value))),
    );
  });
}

function typeName(value: Value): Value {
  if (value.kind === 'const') return constant(value.value === null ? 'object' : typeof value.value);
  if (value.kind === 'text') return constant('string');
  if (value.kind === 'opaque') return opaque('<typeof>', [], { operands: [value], truthy: true });
  return constant(
    value.kind === 'closure' || value.kind === 'class' || value.kind === 'native' ? 'function' : 'object',
  );
}

/** `list[str]`, `Annotated[int, Field()]` and `Base[T]` name types. */
function subscriptedType(m: Machine, base: Value, key: Value, at: Location): Value | undefined {
  if (m.language === 'go') return base.kind === 'closure' || base.kind === 'class' ? base : undefined;
  if (m.language !== 'python') return undefined;
  if (base.kind === 'class')
    return lineage(base).some(({ bases }) =>
      bases.some((item) => item.kind === 'opaque' && item.api.startsWith('enum.')),
    )
      ? undefined
      : base;
  if (
    base.kind !== 'opaque' ||
    base.call ||
    !/^(list|dict|set|frozenset|tuple|type)$|\.[A-Z][A-Z\d_]*[a-z]\w*$/.test(base.api) ||
    base.api.startsWith('?')
  )
    return undefined;
  const typeArgs = key.kind === 'list' ? iterate(m, key, at).map(({ value }) => value) : [key];
  return opaque(base.api, [], { typeArgs, truthy: true });
}

export function evaluate(m: Machine, node: Expression, scope: Scope): Value {
  if (node.kind === 'name') return lookUp(m, node.name, scope);
  if (node.kind === 'literal') return constant(node.value);
  if (node.kind === 'call') return evaluateCall(m, node, scope);
  const at = { file: scope.file, line: 'line' in node ? node.line : 0 };
  switch (node.kind) {
    case 'member': {
      const owner = m.evaluate(node.object, scope);
      return node.optional && isNullish(owner) ? UNDEFINED : m.member(owner, node.name, at);
    }
    case 'regex':
      return { kind: 'pattern', source: node.pattern, flags: node.flags };
    case 'index': {
      const [object, key] = [m.evaluate(node.object, scope), m.evaluate(node.key, scope)];
      return subscriptedType(m, object, key, at) ?? index(m, object, key, at);
    }
    case 'slice':
      return evaluateSlice(m, node, scope);
    case 'concat':
      return concatenate(
        m,
        node.parts.map((part) => m.evaluate(part, scope)),
        at,
      );
    case 'binary':
      return binary(m, node.operator, m.evaluate(node.left, scope), m.evaluate(node.right, scope), at);
    case 'logical':
      return evaluateLogical(m, node, scope);
    case 'not':
      return negate(
        m,
        truthOf(m, m.evaluate(node.operand, scope), {
          file: scope.file,
          line: 'line' in node.operand ? node.operand.line : 0,
        }),
      );
    case 'typeof':
      return mapOptions(m, m.evaluate(node.operand, scope), typeName);
    case 'conditional': {
      const test = truthOf(m, m.evaluate(node.test, scope), at);
      return (
        branchOn(
          m,
          test,
          () => m.evaluate(node.whenTrue, scope),
          () => m.evaluate(node.whenFalse, scope),
        ) ?? UNDEFINED
      );
    }
    case 'list': {
      const elements = node.items.flatMap(({ value, spread }) =>
        spread ? iterate(m, m.evaluate(value, scope), at) : [{ value: m.evaluate(value, scope) }],
      );
      return newList(m, elements, at);
    }
    case 'object':
      return evaluateObject(m, node, scope);
    case 'function':
      return defineFunction(m, node, scope);
    case 'class':
      return defineClass(m, node, scope);
    case 'assign': {
      const value = m.evaluate(node.value, scope);
      if (m.state.alive) m.bind(node.target, value, scope, false);
      return value;
    }
    case 'import':
      return m.importModule(node.specifier, scope, node.line);
    case 'sequence':
      return node.items.map((item) => m.evaluate(item, scope)).at(-1) ?? UNDEFINED;
    case 'cast':
      return declared(m, m.evaluate(node.operand, scope), typeValue(m, node.type, scope));
    case 'generic': {
      const base = node.base.kind === 'name' ? node.base.name : '?';
      return opaque(base, [], { typeArgs: node.args.map((argument) => m.evaluate(argument, scope)) });
    }
    case 'opaque':
      return unknown(node.operands.flatMap((operand) => taintsOf(m.evaluate(operand, scope))));
  }
}

/** A bundled SDK builds these with a bundled zod, which hides the method that each stands for. */
const BUNDLED_REQUEST =
  /^(CallTool|ListTools|ListPrompts|GetPrompt|ListResources|ListResourceTemplates|ReadResource)RequestSchema\d*$/;

function bindName(m: Machine, name: string, given: Value, scope: Scope, declares: boolean): void {
  if (name === '_') return;
  const value =
    name.length > 20 && given.kind !== 'const' && BUNDLED_REQUEST.test(name)
      ? m.global(`@modelcontextprotocol/sdk.${name}`)
      : given;
  // Go's file scope holds only its imports; what a file declares belongs to the package.
  const home = declares
    ? (scope.declaresIn ?? scope)
    : m.language === 'python' && !findVariable(scope, name)
      ? scope
      : rootOf(scope);
  const cell = declares ? home.variables.get(name) : findVariable(scope, name);
  if (cell) return m.state.write(cell, value);
  const fresh = m.state.cell<Value>(home.born === m.state.time ? value : ABSENT, home.born);
  home.variables.set(name, fresh);
  // A Python variable that one branch sets must be joined with the other branch's.
  if (m.language === 'python') m.state.write(fresh, value);
  else fresh.value = value;
}

/** Stores a value in a variable, a field or a pattern. */
export function bind(m: Machine, target: Target, value: Value, scope: Scope, declares: boolean): void {
  if (target.kind === 'name') return bindName(m, target.name, value, scope, declares);
  const at = { file: scope.file, line: 'line' in target ? target.line : 0 };
  switch (target.kind) {
    case 'member':
    case 'index': {
      const owner = m.evaluate(target.object, scope);
      const key = target.kind === 'member' ? constant(target.name) : m.evaluate(target.key, scope);
      m.noteAssignment(owner, stringOf(key) ?? '', value, at);
      return setEntry(m, owner, key, value);
    }
    case 'withDefault': {
      const mayBeMissing = feasible(m, value).some(
        (option) => option.value.kind === 'const' && option.value.value === undefined,
      );
      const fallback = mayBeMissing ? m.evaluate(target.fallback, scope) : value;
      const filled = mapOptions(m, value, (option) =>
        option.kind === 'const' && option.value === undefined ? fallback : option,
      );
      return bind(m, target.target, filled, scope, declares);
    }
    case 'listPattern':
      for (const [position, item] of target.items.entries())
        if (item) bind(m, item, unpacked(m, value, position, at), scope, declares);
      return (
        target.rest && bind(m, target.rest, slice(m, value, constant(target.items.length), undefined), scope, declares)
      );
    case 'objectPattern': {
      const keys = target.entries.map(({ key }) => m.evaluate(key, scope));
      for (const [position, entry] of target.entries.entries()) {
        const name = stringOf(keys[position]);
        bind(m, entry.target, name === undefined ? derive([value]) : m.member(value, name, at), scope, declares);
      }
      if (!target.rest) return;
      const rest = newAggregate(m);
      spreadInto(m, rest, value);
      for (const key of keys) rest.fields.delete(stringOf(key) ?? '');
      return bind(m, target.rest, rest, scope, declares);
    }
  }
}

/** A Go library function's first result is the call's value; the others, such as its error, are unknown. */
function unpacked(m: Machine, value: Value, position: number, at: Location): Value {
  if (m.language !== 'go') return index(m, value, constant(position), at);
  return mapOptions(m, value, (option) => {
    if (option.kind === 'list' && option.elements.value.length > 1) return index(m, option, constant(position), at);
    if (position === 0) return option;
    return opaque(
      '<result>',
      option.kind === 'opaque' && option.call ? [{ origin: 'error', name: option.call.api, safe: 0, shape: 0 }] : [],
      { operands: [option] },
    );
  });
}
