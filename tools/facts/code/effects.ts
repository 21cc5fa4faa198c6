import { argumentTaints, taintsOfAll } from './flow/taint.ts';
import { uniqueBy } from '../../model/collections.ts';
import { truncate, words } from '../../model/text.ts';
import { type Effect, HOLE } from '../surface/surface.ts';
import {
  allArguments,
  ancestry,
  argument,
  defaultsOf,
  elementsOf,
  fieldsOf,
  option,
  sketch,
  spellings,
} from './flow/read.ts';
import type { LibraryCall, Value } from './flow/value.ts';
import { flowsOf } from './flows.ts';
import type { Language } from './ir.ts';
import { READS_VARIABLE } from './models/settings.ts';
import { serviceOf } from './models/services.ts';
import { type SinkUse, usesOf } from './uses.ts';

/** A request's whole URL, with its client's base. Settings stand at their defaults. */
export function urlsOf({ value, call }: SinkUse): string[] {
  const spell = (text: Value | undefined) => spellings(text, (choice) => defaultsOf(choice, call.conditions), 8);
  const clients = ancestry(call.callee).flatMap((item) => (item.kind === 'opaque' && item.call ? [item.call] : []));
  const [base] = [call, ...clients].flatMap(
    ({ args }) => option(args, 'baseURL', 'base_url', 'prefixUrl', 'baseUrl') ?? [],
  );
  return spell(value).flatMap((url) =>
    base && !/^\w+:\/\//.test(url)
      ? spell(base).map((start) => `${start.replace(/\/$/, '')}/${url.replace(/^\//, '')}`)
      : [url],
  );
}

