import type { Location } from '../../../model/location.ts';
import { anyOf } from '../flow/join.ts';
import type { CallSite, Machine } from '../flow/machine.ts';
import { extendApi } from '../flow/members.ts';
import { allArguments, alternatives, elementsOf } from '../flow/read.ts';
import { Shape } from '../flow/safety.ts';
import { changed, taintsOf, taintsOfAll } from '../flow/taint.ts';
import {
  type Arguments,
  isNullish,
  type LibraryCall,
  opaque,
  type Opaque,
  positional,
  type Taint,
  UNDEFINED,
  unknown,
  type Value,
} from '../flow/value.ts';
import type { Language } from '../ir.ts';
import { apiTable, type Rows } from './api-table.ts';
import { CONTROL_MODELS } from './control.ts';
import { LIST_MODELS } from './lists.ts';
import { isCallable, type Model } from './model.ts';
import { OBJECT_MODELS } from './objects.ts';
import { PATH_MODELS } from './paths.ts';
import { PATTERN_MODELS } from './patterns.ts';
import { REFLECTION_MODELS } from './reflection.ts';
import { registrationOf } from './registrations.ts';
import { SANITISER_MODELS } from './sanitisers.ts';
import { ENVIRONMENT, SETTING_MODELS } from './settings.ts';
import { sinkOf } from './sinks.ts';
import { STRING_MODELS } from './strings.ts';
import { URL_MODELS } from './urls.ts';
import { VALIDATOR_MODELS } from './validators.ts';

const TABLES = [
  CONTROL_MODELS,
  SETTING_MODELS,
  STRING_MODELS,
  PATTERN_MODELS,
  LIST_MODELS,
  OBJECT_MODELS,
  REFLECTION_MODELS,
  PATH_MODELS,
  URL_MODELS,
  SANITISER_MODELS,
  VALIDATOR_MODELS,
];
const rowsFor = (language: Language): Record<string, Model> =>
  Object.fromEntries(TABLES.flatMap((table) => Object.entries(table[language] ?? {})));
const MODELS: Rows<Model> = { javascript: rowsFor('javascript'), python: rowsFor('python'), go: rowsFor('go') };
const modelOf = apiTable(MODELS);

/** Runs a function on a path of its own, which rejoins the caller's whatever happens on it. */
export function callBack(m: Machine, callback: Value, args: Arguments, at: Location): Value {
  let result: Value = UNDEFINED;
  const run = () => void (result = m.invoke(callback, args, { at }));
  m.state.branch([run, () => undefined], (arm) => arm());
  return result;
}

/** Schema builders keep their functions until they parse something. */
const KEEPS_CALLBACKS =
  /^(zod|valibot|pydantic|dataclasses|reflect|functools|inspect|typing)\b|^\?.*\.(refine|superRefine|transform|preprocess)$|cobra\.Command(\(\)\.AddCommand)?$/;
/** Decorators for routes and commands, which the library calls when it likes. */
const CALLED_BY_LIBRARY = /^(\w*route|get|post|put|delete|middleware|command|callback|on_event)$/;
/** A listener's result is not the call's. */
const LISTENS =
  /^(on|once|addEventListener|use|listen|get|post|put|delete|all|set(Timeout|Interval|Immediate)|Handle|HandleFunc)$/;

function runCallbacks(m: Machine, call: LibraryCall): Value[] {
  const given = allArguments(call.args);
  const callbacks = given.filter(isCallable);
  for (const value of given)
    if (value.kind === 'aggregate' && !value.type && value.module === undefined)
      for (const cell of value.fields.values()) if (isCallable(cell.value)) callbacks.push(cell.value);
  if (callbacks.length === 0) return callbacks;
  const isRoute = m.requestStart === 0 && LISTENS.test(call.name);
  const datum = (position: number) =>
    opaque(
      isRoute ? `<callback ${position}>` : '?',
      taintsOf(call.receiver).map((taint) => changed(taint, { piece: call.name })),
      { operands: [call.callee] },
    );
  const results = callbacks.map((callback) => callBack(m, callback, positional(datum(0), datum(1), datum(2)), call.at));
  return LISTENS.test(call.name) || m.language === 'go'
    ? []
    : results.filter((result) => !isNullish(result) && result.kind !== 'const');
}

/** A plain function of an unknown library may return its input; a method of a client, or anything awaited, fetches something else. */
function resultTaints(m: Machine, call: LibraryCall): readonly Taint[] {
  const sink = sinkOf(m.language, call.api);
  if (sink) return sink.kind === 'request' ? [{ origin: 'response', name: call.api, safe: 0, shape: 0 }] : [];
  if (call.api === 'os.Environ' || ENVIRONMENT.test(call.api.replace(/\.(copy|items|values)$/, '')))
    return [{ origin: 'environment', name: call.api, safe: 0, shape: 0 }];
  const own = call.callee.taints.map((taint) => changed(taint, { piece: call.name }));
  if (/(Error|Exception)$/.test(call.name))
    return taintsOfAll(allArguments(call.args)).map((taint) => changed(taint, { piece: 'error' }));
  const buildsObject =
    m.language === 'go' ? /^(New|With)/.test(call.name) : /^([A-Z]|create|get_?[lL]ogger)/.test(call.name);
  if (
    call.awaited ||
    buildsObject ||
    call.api.includes('()') ||
    /^[?<]|^(os|fs|time|console|logging|log|io|net|context|tempfile|glob)\b/.test(call.api)
  )
    return own;
  const passed = taintsOfAll(allArguments(call.args)).filter(({ origin }) => origin === 'argument');
  return [...own, ...passed.map((taint) => changed(taint, { shape: Shape.uncertain, piece: call.name }))];
}

export function callLibrary(m: Machine, callee: Opaque, args: Arguments, site: CallSite): Value {
  const call = m.record(callee, args, site);
  const modelled = modelOf(m.language, call.api)?.(m, call);
  if (modelled) return modelled;
  const registers = registrationOf(m.language, call) !== undefined;
  if (registers) m.registrations++;
  const decorated = args.positional[0]?.value;
  if (m.language === 'python' && registers && isCallable(decorated) && !site.decorates) return decorated ?? UNDEFINED;
  // What a library made of a function, such as a retrying or rate-limited one, still calls it.
  const wrapped =
    callee.call && !callee.owner && !site.decorates && !registers
      ? allArguments(callee.call.args).find(isCallable)
      : undefined;
  if (wrapped && !allArguments(args).some(isCallable)) return m.invoke(wrapped, args, site);
  const lifespan = registers ? args.named?.get('lifespan') : undefined;
  if (lifespan && isCallable(lifespan))
    m.lifespan = anyOf(elementsOf(callBack(m, lifespan, positional(unknown()), call.at)));
  const holds = registers || m.decorating || KEEPS_CALLBACKS.test(call.api);
  if (site.decorates && decorated && CALLED_BY_LIBRARY.test(call.name)) m.handedOver.push(...alternatives(decorated));
  const returned = holds ? [] : runCallbacks(m, call);
  const isNew =
    site.isNew === true ||
    (m.language === 'python' && /^[A-Z]/.test(call.name)) ||
    /^zod\b/.test(call.api) ||
    (m.language === 'go' && call.name.startsWith('New') && !call.name.includes('Client'));
  const result = opaque(extendApi(call.api, '()'), resultTaints(m, call), { call, truthy: isNew });
  return returned.length > 0 && m.requestStart > 0 ? anyOf([...returned, unknown()]) : result;
}
