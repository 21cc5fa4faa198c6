import { framesOf } from '../../facts/code/flow/read.ts';
import { termsIn } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { findInDocs } from '../../facts/repo/docs.ts';
import { findLines } from '../../facts/repo/search.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { opensPort } from '../../facts/serving/address.ts';
import { type Endpoint, endpointsOf } from '../../facts/serving/endpoints.ts';
import { isRequest, needsBeyond, plainestAtEachPlace } from '../../facts/serving/paths.ts';
import { protectionOf } from '../../facts/serving/protections.ts';
import { stdioModeOf, stdioTransports } from '../../facts/serving/stdio-mode.ts';
import { noTransport } from '../exposure/listeners.ts';
import { allOf, fail, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { ifAbsent, NOTHING, saying, underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';

function networkDefault(server: ServerFacts, endpoint: Endpoint): Outcome {
  const { at, traced, needs } = endpoint;
  const { state } = protectionOf(server, endpoint, 'credential');
  if (state === 'on' && !server.profile?.strict) return pass({ text: 'It starts on HTTP, and demands a token.', at });
  if (!traced || needs.length > 0 || state === 'unclear')
    return notVerified('Does it open an unprotected port when nothing is set?', [{ text: 'It listens here.', at }]);
  return fail({ text: 'With no flag or variable, it listens on the network and not on stdio.', at });
}

/** Ports that a stdio process opens at start-up for something else, such as a dashboard. */
function sidePorts(server: ServerFacts, code: CodeFacts): Outcome {
  const listeners = code.calls.filter((call) => {
    if (isRequest(call) || !opensPort(code, call) || code.transports.some((use) => use.call === call)) return false;
    const mode = stdioModeOf(code, call);
    const isLogin = framesOf(call).some(({ callee }) => /oauth|login|callback|authenticat/i.test(termsIn(callee.node)));
    const isMcp = endpointsOf(server).some(({ at }) => at.file === call.at.file && at.line === call.at.line);
    return mode !== undefined && needsBeyond(call, mode.call).length === 0 && !isLogin && !isMcp;
  });
  const places = plainestAtEachPlace(listeners, (call) => call).map((call) => saying('It also listens here.', call));
  return places.length > 0 ? notVerified('Is this port open under stdio, with nothing set?', places) : NOTHING;
}

export default codeRule((code, server) => {
  if (code.transports.length === 0) return noTransport(code, server, 'It is no server.');
  const endpoints = endpointsOf(server);
  const stdio = stdioTransports(code).find(({ byDefault }) => byDefault);
  if (!stdio) {
    const usual = endpoints.filter(({ transports }) => transports.some(({ byDefault }) => byDefault));
    return allOf(usual.map((endpoint) => networkDefault(server, endpoint)));
  }
  // A listener with an entry point of its own is a second program.
  const unsettled = endpoints.filter(
    ({ call, byDefault, switchUnknown }) => (byDefault || switchUnknown) && call.entry === stdio.call.entry,
  );
  const isDocumented = endpoints.length === 0 || findInDocs(server, /\b(http(?!s?:)|sse)\b/i).length > 0;
  const [variable] = findLines(server.repo, code.files, /\bMCP_TRANSPORT\b/);
  return allOf([
    unsettled.length > 0
      ? notVerified(
          'Which transport does it choose when nothing is set?',
          [stdio, ...unsettled].map((use) => saying('This may be the default.', use)),
        )
      : pass(
          saying(
            `With nothing set, it serves stdio${endpoints.length > 0 ? ', and HTTP is opt-in' : ' and opens no port'}.`,
            stdio,
          ),
        ),
    sidePorts(server, code),
    isDocumented ? NOTHING : ifAbsent(server, 'page on the HTTP mode', partial('No page describes the HTTP mode.')),
    underStrict(server, [endpoints.length > 0 && !variable && 'MCP_TRANSPORT does not select the transport.']),
  ]);
});
