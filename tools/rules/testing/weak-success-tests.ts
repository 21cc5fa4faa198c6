import { assertionsOf, isVague } from '../../facts/repo/assertions.ts';
import { matchingLines } from '../../facts/repo/search.ts';
import { testsCalling } from '../../facts/repo/tested-tools.ts';
import { type TestCase, testsOf } from '../../facts/repo/tests.ts';
import { notVerified, partial } from '../outcome.ts';
import { noTools, saying } from '../repository.ts';
import { serverRule } from '../rule.ts';
import { NO_TESTS, withoutTests } from './live-suite.ts';

const ABOUT_FAILURE = /error|fail|invalid|empty|missing|not_?found|timeout|reject|raise|throw|\b[45]\d\d\b/i;
const UNESCAPED_DOT = /match=r?["'][^"'\\]{0,80}\w\.\w[^"'\\]{0,80}["']/;
const MOST_SHOWN = 12;

function isWeak(test: TestCase): boolean {
  const assertions = assertionsOf(test);
  return assertions.length > 0 && assertions.every(isVague);
}

export default serverRule((server) => {
  const { tools } = server.surface;
  if (tools.length === 0) return noTools(server);
  const tests = testsOf(server);
  if (tests.length === 0) return withoutTests(server, NO_TESTS);
  const successes = tests.filter(({ name }) => !ABOUT_FAILURE.test(name));
  const byTool = tools.map((tool) => ({ tool, own: testsCalling(server, tool, successes) }));
  const weak = byTool.flatMap(({ tool, own }) =>
    own[0] && own.every(isWeak)
      ? [
          saying(
            `the success tests of ${tool.name} assert only that something came back, as an error text would`,
            own[0],
          ),
        ]
      : [],
  );
  if (weak.length > 0) return partial(weak);
  const samples = byTool.slice(0, MOST_SHOWN).map(({ tool, own }) => {
    const [assertion] = own.flatMap(assertionsOf).filter((each) => !isVague(each));
    return assertion
      ? saying(`${tool.name}: ${assertion.text}`, assertion)
      : `No success test that names ${tool.name} was found.`;
  });
  const loose = tests.flatMap(({ body, at }) => matchingLines(body, at, UNESCAPED_DOT)).slice(0, 3);
  return notVerified('Whether a degraded response could satisfy these assertions takes reading.', [
    ...samples,
    ...loose.map((line) => saying(`a dot in this pattern matches any character: ${line.text}`, line)),
  ]);
});
