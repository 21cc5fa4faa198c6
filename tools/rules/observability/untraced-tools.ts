import { namedValues } from '../../facts/behaviour/requests.ts';
import { branchesAround, termsIn } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { allArguments, sketch } from '../../facts/code/flow/read.ts';
import { Safe } from '../../facts/code/flow/safety.ts';
import { argumentTaints } from '../../facts/code/flow/taint.ts';
import type { LibraryCall } from '../../facts/code/flow/value.ts';
import { deploymentOf } from '../../facts/repo/deployment.ts';
import { findLines } from '../../facts/repo/search.ts';
import { revisionsServed, sdksOf, versionIs } from '../../facts/sdk-versions.ts';
import { unique } from '../../model/collections.ts';
import { listSome } from '../../model/text.ts';
import { atEach, toolCodeRule, unlessObjections } from '../behaviour/tool-code-rule.ts';
import { allOf, fail, notVerified, partial, pass } from '../outcome.ts';
import { NOTHING, partialOn } from '../repository.ts';

export const OPENTELEMETRY = /opentelemetry|^@vercel\/otel|^logfire\./;
export const PROVIDER = /^(\w*TracerProvider|NodeSDK|registerOTel|configure|configure_azure_monitor)$/;
const STARTS_SPAN = /^(start_as_current_span|start_span|startActiveSpan|startSpan|Start|span)$/;
const SETS_ATTRIBUTE = /^(set_?attributes?|add_?event)$/i;
const ZERO_CODE = /opentelemetry-instrument|auto-instrumentations-node|@opentelemetry\/\S{1,100}\/register/;
export const OTHER_TRACER = /^(dd-?trace|sentry_sdk|@sentry\/|newrelic|elasticapm|elastic-apm|.*DataDog\/dd-trace)/;

const isOtel = ({ api }: LibraryCall): boolean => OPENTELEMETRY.test(api);
const spansIn = (calls: LibraryCall[]) => calls.filter((call) => isOtel(call) && STARTS_SPAN.test(call.name));

/** What is recorded only under a switch is the operator's choice. */
const recordsArgument = (call: LibraryCall): boolean =>
  !branchesAround(call).some(({ test }) => /include|capture|record|enable|err\b/i.test(termsIn(test))) &&
  allArguments(call.args).some((value) => argumentTaints(value).some(({ safe }) => safe !== Safe.all));

const hasFixedExporter = (code: CodeFacts) =>
  code.calls.filter(
    (call) =>
      isOtel(call) &&
      call.name.endsWith('Exporter') &&
      namedValues(call).some(([key, value]) => /^(url|endpoint)$/.test(key) && value.kind === 'const' && sketch(value)),
  );

export default toolCodeRule((tools, code, server) => {
  const provider = code.calls.find((call) => isOtel(call) && PROVIDER.test(call.name));
  const launch = deploymentOf(server).launches.find(({ command, env }) =>
    ZERO_CODE.test([command, ...env.map(({ value }) => value)].join(' ')),
  );
  const setUp = provider?.at ?? launch?.at;
  if (!setUp) {
    const other = code.calls.find((call) => OTHER_TRACER.test(call.api) || isOtel(call));
    const [mention] = findLines(server.repo, code.files, /\b(TracerProvider|NodeSDK)\b/);
    const seen = other ? { text: `calls ${other.name} of a tracing library`, at: other.at } : mention;
    return seen
      ? notVerified('Tracing code exists, but no OpenTelemetry SDK was seen to start.', [seen])
      : fail('Neither the code nor a launch command starts an OpenTelemetry SDK.');
  }
  const bare = tools.filter(({ calls }) => spansIn(calls).length === 0);
  const elsewhere = spansIn(code.calls.filter(({ entry }) => entry.kind !== 'tool'));
  const sdkTraces = sdksOf(server).some(
    (sdk) => sdk.ecosystem === 'pypi' && versionIs(sdk, sdk.name === 'mcp' ? '>=2' : '>=3') !== 'no',
  );
  const instruments = code.calls.some(({ api }) => /instrument\w{0,60}[._-]mcp|McpInstrument/i.test(api));
  const coverage =
    elsewhere.length > 0 || sdkTraces || instruments
      ? notVerified('Middleware or the SDK may open the span of each tool call.', [
          { text: 'tracing is set up', at: setUp },
          ...atEach(elsewhere, 'opens a span'),
        ])
      : partial(`No span is opened in ${listSome(unique(bare.map(({ entry }) => entry.name)), 3)}.`);
  const raw = tools.flatMap(({ calls }) =>
    calls.filter((call) => (SETS_ATTRIBUTE.test(call.name) || spansIn([call]).length > 0) && recordsArgument(call)),
  );
  const propagates = code.calls.some((call) => isOtel(call) && /^extract$/i.test(call.name));
  const marksErrors = code.calls.some(({ name }) =>
    /^(set_?status|record_?(exception|error)|start_as_current_span)$/i.test(name),
  );
  return unlessObjections(
    allOf([
      bare.length > 0 ? coverage : NOTHING,
      partialOn(atEach(raw, "a span records the caller's raw argument")),
      partialOn(hasFixedExporter(code).map(({ at }) => ({ text: "the exporter's endpoint is fixed in the code", at }))),
      bare.length === 0 && !marksErrors ? partial('No span is given an error status.') : NOTHING,
      revisionsServed(server).includes('2026-07-28') && !sdkTraces && !propagates
        ? partial('The trace context in _meta is never extracted.')
        : NOTHING,
    ]),
    pass({
      text: 'an OpenTelemetry SDK is started, and every tool opens a span with an error status and no raw argument',
      at: setUp,
    }),
  );
});
