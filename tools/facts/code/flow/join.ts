import { meter } from './meter.ts';
import { groupBy } from '../../../model/collections.ts';
import {
  claim,
  type Claim,
  type Conditions,
  contradicts,
  inBoth,
  isFeasible,
  isGuard,
  NO_CLAIMS,
  spelling,
} from './conditions.ts';
import { ABSENT, type Element, freshId, type Option, textFrom, UNDEFINED, type Value } from './value.ts';

const MOST_CLAIMS = 24;
const MOST_OPTIONS = 400;
const MOST_TEXT_OPTIONS = 24;

/** Claims about anonymous values are dropped first: guards and settings decide findings. */
function combined(inner: readonly Claim[], outer: readonly Claim[]): readonly Claim[] {
  if (inner.length === 0) return outer;
  if (outer.length === 0) return inner;
  const claims = inner.concat(outer.filter((item) => !inner.includes(item)));
  if (claims.length <= MOST_CLAIMS) return claims;
  return claims.filter(({ subject }, index) => typeof subject === 'string' || index < MOST_CLAIMS / 2);
}

const identity = (value: Value): unknown =>
  value.kind === 'const' && value !== ABSENT && !Number.isNaN(value.value) ? value.value : value;

const NAMING_FIELDS = ['name', 'Name', 'Tool', 'schema', 'definition', 'tool', 'handler', 'execute'];

/** An object that may define a tool. */
export function isDefinition(value: Value): boolean {
  return (
    value.kind === 'aggregate' &&
    NAMING_FIELDS.some((name) => (value.fields.get(name)?.value.kind ?? 'opaque') !== 'opaque')
  );
}

/** Values of one origin are much alike: those of which nothing is known, and those made at one place. */
function originOf(value: Value): unknown {
  if (value.kind === 'opaque') {
    if (value.spelling || value.type || /Tool/.test(value.call?.name ?? '')) return value;
    return value.api + value.taints.map(({ name, safe, shape }) => `${name}:${safe}:${shape}`).join();
  }
  return value.kind === 'aggregate' && value.at && !isDefinition(value) ? `${value.at.file}:${value.at.line}` : value;
}

/** In a long choice, the first and last of each origin stand for the rest. */
function fewer(options: Option[]): Option[] {
  if (options.length <= 4) return options;
  const groups = groupBy(options, ({ value }) => originOf(value));
  if (groups.size === options.length) return options.slice(0, MOST_OPTIONS);
  const kept = [...groups.values()].flatMap((group) => {
    if (group.length <= 2) return group;
    const when = common(group.map((option) => option.when));
    const ends = group[0].value.kind === 'opaque' ? [group[0]] : [group[0], ...group.slice(-1)];
    return ends.map(({ value }) => ({ value: value.kind === 'opaque' ? { ...value, id: freshId() } : value, when }));
  });
  return kept.slice(0, MOST_OPTIONS);
}

/** Slices that grew on different paths are one slice with optional elements, or each `append` would double the choice. */
function oneSlice(options: Option[]): Option[] {
  const grown = options.find(({ value }) => value.kind === 'list' && value.appended)?.value;
  if (grown?.kind !== 'list') return options;
  const slices = options.flatMap(({ value, when }) =>
    value.kind === 'list' ? [{ value: value.elements.value, when }] : [],
  );
  if (slices.length < 2) return options;
  const value = { ...grown, elements: { ...grown.elements, value: joinElements(slices) } };
  return [
    ...options.filter((option) => option.value.kind !== 'list'),
    { value, when: common(slices.map(({ when }) => when)) },
  ];
}

const common = (paths: (readonly Claim[])[]): readonly Claim[] =>
  paths.reduce((claims, other) => inBoth(claims, other));

/** The value that is any one of these. */
export function join(options: readonly Option[]): Value {
  if (options.length === 0) return UNDEFINED;
  const merged: Option[] = [];
  const keys: unknown[] = [];
  const add = (value: Value, when: readonly Claim[]) => {
    const key = identity(value);
    const place = keys.indexOf(key);
    const twin = place === -1 ? undefined : merged[place];
    if (twin) merged[place] = { value, when: twin.when === when ? when : inBoth(twin.when, when) };
    else {
      keys.push(key);
      merged.push({ value, when });
    }
  };
  options.forEach(({ value, when }) => {
    if (value.kind === 'choice') value.options.forEach((option) => add(option.value, combined(option.when, when)));
    else add(value, when);
  });
  meter.work += merged.length / 4;
  const distinct = fewer(oneSlice(merged));
  const first = distinct[0];
  if (!first) return UNDEFINED;
  if (distinct.length === 1) return guarded(first.value, first.when);
  const choice: Value = { kind: 'choice', options: distinct };
  if (distinct.length <= MOST_TEXT_OPTIONS) return choice;
  // Every operation on a choice is done once for each option, so a long one is wrapped and treated as one text.
  const isText = ({ value }: Option) =>
    value.kind === 'text' || value.kind === 'const' || (value.kind === 'opaque' && value.api === '?');
  const isLong = distinct.every(isText) && distinct.some(({ value }) => value.kind !== 'const');
  return isLong ? textFrom([choice]) : choice;
}

