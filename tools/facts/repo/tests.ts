import { groupBy, unique } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import type { Value } from '../code/flow/value.ts';
import { derived } from '../derived.ts';
import { isSecretName } from '../secrets/names.ts';
import type { ServerFacts } from '../server.ts';
import type { Tool } from '../surface/surface.ts';
import { escapeRegExp, linesOf } from './search.ts';

export interface TestCase {
  name: string;
  /** From its first line to the next test or definition. */
  body: string;
  /** Its pytest markers or Go build tags. */
  marks: string[];
  /** The word that sets it apart from unit tests, such as `live` or `integration`. */
  label?: string;
  /** Environment variables without which it skips itself. */
  switches: string[];
  /** `unclear` for an integration test that is neither mocked nor fenced off: it may or may not leave the machine. */
  kind: 'offline' | 'live' | 'unclear';
  at: Location;
}

export const TEST_FILE =
  /(^|\/)(test_[^/]*\.py|tests?\.py|[^/]*_test\.(py|go)|[^/]*\.(test|spec|e2e)\.[cm]?[jt]sx?)$|(^|\/)(tests?|__tests__)\/.{0,1000}\.[cm]?[jt]sx?$|^test-[^/]*\.[cm]?[jt]sx?$/;
const NOT_ITS_OWN = /(^|\/)(vendor|\.?venv|dist|examples?|fixtures|testdata)\//;
const LIVE = /(?:^|[^a-z])(live|network|online|external|real[-_]?api)(?![a-z])/;
const WIDER = /(?:^|[^a-z])(integration|integ|e2e|smoke|acceptance|cloud)(?![a-z])/;
export const MOCKING =
  /\b(respx|httpx_mock|aioresponses|requests_mock|responses\.(add|activate)|MockTransport|\w*Mock\(|patch(\.object)?\(|monkeypatch\.setattr|nock\(|setupServer|(vi|jest)\.(mock|spyOn|stubGlobal|fn)\(|mock\.module|httptest\.|httpmock|gock\.)/;
const ENVIRONMENT_READ = /(?:[gG]etenv\(|LookupEnv\(|environ(?:\.get\(|\[)|process\.env[.[])["']?([A-Z][A-Z\d_]+)/g;
const SKIPPING = /skipif|pytest\.skip\(|skipUnless|\.Skipf?\(|\.(skipIf|runIf)\(|\? *(describe|it|test)\b/;

const STARTS = {
  py: /^\s*(?:async )?def (test\w*)\(/,
  go: /^func (?:\([^)]*\) )?(Test(?!Main\b)\w*)\(/,
  js: /^\s*(?:it|test)(?:\.\w+(?:\([^()]*\))?)*\(\s*(?:['"`]([^'"`]*)|$|\[)/,
};
const ENDS = { py: /^\s{0,4}(@|class |(async )?def test)|^(async )?def /, go: /^func /, js: /^\s*describe\b/ };

const marksIn = (text: string) => [...text.matchAll(/\bmark\.(\w+)/g)].map(([, mark = '']) => mark);

function decoratorsAbove(lines: string[], index: number): string {
  const above = lines.slice(Math.max(0, index - 30), index);
  return above.slice(above.findLastIndex((line) => !line.trim()) + 1).join('\n');
}

function casesIn(path: string, file: string, text: string): TestCase[] {
  const language = file.endsWith('.py') ? 'py' : file.endsWith('.go') ? 'go' : 'js';
  const lines = linesOf(text);
  const tags = /^\/\/go:build (.*)/m.exec(text)?.[1]?.match(/(?<![!\w])\w+/g) ?? [];
  const fileMarks = [...tags, ...marksIn(/^pytestmark *= *(\[[^\]]{0,2000}|.*)/m.exec(text)?.[1] ?? '')];
  const variables = [...text.matchAll(ENVIRONMENT_READ)].map(([, name = '']) => name);
  const switches = SKIPPING.test(text) ? variables : [];
  const isMocked = MOCKING.test(text);
  const cases: TestCase[] = [];
  let classMarks: string[] = [];
  let current: TestCase | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('class ')) classMarks = marksIn(decoratorsAbove(lines, index));
    const start = STARTS[language].exec(line);
    if (!start) {
      if (ENDS[language].test(line)) current = undefined;
      if (current) current.body += `\n${line}`;
      continue;
    }
    const name = start[1] ?? '';
    const own = language === 'py' ? marksIn(decoratorsAbove(lines, index)) : [];
    const marks = [...fileMarks, ...(line.startsWith(' ') ? classMarks : []), ...own];
    const marked = `${marks.join(' ')} ${/^Test_?(Live|Integration|E2E)/.exec(name)?.[1] ?? ''}`.toLowerCase();
    // In a path, only `live` is a label: test_network.py may well test a tool called network.
    const live = LIVE.exec(marked)?.[1] ?? /(?:^|[/._-])(live)(?=\/|\.|_test|_api)/.exec(path)?.[1];
    const label = live ?? WIDER.exec(`${marked} ${path.toLowerCase()}`)?.[1];
    const wider = isMocked ? 'offline' : switches.length > 0 || variables.some(isSecretName) ? 'live' : 'unclear';
    const kind = live && (LIVE.test(marked) || !isMocked) ? 'live' : label ? wider : 'offline';
    current = { name, body: line, marks, label, switches, kind, at: { file, line: index + 1 } };
    cases.push(current);
  }
  return cases;
}

export const testFiles = derived((server: ServerFacts): string[] =>
  server.files.filter((file) => {
    const path = file.slice(server.folder.length);
    return TEST_FILE.test(path) && !NOT_ITS_OWN.test(path);
  }),
);

export const testsOf = derived((server: ServerFacts): TestCase[] =>
  testFiles(server).flatMap((file) => casesIn(file.slice(server.folder.length), file, server.repo.read(file) ?? '')),
);

export const testsOfKind = (server: ServerFacts, ...kinds: TestCase['kind'][]): TestCase[] =>
  testsOf(server).filter(({ kind }) => kinds.includes(kind));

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

const importAliases = derived((server: ServerFacts): [original: string, alias: string][] =>
  testFiles(server).flatMap((file) =>
    [...(server.repo.read(file) ?? '').matchAll(/ as (?<=(\w{1,100}) as )(\w+)/g)].map(
      ([, original = '', alias = '']): [string, string] => [original, alias],
    ),
  ),
);

const squashed = (text: string): string => text.toLowerCase().replace(/[_-]/g, '');

/** The tests that have each word. A search of the words spares most tests the pattern, which is slow. */
const vocabularyOf = derived((server: ServerFacts) => {
  const uses = testsOf(server).flatMap((test) =>
    unique(test.body.match(/[\w-]+/g) ?? []).map((word) => ({ word, test })),
  );
  return [...groupBy(uses, ({ word }) => word)].map(([word, users]) => ({ word: squashed(word), users }));
});

/** The tests that call a tool: by its name as a string, or through its function or one named after it. */
export function testsCalling(server: ServerFacts, tool: Tool, tests: TestCase[]): TestCase[] {
  const own = implementations(server).get(tool.name) ?? tool.name;
  const aliases = importAliases(server).flatMap(([original, alias]) =>
    original === own || original === tool.name ? [alias] : [],
  );
  const names = [tool.name, own, ...aliases].map((name) => escapeRegExp(name).replace(/[_-]/g, '[_-]?'));
  const called = `\\b(?:handle_?)?(?:${names.join('|')})(?:_?(?:tool|handler|impl|logic)){0,2}(?:\\.\\w+)?\\(`;
  const call = new RegExp(`["'\`]${escapeRegExp(tool.name)}["'\`]|${called}`, 'i');
  const stems = [...new Set([tool.name, own, ...aliases].map((name) => /\w+/.exec(squashed(name))?.[0] ?? ''))];
  const naming = vocabularyOf(server).filter(({ word }) => stems.some((stem) => word.includes(stem)));
  const likely = new Set(naming.flatMap(({ users }) => users.map(({ test }) => test)));
  return tests.filter((test) => likely.has(test) && call.test(test.body.slice(test.body.indexOf('\n') + 1)));
}
