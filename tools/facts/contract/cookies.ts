// The cookies that a server sets, in one form whichever library takes them.
import type { Location } from '../../model/location.ts';
import { onePerLine } from '../behaviour/sites.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { allArguments, alternatives, argument, field, fieldsOf, option, sketch, spellings } from '../code/flow/read.ts';
import type { LibraryCall, Value } from '../code/flow/value.ts';
import { apiTable } from '../code/models/api-table.ts';
import { derived } from '../derived.ts';
import { HOLE } from '../surface/surface.ts';

export interface Cookie {
  name: string;
  /** By lower-case name without separators, such as `httponly`. A value has HOLE where it is not known. */
  attributes: Map<string, string>;
  /** How many of `maxage`'s units make a second. */
  perSecond: number;
  /** It may have further attributes. */
  isOpen: boolean;
  at: Location;
}

interface Shape {
  name: (call: LibraryCall) => Value | undefined;
  options?: (call: LibraryCall) => Value | undefined;
  defaults?: Record<string, string>;
  perSecond?: number;
}

const nth =
  (position: number, ...keywords: string[]) =>
  (call: LibraryCall) =>
    argument(call.args, position, ...keywords);
const ROOT = { path: '/' };

const shapeOf = apiTable<Shape>({
  javascript: {
    'hono/cookie.{setCookie,setSignedCookie}': {
      name: nth(1),
      options: ({ args }) => args.positional.at(-1)?.value,
      defaults: ROOT,
    },
    '*.setCookie cookie.serialize': { name: nth(0), options: nth(2) },
    '*.cookie': { name: nth(0), options: nth(2), defaults: ROOT, perSecond: 1000 },
    'express-session': {
      name: ({ args }) => option(args, 'name'),
      options: ({ args }) => option(args, 'cookie'),
      defaults: { ...ROOT, name: 'connect.sid', httponly: 'true' },
      perSecond: 1000,
    },
  },
  python: { '*.set_cookie': { name: nth(0, 'key'), defaults: { ...ROOT, samesite: 'lax' } } },
  go: {
    'net/http.SetCookie': { name: (call) => field(nth(1)(call), 'Name'), options: nth(1) },
  },
});

const plain = (key: string): string => key.replace(/[-_\s]/g, '').toLowerCase();

/** A switch that is on in some mode counts as on: `Secure` is commonly off in development alone. */
function spelled(value: Value): string {
  const options = alternatives(value);
  if (options.some((item) => item.kind === 'const' && item.value === true)) return 'true';
  const [first] = options;
  return (first?.kind === 'opaque' && /SameSite(\w{1,20})Mode$/.exec(first.api)?.[1]) || sketch(value);
}

function fromCall(call: LibraryCall, { name, options, defaults = {}, perSecond = 1 }: Shape): Cookie {
  const given = options?.(call);
  const pairs = [...fieldsOf(given), ...(call.args.named ?? [])].map(
    ([key, value]) => [plain(key), spelled(value)] as const,
  );
  const isOpen =
    call.args.moreNamed !== undefined ||
    alternatives(given).some(
      (item) => item.kind === 'opaque' || (item.kind === 'aggregate' && item.spreads.value.length > 0),
    );
  const attributes = new Map([...Object.entries(defaults), ...pairs]);
  return { name: sketch(name(call)) || (defaults.name ?? HOLE), attributes, perSecond, isOpen, at: call.at };
}

function fromHeader(header: Value, { at }: LibraryCall): Cookie[] {
  const [text = ''] = spellings(header).sort((a, b) => b.length - a.length);
  const [pair = '', ...rest] = text.split(';');
  // A library made the text, and its call is read by itself.
  if (!pair.includes('=')) return [];
  const attributes = new Map(
    rest.map((part) => part.split('=')).map(([key = '', value = 'true']) => [plain(key), value.trim()]),
  );
  return [
    {
      name: pair.split('=')[0] ?? '',
      attributes,
      perSecond: 1,
      isOpen: [...attributes.keys()].some((key) => key.includes(HOLE)),
      at,
    },
  ];
}

function cookiesIn(code: CodeFacts, call: LibraryCall): Cookie[] {
  const shape = shapeOf(code.language, call.api);
  if (shape) return [fromCall(call, shape)];
  const [first, second] = allArguments(call.args);
  const header =
    first?.kind === 'const' && /^set-cookie$/i.test(sketch(first))
      ? second
      : (option(call.args, 'Set-Cookie') ?? field(option(call.args, 'headers'), 'Set-Cookie'));
  return header ? fromHeader(header, call) : [];
}

export const isDeletion = ({ attributes }: Cookie): boolean => Number(attributes.get('maxage') || 1) <= 0;

export const cookiesOf = derived((code: CodeFacts): Cookie[] =>
  onePerLine(code.calls.flatMap((call) => cookiesIn(code, call))),
);
