// Questions about values that need no execution. Rules use these on recorded calls.
import { HOLE } from '../../surface/surface.ts';
import type { Constant } from '../ir.ts';
import { claimsSince, type Conditions, needsSetting, settingsNeeded } from './conditions.ts';
import { allowedOptions, anyOf, optionsOf } from './join.ts';
import {
  ABSENT,
  type Arguments,
  type Element,
  type Frame,
  isNullish,
  type Opaque,
  type Site,
  type Value,
} from './value.ts';

/** The values that this may be, on a path with these conditions. */
export const alternatives = (value: Value | undefined, conditions?: Conditions): Value[] =>
  value?.kind === 'choice' ? allowedOptions(value, conditions).map((option) => option.value) : value ? [value] : [];

/** The one constant that this is, leaving aside null and undefined. */
export function constantOf(value: Value | undefined): Constant {
  if (value?.kind !== 'choice') return value?.kind === 'const' ? value.value : undefined;
  const [first, second] = alternatives(value).filter((option) => !isNullish(option));
  return first?.kind === 'const' && !second ? first.value : undefined;
}

export function stringOf(value: Value | undefined): string | undefined {
  const known = constantOf(value);
  return typeof known === 'string' ? known : undefined;
}

/** What this may be when the user gives no setting beyond those that the path needs. */
export function defaultsOf(value: Value | undefined, conditions?: Conditions): Value[] {
  if (!value) return [];
  if (value.kind !== 'choice') return [value];
  const feasible = allowedOptions(value, conditions);
  if (!feasible.some(({ when }) => when.some(needsSetting))) return feasible.map((option) => option.value);
  const given = new Set(settingsNeeded(claimsSince(conditions)));
  const extra = feasible.map(({ when }) => new Set(settingsNeeded(when).filter((name) => !given.has(name))).size);
  const least = Math.min(...extra);
  return feasible.filter((_option, index) => extra[index] === least).map((option) => option.value);
}

const LONGEST_SKETCH = 20_000;

/** The text that this is, with HOLE for what is not known. Of several it takes the longest default. */
export function sketch(value: Value | undefined): string {
  switch (value?.kind) {
    case 'const':
      return isNullish(value) ? '' : String(value.value);
    case 'choice': {
      const present = value.options.filter((option) => !isNullish(option.value));
      const texts = defaultsOf({ kind: 'choice', options: present }).map(sketch);
      return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');
    }
    case 'text':
      return (value.sketch ??= value.parts.map(sketch).join('').slice(0, LONGEST_SKETCH));
    case 'opaque':
      return value.spelling ? sketch(value.spelling) : HOLE;
    default:
      return value ? HOLE : '';
  }
}

/** Every text that this may be, with HOLE for what is not known. `pick` narrows each choice. */
export function spellings(
  value: Value | undefined,
  pick: (value: Value) => Value[] = alternatives,
  most = 64,
): string[] {
  const known = new Map<Value, string[]>();
  const spell = (item: Value): string[] => {
    if (item.kind === 'opaque' && item.spelling) return spell(item.spelling);
    if (item.kind !== 'choice' && item.kind !== 'text') return [sketch(item)];
    const texts =
      known.get(item) ??
      (item.kind === 'choice'
        ? pick(item).flatMap(spell)
        : item.parts
            .map(spell)
            .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, most), ['']));
    known.set(item, [...new Set(texts)].slice(0, most));
    return known.get(item) ?? [];
  };
  return value ? spell(value) : [];
}

/** A field of an object, dict or struct; undefined when no path sets it. */
export function field(value: Value | undefined, name: string): Value | undefined {
  if (value?.kind === 'choice') {
    const found = value.options.flatMap(({ value: option, when }) => {
      const inner = field(option, name);
      return inner ? optionsOf(inner).map((item) => ({ value: item.value, when: [...item.when, ...when] })) : [];
    });
    return found.length > 0 ? { kind: 'choice', options: found } : undefined;
  }
  const held = value && 'fields' in value ? value.fields?.get(name)?.value : undefined;
  return held === ABSENT ? undefined : held;
}

