import { matchingLines } from '../../facts/repo/search.ts';
import { testsCalling } from '../../facts/repo/tested-tools.ts';
import { testsOfKind } from '../../facts/repo/tests.ts';
import type { Tool } from '../../facts/surface/surface.ts';
import { unique } from '../../model/collections.ts';
import { count, listSome } from '../../model/text.ts';
import { allOf, fail, notVerified, partial, pass } from '../outcome.ts';
import { noTools, partialOn, saying, underStrict } from '../repository.ts';
import { serverRule, unlessUnread } from '../rule.ts';
import { withoutLiveTests } from './live-suite.ts';

const TELLS_STATUSES_APART = /status\w{0,20}.{0,20}([=!]==?|>=|<| in ).{0,20}\b(404|50\d|StatusNotFound)\b/i;

/** Effects name the host and not the path, so each tool stands for the endpoints that it calls. */
const readsUpstream = ({ effects = [] }: Tool) =>
  effects.some(({ kind, action }) => kind === 'request' && action !== 'write' && action !== 'delete');

export default serverRule((server) => {
  const live = testsOfKind(server, 'live');
  if (live.length === 0)
    return withoutLiveTests(
      server,
      fail('No test runs against the real upstream, so a moved endpoint goes unnoticed.'),
    );
  if (server.surface.tools.length === 0) return noTools(server);
  const tools = server.surface.tools.filter(readsUpstream);
  const called = tools.filter((tool) => testsCalling(server, tool, live).length > 0);
  const files = unique(live.map(({ at }) => at.file));
  if (called.length === 0) {
    const suites = files.map((file) => ({ text: 'live tests', at: { file, line: 1 } }));
    return notVerified(
      'The live tests could not be matched to endpoints: a vendor SDK or a test helper hides them.',
      suites,
    );
  }
  const missed = tools.filter((tool) => !called.includes(tool)).map(({ name }) => name);
  const [comparison] = live.flatMap(({ body, at }) => matchingLines(body, at, TELLS_STATUSES_APART));
  return allOf([
    partialOn(
      missed.length > 0
        ? [
            `No live test calls ${missed.length} of the ${count(tools.length, 'tool')} that read from the upstream: ${listSome(missed, 8)}.`,
          ]
        : [],
    ),
    unlessUnread(server, pass(`Live tests call ${count(called.length, 'tool')} through the production code.`)),
    comparison
      ? pass(saying(`tells statuses apart: ${comparison.text}`, comparison))
      : partial('No live test tells a 404 from a temporary 5xx.'),
    underStrict(server, [], 'do the mocks import the production address?'),
  ]);
});
