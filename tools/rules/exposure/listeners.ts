// What the rules about listeners share.
import { posix } from 'node:path';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { stringOf } from '../../facts/code/flow/read.ts';
import { READS_VARIABLE } from '../../facts/code/models/settings.ts';
import { deploymentOf } from '../../facts/repo/deployment.ts';
import { findInDocs } from '../../facts/repo/docs.ts';
import { isSecretName } from '../../facts/secrets/names.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { type Endpoint, endpointsOf } from '../../facts/serving/endpoints.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { TraceStep } from '../../model/finding.ts';
import { formatLocation } from '../../model/location.ts';
import { words } from '../../model/text.ts';
import { allOf, type FindingDraft, fromFindings, notApplicable, notVerified, type Outcome, pass } from '../outcome.ts';
import { codeRule, type Rule } from '../rule.ts';

/** The outcome for a server in which no transport of the wanted kind was found. */
export const noTransport = (code: CodeFacts, server: ServerFacts, reason: string): Outcome =>
  code.transports.length > 0 || server.origin === 'skill'
    ? notApplicable(reason)
    : notVerified('How the server is served was not found in its code.');

const NAMES_TRANSPORT = /[ =-](sse|http|streamable\S{0,40})( |$)/i;
const lettersOf = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');

const NETWORK_WORD = /^(http|sse|streamable|port|host|bind|listen|serve|remote|web|transport|mode)$/;
const stemOf = (file: string): string => posix.parse(file).name;

/** A config entry opens an opt-in listener only by giving a setting that it needs, or by starting its own program. */
function mayOpen({ byDefault, switchUnknown, needs, call }: Endpoint, { startedWith, code }: ServerFacts): boolean {
  if (byDefault || startedWith === undefined || NAMES_TRANSPORT.test(startedWith)) return true;
  if (needs.some((name) => lettersOf(startedWith).includes(lettersOf(name)))) return true;
  if (!switchUnknown) return false;
  const { file } = call.entry.at;
  const isOwnProgram = !code?.transports.some((use) => use.kind === 'stdio' && use.call.entry.at.file === file);
  return (
    words(startedWith).some((word) => NETWORK_WORD.test(word)) ||
    (isOwnProgram && lettersOf(startedWith).includes(lettersOf(stemOf(file))))
  );
}

/** A rule about a server that is served over the network. */
export const networkRule = (judge: (endpoints: Endpoint[], server: ServerFacts, code: CodeFacts) => Outcome): Rule =>
  codeRule((code, server) => {
    const all = endpointsOf(server);
    const endpoints = all.filter((endpoint) => mayOpen(endpoint, server));
    if (endpoints.length > 0) return judge(endpoints, server, code);
    if (all.length > 0) return notApplicable('The entry does not turn its network listener on.');
    return noTransport(code, server, 'It serves no network transport.');
  });

/** A rule that every network endpoint must meet. */
export const endpointRule = (judge: (endpoint: Endpoint, server: ServerFacts, code: CodeFacts) => Outcome): Rule =>
  networkRule((endpoints, server, code) => {
    const outcome = allOf(endpoints.map((endpoint) => judge(endpoint, server, code)));
    // One call may open the port for each of several transports.
    const findings = uniqueBy(outcome.findings ?? [], ({ at, message }) => `${at && formatLocation(at)} ${message}`);
    return { ...outcome, findings };
  });

export function exposure(endpoint: Endpoint, finding: Omit<FindingDraft, 'kind' | 'at' | 'trace'>): Outcome {
  const steps: TraceStep[] = [
    ...endpoint.transports.map(({ call, kind }) => ({ ...call.at, note: `serves MCP over ${kind}` })),
    { ...endpoint.at, note: 'listens' },
  ];
  const trace = uniqueBy(steps, formatLocation);
  return fromFindings(
    [{ ...finding, kind: 'network-exposure', at: endpoint.at, trace: trace.length > 1 ? trace : [] }],
    pass([]),
  );
}

/** The start of a sentence about a listener. */
export const theListener = ({ byDefault }: Endpoint): string =>
  byDefault ? 'The HTTP listener' : 'The HTTP listener, which is opt-in,';

/** Whether a stranger would gain something: the server holds a credential, or its tools do more than fetch. */
export const hasPowers = (code: CodeFacts): boolean =>
  code.uses.some(
    ({ kind, action, call }) =>
      call.entry.kind === 'tool' && (kind === 'path' || kind === 'url' ? /write|delete/.test(action) : true),
  ) ||
  code.flows.some(({ use }) => use.kind === 'path') ||
  code.calls.some(({ api, args }) => api === READS_VARIABLE && isSecretName(stringOf(args.positional[0]?.value) ?? ''));

/** Why binding every interface looks meant, if it does. */
export function whyMeant(endpoint: Endpoint, server: ServerFacts): string | undefined {
  const { platforms, launches } = deploymentOf(server);
  if (platforms.some(({ hosted }) => hosted)) return 'the repository deploys it to a hosting platform';
  const isLocalToo = server.code?.transports.some(
    ({ kind, call }) => kind === 'stdio' && call.entry === endpoint.call.entry,
  );
  const isInstalled = server.manifests.some(({ data }) => data.bin !== undefined);
  if (launches.length > 0 && !isLocalToo && !isInstalled) return 'it is the entry point of a container';
  const isDocumented = findInDocs(server, /0\.0\.0\.0|all (network )?interfaces/i).length > 0;
  return !endpoint.byDefault && isDocumented ? 'the documentation names the address' : undefined;
}
