// What stands between a request and an endpoint: a Host check, an Origin check, authentication.
import { groupBy } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { alternatives, elementsOf, option, stringOf } from '../code/flow/read.ts';
import type { Class, Value } from '../code/flow/value.ts';
import { apiTable } from '../code/models/api-table.ts';
import { nodesOf } from '../code/walk.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import { type Endpoint, endpointsOf } from './endpoints.ts';
import { type Header, headerChecks, type Routine, routinesOf, withCallees } from './header-checks.ts';
import { sdkProtection } from './sdk-protection.ts';

export interface Protection {
  /** `optional` is off until the operator turns it on. `unclear` may be there, but could not be shown. */
  state: 'on' | 'optional' | 'unclear' | 'off';
  /** What gives it, or why it is not on. */
  how: string;
  at?: Location;
}

const NOUNS: Record<Header, string> = { host: 'Host header', origin: 'Origin header', credential: 'credential' };
const BEST_FIRST: Protection['state'][] = ['on', 'optional', 'unclear', 'off'];

const givenBy = apiTable<Header>({
  javascript: {
    '@modelcontextprotocol/*.{hostHeaderValidation,localhostHostValidation,hostHeaderValidationResponse,validateHostHeader} host-validation':
      'host',
    '@modelcontextprotocol/*.{originValidation,localhostOriginValidation,originValidationResponse,validateOriginHeader}':
      'origin',
    '*.{requireBearerAuth,verifyBearerToken,bearerAuth,basicAuth,expressjwt,withMcpAuth,mcpAuthClerk} passport.authenticate express-basic-auth express-oauth2-jwt-bearer.auth hono/jwt.jwt @fastify/{bearer-auth,basic-auth}':
      'credential',
  },
  python: {
    '*.TrustedHostMiddleware': 'host',
    '*.{RequireAuthMiddleware,HTTPBearer,APIKeyHeader,OAuth2PasswordBearer}': 'credential',
  },
  go: {
    'net/http.NewCrossOriginProtection': 'origin',
    '*mcp-go/server.WithAllowedHosts': 'host',
    '*.{RequireBearerToken,BasicAuth,KeyAuth} *jwtauth*.Authenticator': 'credential',
  },
});

const SUGGESTS: Record<Header, RegExp> = {
  host: /rebind|trusted.?host|host.?(check|valid|guard)/i,
  origin: /rebind|csrf|origin.?(check|valid|guard)/i,
  credential: /auth(?!or\b|ors)|jwt|oidc|bearer|passport|keycloak/i,
};
/** Upstream clients and their credentials say nothing about callers. */
const WRAPS = /middleware|handler|guard|protect|require|verif|express|fastify|hono/i;

function libraryProtections(code: CodeFacts, { plugged }: Endpoint, header: Header): Protection[] {
  const allowsAnyHost = () =>
    code.calls.some(({ args }) => elementsOf(option(args, 'allowed_hosts')).some((item) => stringOf(item) === '*'));
  return plugged.flatMap(({ value, optional }): Protection[] => {
    if (value.kind !== 'opaque') return [];
    const [api, at] = [value.api.replace(/\(\)$/, ''), value.call?.at];
    if (givenBy(code.language, api) === header && !(header === 'host' && allowsAnyHost()))
      return [{ state: optional ? 'optional' : 'on', how: api, at }];
    const suggests = SUGGESTS[header].test(api) && WRAPS.test(api) && !givenBy(code.language, api);
    return suggests ? [{ state: 'unclear', how: `what ${api} does is not known`, at }] : [];
  });
}

const methodsOf = (type: Class): Routine[] => [
  ...nodesOf(type.node, 'function').map((node) => ({ node, file: type.scope.file })),
  ...[...type.fields.values()].flatMap(({ value }) => (value.kind === 'closure' ? routinesIn(value) : [])),
];
const HANDLES_REQUESTS = /^(ServeHTTP|dispatch|__call__|on_request|on_message|on_call_tool)$/;

