import { derived } from '../../facts/derived.ts';
import { type CodeFacts } from '../../facts/code/code-facts.ts';
import { isCallable } from '../../facts/code/models/model.ts';
import { Shape } from '../../facts/code/flow/safety.ts';
import { field, option, sketch } from '../../facts/code/flow/read.ts';
import { urlsOf } from '../../facts/code/effects.ts';
import { codeRule } from '../rule.ts';
import { type FlowRule, judgeFlows } from './judge-flows.ts';

const NAMES_AN_ADDRESS =
  /\b(urls?|uris?|links?|href|endpoint|host|hostname|domain|site|website|webhook|feed|address|server|instance|target|ip|port)\b/;

const FILTERING_CLIENT =
  /^(request-filtering-agent|ssrf-req-filter|got-ssrf|advocate|safehttpx)\b|doyensec\/safeurl|code\.dny\.dev\/ssrf/;

/** A check of the address at the moment of connecting. */
const connectHook = derived(
  ({ calls }: CodeFacts) =>
    calls.find(
      ({ api, args }) =>
        FILTERING_CLIENT.test(api) ||
        isCallable(option(args, 'lookup', 'Control', 'ControlContext')) ||
        isCallable(field(option(args, 'connect'), 'lookup')),
    )?.at,
);

export const SSRF: FlowRule = {
  kind: 'ssrf',
  sinks: ['url'],
  sinkNoun: 'direct HTTP request',
  describe: () => 'picks the host of a request, which may be an internal one',
  isDeclared: ({ taint, argumentWords, argumentDescription }) =>
    !(taint.shape & Shape.spliced) ||
    NAMES_AN_ADDRESS.test(argumentWords) ||
    /\b(url|host|domain)\b/i.test(argumentDescription),
  // Beside a client's own base URL, the value has to be a whole URL for the host to change.
  severity: ({ use }) => (urlsOf(use).includes(sketch(use.value)) ? 'high' : 'medium'),
  guardedElsewhere: connectHook,
  fix: 'Keep the value out of the host: put it after a fixed origin and a slash, or allow only letters, digits and dashes in it.',
  confine:
    'Compare the host with an allow-list, or resolve it and refuse private, loopback and link-local addresses, after each redirect too.',
  refs: ['CWE-918'],
};

export default codeRule((code) => judgeFlows(code, SSRF));
