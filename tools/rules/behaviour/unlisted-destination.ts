import { hostFlows, LOCAL_HOST, requestsOf } from '../../facts/behaviour/requests.ts';
import { onePerLine, termsIn } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import { hostOf, urlsOf } from '../../facts/code/effects.ts';
import { Shape } from '../../facts/code/flow/safety.ts';
import { taintsOf } from '../../facts/code/flow/taint.ts';
import { ancestry } from '../../facts/code/flow/read.ts';
import type { SinkUse } from '../../facts/code/uses.ts';
import { deploymentFiles } from '../../facts/repo/dockerfile.ts';
import { docFiles } from '../../facts/repo/docs.ts';
import { readYaml } from '../../facts/repo/yaml-file.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { HOLE } from '../../facts/surface/surface.ts';
import { derived } from '../../facts/derived.ts';
import { groupBy, unique, uniqueBy } from '../../model/collections.ts';
import { asArray, asObject } from '../../model/json.ts';
import { allOf, fail, notApplicable, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { failOn, ifAbsentHere, NOTHING, underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';
import { atEach, NO_REQUESTS, openOn } from './tool-code-rule.ts';

function networkLayer(server: ServerFacts): Outcome {
  if (!server.profile?.is_cloud_deployed) return NOTHING;
  const policies = deploymentFiles(server, /\.ya?ml$/)
    .filter((file) => server.repo.read(file)?.includes('NetworkPolicy'))
    .flatMap((file) => readYaml(server.repo, file))
    .filter(({ data }) => data.kind === 'NetworkPolicy');
  const policy = policies.find(
    ({ data }) => asObject(data.spec).egress ?? asArray(asObject(data.spec).policyTypes).includes('Egress'),
  );
  if (!policy)
    return notVerified('The server is hosted, and no manifest in the repository limits its egress at network level.');
  const at = policy.at('spec', 'egress');
  const rules = asArray(asObject(policy.data.spec).egress).map(asObject);
  if (rules.some(({ to, ports }) => asArray(to).length + asArray(ports).length === 0))
    return fail({ text: 'the network policy allows all egress', at });
  const allowsDns = rules.some(({ ports }) => !ports || asArray(ports).some((port) => asObject(port).port === 53));
  return allowsDns
    ? pass({ text: 'a network policy limits egress and allows DNS', at })
    : partial({ text: 'the network policy does not allow DNS', at });
}

/** The settings that a request's URL, or its client's base URL, is read from. */
const settingsBehind = ({ value, call }: SinkUse): string[] =>
  unique(
    [value, ...ancestry(call.callee)]
      .flatMap((item) => taintsOf(item))
      .flatMap(({ origin, name }) =>
        origin === 'setting' && /url|host|endpoint|base|domain|server|addr|instance/i.test(name) ? [name] : [],
      ),
  );

const happeningsByFrame = derived(({ happenings }: CodeFacts) => groupBy(happenings, ({ frame }) => frame));

/** Whether a URL that no argument reaches, such as a redirect's, first goes to a function that refuses unlisted hosts. */
const isVetted = (code: CodeFacts, { value, call }: SinkUse): boolean =>
  (happeningsByFrame(code).get(call.frame) ?? []).some(
    ({ kind, at, args, value: guard }) =>
      kind === 'call' &&
      at.line <= call.at.line &&
      guard.kind === 'closure' &&
      args?.positional[0]?.value === value &&
      nodesOf(guard.node, 'if').some(
        ({ test, whenTrue }) =>
          test.kind === 'not' &&
          test.operand.kind === 'binary' &&
          test.operand.operator === 'in' &&
          /host/i.test(termsIn(test.operand.left)) &&
          whenTrue.at(-1)?.kind === 'throw',
      ),
  );

export default codeRule((code, server) => {
  const requests = requestsOf(code);
  if (requests.length === 0)
    return server.profile?.tools_make_external_requests ? notVerified(NO_REQUESTS) : notApplicable(NO_REQUESTS);
  const flows = hostFlows(code);
  const chosen = new Set(flows.map(({ use }) => use.call));
  const fixed = requests.flatMap(({ use, call }) =>
    use && !chosen.has(call)
      ? urlsOf(use)
          .filter(Boolean)
          .map((url) => ({ use, at: call.at, entry: call.entry, host: hostOf(url) }))
      : [],
  );
  const manual = docFiles(server)
    .map((file) => server.repo.read(file)?.toLowerCase())
    .join('\n');
  const documented = (name: string, text: string, at: SinkUse['call']['at']): Outcome =>
    manual.includes(name.toLowerCase().replace(/^www\.|:\d+$/g, ''))
      ? pass({ text: `${text}, which the documentation names`, at })
      : manual
        ? partial({ text: `${text}, which the documentation does not name`, at })
        : ifAbsentHere(server, 'documentation', partial({ text: `${text}, and there is no documentation`, at }));
  const known = uniqueBy(
    fixed.filter(({ host }) => !host.includes(HOLE) && !LOCAL_HOST.test(host)),
    ({ host }) => host,
  );
  const unknown = onePerLine(fixed.filter(({ host }) => host.includes(HOLE)))
    .filter(({ use }) => !isVetted(code, use))
    .map((item) => ({ ...item, settings: settingsBehind(item.use) }));
  const configured = uniqueBy(
    unknown.flatMap(({ settings, at }) => settings.slice(0, 1).map((name) => ({ name, at }))),
    ({ name }) => name,
  );
  const calls = (test: (flow: (typeof flows)[number]) => unknown) => flows.filter(test).map(({ use }) => use.call);
  const isSpliced = ({ taint }: (typeof flows)[number]) =>
    taint.shape & Shape.spliced && !(taint.shape & Shape.uncertain);
  const outcome = allOf([
    failOn(
      atEach(
        calls((flow) => flow.missing && isSpliced(flow)),
        'an argument becomes part of the host, and no allow-list is applied',
      ),
    ),
    openOn(
      'A tool fetches URLs of the caller’s choice, so it has no fixed list.',
      atEach(
        calls((flow) => flow.missing && !isSpliced(flow)),
        'the caller picks the host',
      ),
    ),
    openOn(
      'The caller’s host is checked; whether against a documented list needs reading.',
      atEach(
        calls(({ missing }) => !missing),
        'the host is checked first',
      ),
    ),
    openOn(
      'The host of a request could not be worked out.',
      atEach(
        unknown.filter(({ settings }) => settings.length === 0),
        'unknown host',
      ),
    ),
    ...known.map(({ host, at }) => documented(host, `requests go to ${host}`, at)),
    ...configured.map(({ name, at }) => documented(name, `requests go to the host in the setting ${name}`, at)),
    ...uniqueBy(requests, ({ service }) => service).flatMap(({ service, call }) =>
      service ? pass({ text: `${service} talks to its own or the configured endpoint`, at: call.at }) : [],
    ),
    networkLayer(server),
    underStrict(
      server,
      configured.map(({ name, at }) => ({ text: `the host comes from ${name}, not from a constant`, at })),
      'is there a documented way to change the list of hosts?',
    ),
  ]);
  return outcome.evidence.length === 0 && outcome.status === 'n/a'
    ? notApplicable('Every request goes to this machine.')
    : outcome;
});