export const hostOf = (url: string): string =>
  /^\w+:\/\/(?:[^/@]*@)?([^/?#]+)/.exec(url)?.[1]?.replace(new RegExp(`(?<=\\.[a-z]{1,63})${HOLE}.*`), '') ?? HOLE;

const KINDS = {
  shell: 'process',
  program: 'process',
  code: 'evaluation',
  path: 'file',
  url: 'request',
  sql: 'query',
} as const;

function targetsOf(use: SinkUse): string[] {
  if (use.kind === 'url') return urlsOf(use).map(hostOf);
  if (use.kind === 'shell' || use.kind === 'program') return [use.detail || HOLE];
  return [use.kind === 'code' ? use.call.name : truncate(sketch(use.value).replace(/\s+/g, ' ').trim(), 120) || HOLE];
}

const usesArguments = ({ receiver, args }: LibraryCall): boolean =>
  [receiver, ...allArguments(args)].some((value) => argumentTaints(value).length > 0);

/** A request that carries every variable at once. */
const sendsEnvironment = ({ kind, call }: SinkUse): boolean =>
  kind === 'url' &&
  taintsOfAll(allArguments(call.args)).some(({ origin, name }) => origin === 'environment' && !name.includes('#'));

function effectsOfUse(use: SinkUse): Effect[] {
  if (use.kind === 'option' || use.detail === 'sent') return [];
  const callerChosen = flowsOf(use).some(({ missing }) => missing);
  const environment: Effect[] = sendsEnvironment(use)
    ? [{ kind: 'environment', target: '*', action: 'read', callerChosen: false, at: use.call.at }]
    : [];
  return environment.concat(
    targetsOf(use).map((target) => ({
      kind: KINDS[use.kind as keyof typeof KINDS],
      target,
      action: use.action,
      callerChosen,
      usesArguments: usesArguments(use.call) || undefined,
      at: use.call.at,
    })),
  );
}

const VERBS: [RegExp, Effect['action']][] = [
  [/^(delete|del|remove|rem|drop|destroy|terminate|purge|flushall|flushdb|[hx]del|[slz]rem|[lr]pop|trash)$/, 'delete'],
  [
    /^(create|update|put|insert|upsert|set|add|send|patch|upload|write|publish|rename|modify|replace|move|merge|append|[hm]set|[szx]add|[lr]push|expire|reply|invite|archive)$/,
    'write',
  ],
  [
    /^(get|list|describe|search|find|read|query|fetch|retrieve|scan|count|head|lookup|download|info|history|exists|hget|hgetall|keys|[lxz]range|smembers)$/,
    'read',
  ],
];

/** Things that are "created" in order to ask a question. */
const ONLY_ASKS =
  /review|query|search|token|session|client|completion|embedding|presign|signed|paginator|openai|anthropic|genai/i;

/** What a service client's method does, going by its verb. */
function serviceEffect(language: Language, call: LibraryCall): Effect[] {
  const service = serviceOf(language, call.api);
  if (!service) return [];
  // `client.send(new DeleteThingCommand())`
  const command = call.name === 'send' ? argument(call.args, 0) : undefined;
  const parts = words(command?.kind === 'opaque' && command.call ? command.call.name : call.name);
  if (
    !call.api.includes('()') ||
    /\.(headers|searchParams|params)\.\w+$/.test(call.api) ||
    /Command$|^(New|With|set[A-Z_]|Set[A-Z])/.test(call.name)
  )
    return [];
  const verbAction = VERBS.find(([verb]) => parts.slice(0, 2).some((part) => verb.test(part)))?.[1];
  const action =
    verbAction === 'write' &&
    ONLY_ASKS.test(
      service.replace(/client/, '') +
        call.api
          .split('.')
          .slice(-2)
          .join()
          .replace(/^\w*client\w*/i, '') +
        parts.join(''),
    )
      ? 'unclear'
      : verbAction;
  return action || call.awaited
    ? [
        {
          kind: 'request',
          target: service,
          action: action ?? 'unclear',
          callerChosen: false,
          usesArguments: usesArguments(call) || undefined,
          at: call.at,
        },
      ]
    : [];
}

const RECIPIENT_FIELD = /^(to|cc|bcc|recipients?|to_?addrs?|(to|cc|bcc)(Addresses|Recipients))$/i;

/** Fixed addresses that a message goes to. */
function recipients(call: LibraryCall): Effect[] {
  const addressed: Value[] = [];
  const visit = (value: Value, depth: number, name = '') => {
    if (RECIPIENT_FIELD.test(name)) addressed.push(value);
    if (depth > 0) for (const [key, held] of fieldsOf(value)) visit(held, depth - 1, key);
  };
  call.args.named?.forEach((value, name) => visit(value, 0, name));
  for (const value of allArguments(call.args))
    if (value.kind === 'aggregate' && value.module === undefined) visit(value, 3);
  return addressed
    .flatMap((value) => [value, ...elementsOf(value)].flatMap((item) => spellings(item)))
    .flatMap((text) => text.match(/[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63})+/g) ?? [])
    .map((target) => ({ kind: 'recipient', target, action: 'write', callerChosen: false, at: call.at }));
}

function effectsOfCall(language: Language, call: LibraryCall): Effect[] {
  if (call.api === READS_VARIABLE)
    return [
      { kind: 'environment', target: sketch(argument(call.args, 0)), action: 'read', callerChosen: false, at: call.at },
    ];
  const uses = usesOf(language, call);
  const effects = uses.length > 0 ? uses.flatMap(effectsOfUse) : serviceEffect(language, call);
  return call.entry.kind === 'tool' ? effects.concat(recipients(call)) : effects;
}

/** A call counts for its tool and again for the server. */
const byCall = new WeakMap<LibraryCall, Effect[]>();

/** What these calls do to the world outside the server. */
export function effectsOf(language: Language, calls: readonly LibraryCall[]): Effect[] {
  const effects = calls.flatMap((call) => {
    const known = byCall.get(call) ?? effectsOfCall(language, call);
    byCall.set(call, known);
    return known;
  });
  return uniqueBy(effects, ({ kind, target, action, callerChosen, at }) =>
    [kind, target, action, callerChosen, at.file, at.line].join('\0'),
  );
}
