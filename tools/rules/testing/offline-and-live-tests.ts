import { testsCalling } from '../../facts/repo/tested-tools.ts';
import { MOCKING, testFiles, testsOf, testsOfKind } from '../../facts/repo/tests.ts';
import { findLines } from '../../facts/repo/search.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { unique } from '../../model/collections.ts';
import { count, listSome } from '../../model/text.ts';
import { testsInCi } from '../ci/tests-in-ci.ts';
import { allOf, fail, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { ifAbsentFromCi, noTools, NOTHING, saying, underStrict } from '../repository.ts';
import { serverRule, unlessUnread } from '../rule.ts';
import { liveRunsOf, withoutLiveTests, withoutTests } from './live-suite.ts';

const STRICT_OFFLINE_TESTS = 5;

function toolCoverage(server: ServerFacts): Outcome {
  const { tools } = server.surface;
  if (tools.length === 0) return noTools(server);
  const offline = testsOfKind(server, 'offline', 'unclear');
  const untested = tools.filter((tool) => testsCalling(server, tool, offline).length === 0).map(({ name }) => name);
  if (untested.length === 0) {
    return unlessUnread(
      server,
      pass(`Offline tests call every tool (${count(tools.length, 'tool')}, ${count(offline.length, 'test')}).`),
    );
  }
  const share = `${untested.length} of ${count(tools.length, 'tool')}: ${listSome(unique(untested), 8)}`;
  // Only where tests evidently call tools by name does a missing name mean a missing test.
  return untested.length * 3 <= tools.length * 2 || offline.length < untested.length
    ? partial(`No offline test calls ${share}.`)
    : notVerified(`The tests may reach tools through helpers or tables. None names ${share}.`);
}

function mocking(server: ServerFacts): Outcome {
  const support = server.files.filter((file) => file.endsWith('conftest.py'));
  const mocked = [...testFiles(server), ...support].find((file) => MOCKING.test(server.repo.read(file) ?? ''));
  const [mock] = findLines(server.repo, mocked ? [mocked] : [], MOCKING);
  return mock
    ? pass(saying(`tests use mocks: ${mock.text}`, mock))
    : notVerified('No mocking was recognised, so untagged tests may reach the upstream.');
}

function liveSuite(server: ServerFacts): Outcome {
  const live = testsOfKind(server, 'live');
  const [first] = live;
  if (!first)
    return withoutLiveTests(
      server,
      partial('The tools call an upstream, and no test is marked as running against the real one.'),
    );
  const { certain, possible } = liveRunsOf(server);
  const gating = certain.find(({ step }) => step.events.includes('pull_request'));
  if (gating) return partial(saying(`\`${gating.text}\` runs live tests on pull requests`, gating));
  const [run] = certain;
  if (!run && possible.length > 0)
    return notVerified('Whether these commands run the live tests could not be told.', possible);
  if (!run)
    return ifAbsentFromCi(
      server,
      'job for the live tests',
      partial(saying(`no CI job runs the ${count(live.length, 'live test')}`, first)),
    );
  const hasTimeout = run.step.hasTimeout || /timeout/.test(run.text) || run.command?.program === 'go';
  return hasTimeout
    ? pass(saying(`${count(live.length, 'live test')} run apart from pull requests, with a timeout`, run))
    : partial(saying('the job that runs the live tests has no timeout', run));
}

function quotas(server: ServerFacts, hasUpstream: boolean): Outcome {
  const short = server.surface.tools.filter(
    (tool) =>
      testsCalling(server, tool, testsOfKind(server, 'offline')).length < STRICT_OFFLINE_TESTS ||
      (hasUpstream && testsCalling(server, tool, testsOfKind(server, 'live')).length === 0),
  );
  return underStrict(
    server,
    short.map(({ name, at }) => ({ text: `${name} has fewer than five offline tests, or no live test`, at })),
    hasUpstream ? 'are live tests in separate files, sharing one client with short timeouts?' : undefined,
  );
}

export default serverRule((server) => {
  if (testsOf(server).length === 0) return withoutTests(server, fail('The project has no tests.'));
  const hasUpstream = server.profile?.tools_make_external_requests === true;
  return allOf([
    toolCoverage(server),
    testsInCi(server, fail),
    ...(hasUpstream ? [mocking(server), liveSuite(server)] : []),
    server.profile?.strict ? quotas(server, hasUpstream) : NOTHING,
  ]);
});