/** A lone value remembers the guards that it passed, and nothing else. */
function guarded(value: Value, when: readonly Claim[]): Value {
  const guards = value.kind === 'const' ? [] : when.filter(({ safe }) => safe);
  return guards.length > 0 ? { kind: 'choice', options: [{ value, when: guards }] } : value;
}

/** A flag that several paths set keeps no claim of theirs. It gets one of its own, so that two tests of it agree. */
export function toldApart(flag: Value): Value {
  if (flag.kind !== 'choice' || flag.options.length !== 2) return flag;
  if (!flag.options.every(({ value }) => value.kind === 'const' && typeof value.value === 'boolean')) return flag;
  const [one, other] = flag.options;
  if (one?.when.some((a) => other?.when.some((b) => a.subject === b.subject && a.says !== b.says))) return flag;
  const id = freshId();
  const options = flag.options.map(({ value, when }) => ({
    value,
    when: [claim(id, value.kind === 'const' && value.value ? 'truthy' : 'falsy'), ...when],
  }));
  return { kind: 'choice', options };
}

export const anyOf = (values: readonly Value[]): Value =>
  values.length === 1 && values[0] ? values[0] : join(values.map((value) => ({ value, when: NO_CLAIMS })));

export const optionsOf = (value: Value): readonly Option[] =>
  value.kind === 'choice' ? value.options : [{ value, when: NO_CLAIMS }];

/** The options that a path with these conditions allows. */
export function allowedOptions(value: Value, conditions: Conditions): readonly Option[] {
  if (value.kind !== 'choice' || !conditions) return optionsOf(value);
  const { id } = value;
  const isRuledOut = (option: Value) =>
    id !== undefined && option.kind === 'const' && contradicts(conditions, claim(id, `=${spelling(option.value)}`));
  return value.options.filter((option) => isFeasible(conditions, option.when) && !isRuledOut(option.value));
}

/** The elements that all paths share stay certain; the others may be there or not. */
export function joinElements(options: readonly Option<readonly Element[]>[]): readonly Element[] {
  const first = options[0]?.value ?? [];
  const uses = new Map<Element, number>();
  for (const { value } of options) for (const element of value) uses.set(element, (uses.get(element) ?? 0) + 1);
  const isShared = (element: Element) => (uses.get(element) ?? 0) >= options.length;
  const split = first.findIndex((element) => !isShared(element));
  const head = split === -1 ? first : first.slice(0, split);
  const tail = first.slice(head.length).filter(isShared);
  const hasGuards = options.some(({ when }) => when.some(isGuard));
  meter.work += (uses.size * options.length) / 8;
  const placed = new Set([...head, ...tail]);
  const optional = options.flatMap(({ value: elements, when }) => {
    const group = freshId();
    const own = elements.filter((element) => !placed.has(element));
    for (const element of own) placed.add(element);
    const whenAbsent = (element: Element) => {
      if (!hasGuards || options.length > 4) return element.whenAbsent;
      const without = options
        .filter((other) => other.when.length > 0 && !other.value.includes(element))
        .map((other) => other.when);
      const ways = element.group === undefined ? without : [[...(element.whenAbsent ?? []), ...when], ...without];
      return ways.length > 0 ? common(ways).filter(isGuard) : undefined;
    };
    return own.map((element) => ({
      value: uses.get(element) === 1 ? join([{ value: element.value, when }]) : element.value,
      group: element.group ?? group,
      whenAbsent: whenAbsent(element),
    }));
  });
  return optional.length === 0 ? first : condensed([...head, ...optional, ...tail]);
}

const MOST_OPTIONAL = 32;

const mayBe = (value: Value, test: (option: Value) => boolean): boolean =>
  optionsOf(value).some((option) => test(option.value));

const holdsFunction = (value: Value): boolean =>
  value.kind === 'aggregate' &&
  [...value.fields.values()].some((cell) => mayBe(cell.value, ({ kind }) => kind === 'closure'));

/** A loop's pair of a position and a tool. In one round for several, each name would get every tool's handler. */
const isToolAtPosition = (pair: Value): boolean =>
  pair.kind === 'list' &&
  pair.elements.value.length === 2 &&
  pair.elements.value.some(({ value }) => mayBe(value, holdsFunction));

/** An element that may define a tool, or be one of a program's options, is worth keeping apart. */
const isDistinctive = ({ value }: Element): boolean =>
  optionsOf(value).some(
    ({ value: item }) =>
      item.kind === 'closure' ||
      (item.kind === 'list' && item.elements.value.some((part) => part.value.kind === 'closure')) ||
      item.kind === 'const' ||
      isDefinition(item) ||
      isToolAtPosition(item) ||
      (item.kind === 'opaque' && /Tool/.test(item.call?.name ?? '')),
  );

/** Loops within loops would otherwise grow a list without end. */
export function condensed(elements: readonly Element[], most = MOST_OPTIONAL): readonly Element[] {
  if (elements.length <= most) return elements;
  const vague = new Set(elements.filter((element) => element.group !== undefined && !isDistinctive(element)));
  if (vague.size <= most) return elements;
  const [first] = vague;
  const merged = { value: anyOf([...vague].map(({ value }) => value)), group: freshId() };
  return elements.flatMap((element) => (element === first ? [merged] : vague.has(element) ? [] : [element]));
}
