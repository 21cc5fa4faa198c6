import type { Location } from '../../model/location.ts';
import { matchesIn } from '../../model/text.ts';
import { derived } from '../derived.ts';
import { isSecretName } from '../secrets/names.ts';
import type { ServerFacts } from '../server.ts';
import { linesOf } from './search.ts';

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
  const variables = matchesIn(text, ENVIRONMENT_READ).map(([, name = '']) => name);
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
