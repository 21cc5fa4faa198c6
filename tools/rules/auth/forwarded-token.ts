import { requestsOf } from '../../facts/behaviour/requests.ts';
import { onePerLine } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { allArguments, ancestry, argument, partsOf, sketch } from '../../facts/code/flow/read.ts';
import { taintsOf } from '../../facts/code/flow/taint.ts';
import type { LibraryCall, Value } from '../../facts/code/flow/value.ts';
import { outboundHeaders } from '../../facts/contract/headers.ts';
import { inputsOf } from '../../facts/contract/model-calls.ts';
import { proxyLibraries } from '../../facts/contract/oauth.ts';
import { isSecretName } from '../../facts/secrets/names.ts';
import { headerChecks, routinesOf } from '../../facts/serving/header-checks.ts';
import { isRequest } from '../../facts/serving/paths.ts';
import { count } from '../../model/text.ts';
import { allOf, fail, notApplicable, notVerified, pass } from '../outcome.ts';
import { underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';

const INBOUND =
  /^(mcp\.(context|request)|<callback)|mcp.{0,240}(Context|get_context|get_http_headers|get_http_request|get_access_token)\(\)/;
const TOKEN = /(authInfo|get_access_token\(\)|access_token)\.token$|headers\.authorization$/i;
/** Introspection and token exchange send the token back to its issuer. */
const TO_ISSUER = /introspect|userinfo|tokeninfo|token-exchange|jwt-bearer/;

function isInboundToken(value: Value): boolean {
  if (value.kind !== 'opaque' || !INBOUND.test(value.api)) return false;
  return (
    TOKEN.test(value.api) ||
    (/\.get\(\)$/i.test(value.api) && /^authorization$/i.test(sketch(value.call && argument(value.call.args, 0))))
  );
}

/** Every call of every handler is searched, and they share most of their values. */
const withoutToken = new WeakSet<Value>();

function isMadeFromToken(value: Value): boolean {
  const seen = new Set([value]);
  for (const item of seen) {
    if (withoutToken.has(item)) continue;
    if (isInboundToken(item)) return true;
    for (const part of partsOf(item)) seen.add(part);
  }
  for (const item of seen) withoutToken.add(item);
  return false;
}

/** What a request sends, without what earlier requests were made from: an exchanged token is a new one. */
function carriesToken(values: Value[]): boolean {
  return values.some((value) => isMadeFromToken(value) && !taintsOf(value).some(({ origin }) => origin === 'response'));
}

const asksIssuer = (call: LibraryCall): boolean => inputsOf(call).some((value) => TO_ISSUER.test(sketch(value)));

function forwardings(code: CodeFacts): LibraryCall[] {
  const inHeaders = outboundHeaders(code).filter(({ value }) => carriesToken([value]));
  const inRequests = requestsOf(code).filter(({ call }) => carriesToken(allArguments(call.args)));
  return onePerLine([...inHeaders, ...inRequests].map(({ call }) => call)).filter(
    (call) => !asksIssuer(call) && code.handlers.some(({ entry }) => entry === call.entry),
  );
}

export default codeRule((code, server) => {
  if (server.profile?.transport === 'stdio-only') return notApplicable('Callers present no credential on stdio.');
  const forwarded = forwardings(code).map(({ entry, at }) => ({
    text: `${entry.name} sends the caller's token upstream.`,
    at,
  }));
  // A proxy library hands tools the upstream's own token, and not the one that the client holds.
  if (forwarded.length > 0)
    return proxyLibraries(code).some(({ consents }) => consents)
      ? notVerified("Is this the client's token, or the upstream's?", forwarded)
      : fail(forwarded);
  const credentials = outboundHeaders(code).filter(({ name }) => name.kind !== 'const' || isSecretName(sketch(name)));
  const isOwn = (value: Value) =>
    taintsOf(value).some(({ origin }) => origin === 'setting') &&
    !ancestry(value).some((item) => item.kind === 'opaque' && INBOUND.test(item.api));
  const checks = headerChecks(code, routinesOf(code), 'credential');
  const verifying = new Set(checks.filter(({ does }) => does === 'refuses').map(({ at }) => at.file));
  const unclear = [
    ...onePerLine(
      credentials.filter(({ value }) => value.kind !== 'const' && !isOwn(value)).map(({ call }) => call),
    ).map(({ at }) => ({ text: 'The origin of this upstream header was not followed.', at })),
    ...checks
      .filter(({ does, at }) => does === 'reads' && !verifying.has(at.file))
      .map(({ at }) => ({ text: "The caller's credential is read here, and not seen verified.", at })),
    ...code.calls
      .filter((call) => isRequest(call) && carriesToken(allArguments(call.args)) && !asksIssuer(call))
      .map(({ name, at }) => ({ text: `The caller's token is given to ${name}.`, at })),
  ];
  if (unclear.length > 0) return notVerified("Does the caller's credential reach an upstream request?", unclear);
  const places = onePerLine(requestsOf(code).map(({ call }) => call)).length;
  return allOf([
    pass(
      `The caller's token is in none of ${count(places, 'outbound request')}, and each upstream credential header comes from a setting.`,
    ),
    underStrict(server, [], 'do upstream calls use a service account and name the acting user in a separate header?'),
  ]);
});
