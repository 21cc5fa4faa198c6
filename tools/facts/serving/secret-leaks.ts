// Secrets and whole environments that reach a result, an error or a log unchanged.
import type { CodeFacts } from '../code/code-facts.ts';
import { assume, claimsSince, type Conditions } from '../code/flow/conditions.ts';
import { allowedOptions } from '../code/flow/join.ts';
import { allArguments, framesOf, option, partsOf } from '../code/flow/read.ts';
import { taintsOf } from '../code/flow/taint.ts';
import type { Frame, Opaque, Site, Value } from '../code/flow/value.ts';
import { publishableSettings } from '../code/models/publishable.ts';
import { ENVIRONMENT } from '../code/models/settings.ts';
import { derived } from '../derived.ts';
import { isSecretName } from '../secrets/names.ts';
import { logCalls } from './logs.ts';
import { plainestAtEachPlace } from './paths.ts';

export interface Leak {
  /** The setting's name. Absent for the whole environment. */
  secret?: string;
  into: 'result' | 'error' | 'log';
  /** For a log: whether it is written only at debug level. */
  isDebug?: boolean;
  site: Site;
}

/** Library functions whose result shows what they were given. Any other may hash, cut or mask it. */
const SHOWS_INPUT =
  /^(JSON\.stringify|util\.inspect|json\.dumps|repr|dict|yaml\.(dump|stringify)|pprint\.pformat|Object\.(entries|fromEntries|assign)|strings\.Join|encoding\/json\.Marshal\w*|fmt\.Errorf|errors\.New)$|(Error|Exception|TextContent|ToolResult|NewToolResult\w{1,40}|ResourceContents)$|\/zap\.(String|Any)$|^log\/slog\.(String|Any)$/;
const WHOLE_ENVIRONMENT = /^(os\.Environ|os\.environ\.(copy|items|values))\(\)$/;
const MOST_VISITS = 400;

function shownBy(value: Opaque): Value[] {
  if (value.api === '<json>') return value.operands ?? [];
  return value.call && SHOWS_INPUT.test(value.call.api) ? allArguments(value.call.args) : [];
}

/** The names of the secrets that can be read from a value. Undefined stands for the whole environment. */
function secretsIn(values: Value[], conditions?: Conditions): (string | undefined)[] {
  const publishable = publishableSettings(claimsSince(conditions));
  const seen = new Set(values);
  const found = new Set<string | undefined>();
  for (const value of seen) {
    if (seen.size > MOST_VISITS) break;
    let parts = value.kind === 'choice' || value.kind === 'opaque' ? [] : partsOf(value);
    for (const { value: option, when } of value.kind === 'choice' ? allowedOptions(value, conditions) : []) {
      if (publishableSettings(when).every((name) => publishable.includes(name))) parts.push(option);
      else for (const name of secretsIn([option], assume(conditions, when))) found.add(name);
    }
    if (value.kind === 'opaque') {
      const [taint] = taintsOf(value);
      if (value.api === '<setting>' && taint && isSecretSetting(taint.name)) found.add(taint.name);
      if (ENVIRONMENT.test(value.api) || WHOLE_ENVIRONMENT.test(value.api)) found.add(undefined);
      parts = shownBy(value);
    }
    // An instance decides for itself how it is shown.
    if (value.kind === 'aggregate' && value.type) parts = value.base ? [value.base] : [];
    for (const part of parts) seen.add(part);
  }
  return [...found].filter((name) => !name || !publishable.includes(name));
}

/** A flag's name has lost its dashes, so `--apikey` is known and `--authtoken` needs its words back. */
const isSecretSetting = (name: string): boolean =>
  isSecretName(name.startsWith('--') ? name.replace(/(token|secret|password|apikey)$/, '-$1') : name);

/** The project's own logging functions around a log call, innermost first. The line to mend is their caller's. */
function logWrappers(site: Site): Frame[] {
  const frames = framesOf(site);
  const end = frames.findIndex(
    ({ callee }) => !/^_?(log|write|info|debug|trace|warn|warning|error)$/i.test(callee.node.name),
  );
  return end === -1 ? frames : frames.slice(0, end);
}

export const secretLeaks = derived((code: CodeFacts): Leak[] => {
  // A setting that is opened as a file says where a secret is kept.
  const opened = [
    ...code.uses.flatMap(({ kind, value }) => (kind === 'path' ? [value] : [])),
    ...code.calls.flatMap(({ name, args }) => (/^from_\w*file$/.test(name) ? allArguments(args).slice(0, 1) : [])),
  ];
  const paths = new Set<string | undefined>(opened.flatMap((value) => taintsOf(value).map(({ name }) => name)));
  const leaks = (values: Value[], leak: Omit<Leak, 'secret'>): Leak[] =>
    secretsIn(values, leak.site.conditions)
      .filter((secret) => !paths.has(secret))
      .map((secret) => ({ ...leak, secret }));
  const redacts = code.calls.some(({ api, args }) => api.startsWith('pino') && option(args, 'redact'));
  const logged = logCalls(code).flatMap(({ call, level }) => {
    const shown = allArguments(call.args).filter(({ kind }) => !redacts || kind !== 'aggregate');
    const wrappers = logWrappers(call);
    const isDebug = level === 'debug' || wrappers.some(({ callee }) => /debug|trace/i.test(callee.node.name));
    return leaks(shown, { into: 'log', isDebug, site: { ...call, at: wrappers.at(-1)?.at ?? call.at } });
  });
  const answered = code.handlers.flatMap(({ result, happenings, entry }) => {
    const thrown = happenings.filter(({ kind, region }) => kind === 'throw' && region?.kind !== 'try');
    const site: Site = { at: entry.at, entry, conditions: undefined };
    const returns = happenings.filter(({ kind }) => kind === 'return');
    const returned = leaks(result ? [result] : [], { into: 'result', site }).flatMap((leak) => {
      const shows = (value: Value, conditions?: Conditions) => secretsIn([value], conditions).includes(leak.secret);
      const last = returns.findLast(({ value, conditions }) => shows(value, conditions));
      // The result has lost the path of a lone return, which may have shown that the value is no secret.
      return !last && returns.some(({ value }) => shows(value)) ? [] : [{ ...leak, site: last ?? site }];
    });
    return [...returned, ...thrown.flatMap((item) => leaks([item.value], { into: 'error', site: item }))];
  });
  return plainestAtEachPlace([...answered, ...logged], ({ site }) => site);
});