function routinesIn(value: Value): Routine[] {
  if (value.kind === 'closure')
    return nodesOf(value.node, 'function').map((node) => ({ node, file: value.scope.file }));
  const type = value.kind === 'class' ? value : value.kind === 'aggregate' ? value.type : undefined;
  return type ? methodsOf(type).filter(({ node }) => HANDLES_REQUESTS.test(node.name)) : [];
}

function ownProtections(code: CodeFacts, { plugged }: Endpoint, header: Header): Protection[] {
  const wired = [false, true].flatMap((wanted) => {
    const routines = plugged.flatMap(({ value, optional }) => (optional === wanted ? routinesIn(value) : []));
    return headerChecks(code, withCallees(code, routines), header).map(({ at, does, optional }): Protection => {
      if (does === 'refuses') return { state: wanted || optional ? 'optional' : 'on', how: 'its own check', at };
      return { state: 'unclear', how: `it reads the ${NOUNS[header]}, but was not seen to verify it`, at };
    });
  });
  return header === 'credential' ? wired : wired.filter(({ state }) => state !== 'unclear');
}

/** The `cors` package refuses a request when its `origin` function answers with an error. */
function corsProtections({ plugged }: Endpoint): Protection[] {
  return plugged.flatMap(({ value }): Protection[] => {
    const call = value.kind === 'opaque' && value.call?.api === 'cors' ? value.call : undefined;
    const refuses = alternatives(call && option(call.args, 'origin')).some(
      (judge) => judge.kind === 'closure' && nodesOf(judge.node, 'name').some(({ name }) => name === 'Error'),
    );
    return refuses ? [{ state: 'on', how: 'the origin function given to cors', at: call?.at }] : [];
  });
}

const checksAnywhere = derived((code: CodeFacts) => {
  const calls = groupBy(code.calls, ({ api }) => givenBy(code.language, api));
  return (header: Header): { at: Location }[] => [
    ...headerChecks(code, routinesOf(code), header).filter(({ does }) => does === 'refuses'),
    ...(calls.get(header) ?? []),
  ];
});

/** A check that the code has somewhere, though it was not seen on the way to this endpoint. */
function strayProtections(code: CodeFacts, header: Header, claimed: Location[]): Protection[] {
  return checksAnywhere(code)(header)
    .filter(({ at }) => !claimed.some((other) => other.file === at.file && other.line === at.line))
    .map(({ at }) => ({
      state: 'unclear',
      how: `a check of the ${NOUNS[header]} exists, but was not seen attached`,
      at,
    }));
}

const best = (found: Protection[]): Protection | undefined =>
  BEST_FIRST.flatMap((state) => found.filter((item) => item.state === state))[0];

const attached = derived((server: ServerFacts) =>
  derived((endpoint: Endpoint) => {
    const { code } = server;
    const find = (header: Header): Protection[] =>
      code
        ? [
            ...ownProtections(code, endpoint, header),
            ...libraryProtections(code, endpoint, header),
            ...(header === 'origin' ? corsProtections(endpoint) : []),
            ...sdkProtection(server, code, endpoint, header),
          ]
        : [];
    return { host: find('host'), origin: find('origin'), credential: find('credential') };
  }),
);

export function protectionOf(server: ServerFacts, endpoint: Endpoint, header: Header): Protection {
  const found = best(attached(server)(endpoint)[header]);
  if (found && found.state !== 'off') return found;
  // What guards another listener is no sign that this one is guarded.
  const claimed = endpointsOf(server).flatMap((other) => attached(server)(other)[header].flatMap(({ at }) => at ?? []));
  const [stray] = server.code ? strayProtections(server.code, header, claimed) : [];
  if (stray) return stray;
  if (!endpoint.address) return { state: 'unclear', how: 'the port is opened outside the code, which may add a check' };
  return found ?? { state: 'off', how: '' };
}

/** Either header gives a rebinding page away. */
export function rebindingProtection(server: ServerFacts, endpoint: Endpoint): Protection {
  const [host, origin] = [protectionOf(server, endpoint, 'host'), protectionOf(server, endpoint, 'origin')];
  return best([host, origin]) ?? host;
}
