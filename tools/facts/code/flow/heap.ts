import type { Location } from '../../../model/location.ts';
import { assume, claimsSince, NO_CLAIMS } from './conditions.ts';
import { allowedOptions, anyOf, condensed, join } from './join.ts';
import type { Machine } from './machine.ts';
import { alternatives, constantOf, elementAt } from './read.ts';
import { derive, taintsOfAll } from './taint.ts';
import {
  ABSENT,
  type Aggregate,
  certain,
  constant,
  type Element,
  freshId,
  isNullish,
  type List,
  type Option,
  type Scope,
  textFrom,
  unknown,
  type Value,
} from './value.ts';

export const MOST_ELEMENTS = 1000;

export const newList = (m: Machine, elements: readonly Element[], at?: Location): List => ({
  kind: 'list',
  elements: m.state.cell(elements),
  at,
});

export const tuple = (m: Machine, ...values: Value[]): List => newList(m, certain(values));

/** An element that stands for any number of them. */
export const several = (value: Value): Element => ({ value, group: freshId() });

export function newAggregate(m: Machine, fields: Iterable<[string, Value]> = [], at?: Location): Aggregate {
  const cells: Aggregate['fields'] = new Map();
  for (const [name, value] of fields) cells.set(name, m.state.cell(value));
  return {
    kind: 'aggregate',
    fields: cells,
    loose: m.state.cell<Value>(ABSENT),
    looseKeys: m.state.cell<Value>(ABSENT),
    spreads: m.state.cell([]),
    type: undefined,
    base: undefined,
    at,
  };
}

export const record = (m: Machine, fields: Record<string, Value>): Aggregate => newAggregate(m, Object.entries(fields));

export const newScope = (m: Machine, parent: Scope): Scope => ({
  variables: new Map(),
  parent,
  born: m.state.time,
  file: parent.file,
  language: parent.language,
});

export function setField(m: Machine, owner: Value, name: string, value: Value): void {
  if (owner.kind === 'choice') {
    const owners = feasible(m, owner).filter((option) => !isNullish(option.value));
    for (const { value: item } of owners) {
      const former = 'fields' in item ? item.fields?.get(name)?.value : undefined;
      const mayStay = owners.length > 1 && former && former !== ABSENT;
      setField(m, item, name, mayStay ? anyOf([former, value]) : value);
    }
    return;
  }
  if (owner.kind !== 'aggregate' && owner.kind !== 'opaque' && owner.kind !== 'closure' && owner.kind !== 'class')
    return;
  const fields = (owner.fields ??= new Map());
  // Arguments, flags and settings are older than any branch, so a write in one leaves what they held on the others.
  const isGiven = owner.kind === 'opaque' && (owner.input !== undefined || /^<flags>$|\.settings$/.test(owner.api));
  if (isGiven && fields.get(name)?.born !== 0) fields.set(name, m.state.cell(m.member(owner, name, m.entry.at), 0));
  let cell = fields.get(name);
  if (!cell)
    fields.set(
      name,
      (cell = m.state.cell<Value>(ABSENT, owner.kind === 'aggregate' ? owner.loose.born : m.state.time)),
    );
  m.state.write(cell, value);
}

export function append(m: Machine, cell: List['elements'], elements: readonly Element[]): void {
  const all = condensed(cell.value.concat(elements));
  m.steps += all.length / 16;
  const overflow = all.slice(MOST_ELEMENTS).map(({ value }) => value);
  m.state.write(cell, overflow.length > 1 ? [...all.slice(0, MOST_ELEMENTS), several(derive(overflow))] : all);
}

const MOST_SPREADS = 6;

function addLoose(m: Machine, { loose, looseKeys }: Aggregate, key: Value, value: Value): void {
  const isFirst = loose.value === ABSENT;
  m.state.write(looseKeys, isFirst ? key : unknown(taintsOfAll([looseKeys.value, key])));
  m.state.write(loose, isFirst ? value : anyOf([loose.value, value]));
}

/** What an object holds under keys that are not known. */
export const looseValues = ({ loose }: Aggregate): Value[] =>
  alternatives(loose.value).filter((value) => value !== ABSENT);