/** The first of these fields that is set. */
export function anyField(value: Value | undefined, ...names: string[]): Value | undefined {
  let found: Value | undefined;
  for (const name of names) found ??= field(value, name);
  return found;
}

export function fieldsOf(value: Value | undefined): [string, Value][] {
  if (value?.kind === 'aggregate') {
    const fields: [string, Value][] = [];
    for (const [name, cell] of value.fields) if (cell.value !== ABSENT) fields.push([name, cell.value]);
    return fields;
  }
  if (value?.kind !== 'choice') return [];
  const names = alternatives(value).flatMap((option) => (option.kind === 'aggregate' ? [...option.fields.keys()] : []));
  return [...new Set(names)].flatMap((name): [string, Value][] => {
    const held = field(value, name);
    return held ? [[name, held]] : [];
  });
}

export const elementsOf = (value: Value | undefined): Value[] =>
  alternatives(value).flatMap((option) =>
    option.kind === 'list' ? option.elements.value.map((element) => element.value) : [],
  );

/** The element at a position. Behind one that may be absent, it may be any later one. */
export function elementAt(elements: readonly Element[], position: number): Value | undefined {
  const loose = elements.findIndex(({ group }) => group !== undefined);
  if (loose === -1 || position < loose) return elements[position]?.value;
  const sure = elements.slice(loose).findIndex(({ group }) => group === undefined);
  const last = sure === -1 || position > loose ? elements.length : loose + sure + 1;
  return anyOf(elements.slice(loose, last).map(({ value }) => value));
}

/** An argument by position, or else by keyword. A position of -1 means keywords only. */
export function argument({ positional, named }: Arguments, position: number, ...keywords: string[]): Value | undefined {
  const keyword = named && keywords.find((name) => named.has(name));
  if (keyword) return named?.get(keyword);
  return position < 0 ? undefined : elementAt(positional, position);
}

/** A keyword argument, or a field of any options object among the arguments. */
export function option(args: Arguments, ...names: string[]): Value | undefined {
  let found = argument(args, -1, ...names);
  for (const { value } of args.positional) found ??= anyField(value, ...names);
  return found;
}

export function allArguments({ positional, named, moreNamed }: Arguments): Value[] {
  const values: Value[] = [];
  for (const { value } of positional) values.push(value);
  if (named) for (const value of named.values()) values.push(value);
  if (moreNamed) values.push(moreNamed);
  return values;
}

/** The values that this one holds or was made from. */
export function partsOf(value: Value): Value[] {
  switch (value.kind) {
    case 'text':
      return value.parts;
    case 'choice':
      return value.options.map((item) => item.value);
    case 'list':
      return value.elements.value.map((element) => element.value);
    case 'aggregate': {
      if (value.module !== undefined) return [];
      const held: Value[] = [];
      const add = (item: { value: Value }) => item.value !== ABSENT && held.push(item.value);
      value.fields.forEach(add);
      add(value.loose);
      add(value.looseKeys);
      value.spreads.value.forEach(add);
      if (value.base) held.push(value.base);
      return held;
    }
    case 'opaque': {
      const { owner, operands, call } = value;
      const parts = owner ? [owner] : [];
      if (operands) for (const operand of operands) parts.push(operand);
      if (call) parts.push(call.callee, ...allArguments(call.args));
      return parts;
    }
    default:
      return [];
  }
}

/** The call stack, innermost first. */
export function framesOf(site: Site): Frame[] {
  const frames: Frame[] = [];
  for (let { frame } = site; frame; frame = frame.caller) frames.push(frame);
  return frames;
}

const MOST_VISITS = 2000;

/** Everything that a value holds or was made from, nearest first, and the value itself. */
export function ancestry(value: Value | undefined): Value[] {
  const seen = new Set(value ? [value] : []);
  for (const item of seen) {
    if (seen.size > MOST_VISITS) break;
    for (const part of partsOf(item)) seen.add(part);
  }
  return [...seen];
}

/** The library values in a value's ancestry whose api matches. */
export const madeFrom = (value: Value | undefined, api: RegExp): Opaque[] =>
  ancestry(value).filter((item): item is Opaque => item.kind === 'opaque' && api.test(item.api));
