// Which of a project's tests call which of its tools.
import { groupBy, unique } from '../../model/collections.ts';
import { matchesIn } from '../../model/text.ts';
import type { Value } from '../code/flow/value.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import type { Tool } from '../surface/surface.ts';
import { type TestCase, testFiles, testsOf } from './tests.ts';

const functionName = (value: Value | undefined) => (value?.kind === 'closure' ? value.node.name : '');

/**
 * For each tool, the function that does its work: its handler or, behind an anonymous or shared one, the first function
 * that no other tool calls.
 */
const implementations = derived(({ code }: ServerFacts): Map<string, string | undefined> => {
  const tools = (code?.handlers ?? []).map(({ offer, happenings }) => ({
    tool: offer.label,
    names: unique(
      [offer.handler, ...happenings.filter(({ kind }) => kind === 'call').map(({ value }) => value)].map(functionName),
    ),
  }));
  const users = groupBy(
    tools.flatMap(({ names }) => names),
    (name) => name,
  );
  return new Map(tools.map(({ tool, names }) => [tool, names.find((name) => name && users.get(name)?.length === 1)]));
});

const ALIAS = / as (?<=(\w{1,100}) as )(\w+)/g;

const aliasesOf = derived((server: ServerFacts) =>
  groupBy(
    testFiles(server).flatMap((file) => matchesIn(server.repo.read(file) ?? '', ALIAS)),
    ([, original]) => original,
  ),
);

const squashed = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** The name before a parenthesis, and its owner's: both of `search.run(`. */
const CALLED = /\b\w+(?=(?:\.\w+)?\()/g;
/** From a quote up to the next, which may open a string in its turn. */
const QUOTED = /["'`][^"'`\n]{1,200}(?=["'`])/g;

/** The tests that have each match. Their first lines are left out, as a test's name calls nothing. */
function indexOf(server: ServerFacts, pattern: RegExp, keyOf: (match: string) => string) {
  const byMatch = new Map<string, TestCase[]>();
  for (const test of testsOf(server))
    for (const match of test.body.slice(test.body.indexOf('\n') + 1).match(pattern) ?? []) {
      const tests = byMatch.get(match);
      if (!tests) byMatch.set(match, [test]);
      else if (tests.at(-1) !== test) tests.push(test);
    }
  return groupBy(byMatch, ([match]) => keyOf(match));
}

const callers = derived((server: ServerFacts) => indexOf(server, CALLED, squashed));
const quoters = derived((server: ServerFacts) => indexOf(server, QUOTED, (match) => match.slice(1).toLowerCase()));

const ENDINGS = ['', 'tool', 'handler', 'impl', 'logic'];
const SUFFIXES = unique(ENDINGS.flatMap((first) => ENDINGS.map((second) => first + second)));

/** The calls of `get_user`, `getUser` and `handleGetUserTool`, but not of a private `_get_user`. */
function callsNamedAfter(server: ServerFacts, name: string) {
  const stem = squashed(name);
  const spellings = [name.toLowerCase().replaceAll('-', '_'), stem];
  return [stem, `handle${stem}`]
    .flatMap((start) => SUFFIXES.flatMap((suffix) => callers(server).get(start + suffix) ?? []))
    .filter(([called]) => name.startsWith('_') || !called.startsWith('_'))
    .filter(([called]) => spellings.some((spelling) => called.toLowerCase().includes(spelling)));
}

/** The tests that call a tool: by its name as a string, or through its function or one named after it. */
export function testsCalling(server: ServerFacts, tool: Tool, tests: TestCase[]): TestCase[] {
  const own = [tool.name, implementations(server).get(tool.name) ?? tool.name];
  const aliases = own.flatMap((name) => aliasesOf(server).get(name) ?? []).map(([, , alias = '']) => alias);
  const matches = [
    ...(quoters(server).get(tool.name.toLowerCase()) ?? []),
    ...unique([...own, ...aliases]).flatMap((name) => callsNamedAfter(server, name)),
  ];
  const calling = new Set(matches.flatMap(([, found]) => found));
  return tests.filter((test) => calling.has(test));
}
