// The cross-origin policies in front of the MCP endpoints, in one form whichever library takes them.
import { groupBy } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import { onePerLine } from '../behaviour/sites.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { allArguments, ancestry, defaultsOf, elementsOf, framesOf, option, sketch } from '../code/flow/read.ts';
import { isNullish, type LibraryCall, type Value } from '../code/flow/value.ts';
import { apiTable } from '../code/models/api-table.ts';
import { HOLE } from '../surface/surface.ts';
import { branchesAround } from './branches.ts';
import type { Endpoint } from './endpoints.ts';
import { defaultTexts, isOnByDefault } from './paths.ts';
import { goOption } from './sessions.ts';

/** Each list is in lower case, as it is by default. `*` stands for anything, and HOLE for what is not known. */
export interface CorsPolicy {
  origins: string[];
  allowed: string[];
  exposed: string[];
  credentials: boolean;
  at: Location;
}

type Part = Exclude<keyof CorsPolicy, 'at'>;
type Library = Record<Part, string> & { defaults: Partial<Record<Part, string[]>> };

const ANY = ['*'];
const NODE = { origins: 'origin', credentials: 'credentials', defaults: { origins: ANY, allowed: ANY } };
const GO = { origins: 'AllowedOrigins', allowed: 'AllowedHeaders', exposed: 'ExposedHeaders' };

const libraryOf = apiTable<Library>({
  javascript: {
    'cors @fastify/cors': { ...NODE, allowed: 'allowedHeaders', exposed: 'exposedHeaders' },
    'hono/cors.cors': { ...NODE, allowed: 'allowHeaders', exposed: 'exposeHeaders' },
  },
  python: {
    '*.CORSMiddleware': {
      origins: 'allow_origins',
      allowed: 'allow_headers',
      exposed: 'expose_headers',
      credentials: 'allow_credentials',
      defaults: {},
    },
  },
  go: {
    '*/cors.{New,Handler,Default}': { ...GO, credentials: 'AllowCredentials', defaults: { origins: ANY } },
    '*/cors.AllowAll': { ...GO, credentials: 'AllowCredentials', defaults: { origins: ANY, allowed: ANY } },
  },
});

function listed(value: Value | undefined, call: LibraryCall): string[] {
  return defaultsOf(value, call.conditions).flatMap((item) => {
    if (item.kind === 'list') return elementsOf(item).flatMap((element) => listed(element, call));
    if (isNullish(item) || (item.kind === 'const' && typeof item.value === 'boolean'))
      return item.kind === 'const' && item.value ? ANY : [];
    return defaultTexts(item, call).flatMap((text) => text.toLowerCase().match(/[^\s,]+/g) ?? []);
  });
}

function fromLibrary(code: CodeFacts, call: LibraryCall): CorsPolicy | undefined {
  // `add_middleware(CORSMiddleware, ...)` names the class, and gives its options beside it.
  const [first] = allArguments(call.args);
  const named = first?.kind === 'opaque' && !first.call ? libraryOf(code.language, first.api) : undefined;
  const library = libraryOf(code.language, call.api) ?? named;
  if (!library) return undefined;
  const isOpen =
    call.args.moreNamed !== undefined || (!named && code.language !== 'python' && first?.kind === 'opaque');
  const list = (part: Part) => {
    const value = option(call.args, library[part]);
    if (value) return listed(value, call);
    const isJudged = part === 'origins' && option(call.args, 'allow_origin_regex', 'AllowOriginFunc');
    return isOpen || isJudged ? [HOLE] : (library.defaults[part] ?? []);
  };
  const credentials = isOnByDefault(option(call.args, library.credentials), call) === true;
  return { origins: list('origins'), allowed: list('allowed'), exposed: list('exposed'), credentials, at: call.at };
}

function fromMcpGo(call: LibraryCall): CorsPolicy | undefined {
  if (call.name !== 'WithStreamableHTTPCORS') return undefined;
  const list = (name: string, otherwise: string[]) => {
    const given = goOption(call, `WithCORSAllowed${name}`) ?? goOption(call, `WithCORS${name}`);
    return given ? allArguments(given.args).flatMap((value) => listed(value, given)) : otherwise;
  };
  return {
    origins: list('Origins', []),
    allowed: list('Headers', ['mcp-session-id']),
    exposed: list('ExposedHeaders', ['mcp-session-id']),
    credentials: goOption(call, 'WithCORSAllowCredentials') !== undefined,
    at: call.at,
  };
}

/** The headers that one function sets by hand. */
function fromHeaders(code: CodeFacts, calls: LibraryCall[]): CorsPolicy | undefined {
  const setting = (name: string) =>
    calls.flatMap((call) => {
      const [first, second] = allArguments(call.args);
      const header = `Access-Control-${name}`;
      const isNamed = first?.kind === 'const' && sketch(first).toLowerCase() === header.toLowerCase();
      const value = isNamed ? second : option(call.args, header);
      return value ? [{ value, call }] : [];
    });
  const list = (name: string) => setting(name).flatMap(({ value, call }) => listed(value, call));
  const [origin] = setting('Allow-Origin');
  if (!origin) return undefined;
  const isConditional = (call: LibraryCall) =>
    branchesAround(code, call.at).some(({ line }) => line >= (call.frame?.callee.node.line ?? 0));
  // Under an `if`, the origin may have been checked, or the wildcard asked for.
  const origins = setting('Allow-Origin').flatMap(({ value, call }) => {
    if (isConditional(call)) return [HOLE];
    return ancestry(value).some((item) => item.kind === 'opaque' && /^<callback 0>.*origin$/.test(item.api))
      ? ANY
      : listed(value, call);
  });
  const credentials = list('Allow-Credentials').includes('true');
  return { origins, allowed: list('Allow-Headers'), exposed: list('Expose-Headers'), credentials, at: origin.call.at };
}

export function corsPolicies(code: CodeFacts, endpoint: Endpoint): CorsPolicy[] {
  const plugged = endpoint.plugged.map(({ value }) => value);
  const made = new Set(plugged.map((value) => (value.kind === 'opaque' ? value.call : undefined)));
  const functions = new Set(plugged.flatMap((value) => (value.kind === 'closure' ? value.node : [])));
  const isAttached = (call: LibraryCall) =>
    made.has(call) || (/^(add_middleware|register)$/.test(call.name) && plugged.some((item) => item === call.receiver));
  const ofLibraries = code.calls.filter(isAttached).map((call) => fromLibrary(code, call) ?? fromMcpGo(call));
  const inHandlers = code.calls.filter(
    (call) => functions.size > 0 && framesOf(call).some(({ callee }) => functions.has(callee.node)),
  );
  const byHand = [...groupBy(inHandlers, ({ frame }) => frame).values()].map((calls) => fromHeaders(code, calls));
  return onePerLine([...ofLibraries, ...byHand].filter((policy) => policy !== undefined));
}