/** Sets `owner[key]`. */
export function setEntry(m: Machine, owner: Value, key: Value, value: Value): void {
  const name = key.kind === 'const' ? key.value : undefined;
  for (const { value: target } of feasible(m, owner)) {
    if (target.kind === 'list') {
      const elements = target.elements.value;
      const replaces =
        typeof name === 'number' && elementAt(elements, name) === elements[name]?.value && name < elements.length;
      if (replaces)
        m.state.write(
          target.elements,
          elements.map((element, index) => (index === name ? { value } : element)),
        );
      else append(m, target.elements, [several(value)]);
    } else if (name !== undefined) {
      setField(m, target, String(name), value);
    } else if (target.kind === 'aggregate') {
      addLoose(m, target, key, value);
    }
  }
}

/** Copies one object's entries into another. */
export function spreadInto(m: Machine, target: Aggregate, source: Value): void {
  forEachOption(m, source, (option) => {
    if (option.kind === 'opaque') append(m, target.spreads, [{ value: option }]);
    if (option.kind !== 'aggregate') return;
    for (const [name, { value }] of option.fields) if (value !== ABSENT) setField(m, target, name, value);
    if (option.loose.value !== ABSENT) addLoose(m, target, option.looseKeys.value, option.loose.value);
    if (option.spreads.value.length > 0)
      append(
        m,
        target.spreads,
        option.spreads.value.filter((spread) => !target.spreads.value.includes(spread)).slice(0, MOST_SPREADS),
      );
  });
}

/** The options that the current path allows. */
export function feasible(m: Machine, value: Value): readonly Option[] {
  if (value.kind !== 'choice') return [{ value, when: NO_CLAIMS }];
  const allowed = allowedOptions(value, m.state.conditions);
  return allowed.length > 0 ? allowed : value.options;
}

/** Drops null and undefined where a value is about to be used, unless nothing else is left. */
export function present(m: Machine, value: Value): Value {
  if (value.kind !== 'choice') return value;
  const options = feasible(m, value).filter((option) => !isNullish(option.value));
  return options.length === 0 || options.length === value.options.length ? value : { kind: 'choice', options };
}

/** Applies an operation that writes nothing to each option. */
export function mapOptions(m: Machine, value: Value, operation: (option: Value) => Value): Value {
  if (value.kind !== 'choice') return operation(value);
  const { state } = m;
  const outer = state.conditions;
  const results = feasible(m, value).map(({ value: option, when }) => {
    m.steps++;
    state.conditions = assume(outer, when);
    const result = { value: operation(option), when: claimsSince(state.conditions, outer) };
    state.conditions = outer;
    state.alive = true;
    return result;
  });
  return join(results);
}

/** Follows one path for each option. */
export function forEachOption(m: Machine, value: Value, operation: (option: Value) => Value | undefined): Value {
  if (value.kind !== 'choice') return operation(value) ?? ABSENT;
  return m.state.branch(feasible(m, value), (option) => {
    m.state.assume(option.when);
    return operation(option.value);
  });
}

/** Strings joined, as a constant where they all are. */
export function concatenate(m: Machine, values: readonly Value[], at?: Location): Value {
  const parts: Value[] = [];
  for (const given of values) {
    const options = feasible(m, given);
    const value =
      options.length === 1 && options[0]?.value.kind === 'const'
        ? options[0].value
        : given.kind === 'choice'
          ? join(options)
          : given;
    const last = parts.at(-1);
    if (value.kind === 'const' && last?.kind === 'const')
      parts[parts.length - 1] = constant(`${last.value}${value.value}`.slice(0, LONGEST_TEXT));
    else if (value.kind === 'const') parts.push(constant(String(value.value)));
    else if (value.kind === 'list' || value.kind === 'aggregate') parts.push(derive([value]));
    else parts.push(value);
  }
  const kept = parts.filter((part) => part.kind !== 'const' || constantOf(part) !== '');
  return kept.length > 1 ? textFrom(kept, at) : (kept[0] ?? constant(''));
}

const LONGEST_TEXT = 200_000;
