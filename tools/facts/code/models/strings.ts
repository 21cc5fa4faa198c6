import type { Location } from '../../../model/location.ts';
import { slice } from '../flow/evaluate.ts';
import { concatenate, mapOptions, newList, several, tuple } from '../flow/heap.ts';
import { iterate } from '../flow/iterate.ts';
import { anyOf } from '../flow/join.ts';
import type { Machine } from '../flow/machine.ts';
import { index } from '../flow/members.ts';
import { hasSubstring } from '../flow/membership.ts';
import { numberFrom } from '../flow/operators.ts';
import { allArguments, argument, constantOf, elementAt, sketch, stringOf } from '../flow/read.ts';
import { LEADING, POSITION, Safe, safeWithout, Shape } from '../flow/safety.ts';
import { argumentTaints, derive } from '../flow/taint.ts';
import { either, guards, guardTest } from '../flow/tests.ts';
import { formatText, PATH_OBJECT } from '../flow/texts.ts';
import {
  type Arguments,
  certain,
  constant,
  type Element,
  NULL,
  opaque,
  positional,
  UNDEFINED,
  unknown,
  type Value,
} from '../flow/value.ts';
import type { Rows } from './api-table.ts';
import { arg, asMethod, isCallable, type Method, type Model, returnsArgument, transforms } from './model.ts';
import { patternSafety } from './pattern-safety.ts';
import { allMatches, matchOrNull, patternOf, replaced } from './patterns.ts';
import { endsWith, isNormalised, startsWith } from './prefix-checks.ts';

const first = (args: Arguments): Value => argument(args, 0) ?? UNDEFINED;

/** Changes nothing that matters to a sink. */
const keeps =
  (fold: (text: string) => string): Method =>
  (_m, text) =>
    text.kind === 'const' ? constant(fold(String(text.value))) : text;

function strips(side: 'left' | 'right' | 'both'): Method {
  return (_m, text, args) => {
    const characters = stringOf(first(args));
    if (text.kind !== 'const') {
      const safe =
        side === 'right'
          ? 0
          : (characters ?? '').split('').reduce((bits, character) => bits | (safeWithout(character) & LEADING), 0);
      return safe && argumentTaints(text).length > 0 ? derive([text], { safe }) : text;
    }
    const whole = String(text.value);
    const drops = (character: string) =>
      characters === undefined ? /\s/.test(character) : characters.includes(character);
    let [start, end] = [0, whole.length];
    while (side !== 'right' && start < end && drops(whole.charAt(start))) start++;
    while (side !== 'left' && start < end && drops(whole.charAt(end - 1))) end--;
    return constant(whole.slice(start, end));
  };
}

export function joinTexts(m: Machine, elements: readonly Element[], separator: Value, at: Location): Value {
  const restored = safeWithout(stringOf(separator) ?? '') & ~Safe.space;
  const parts = elements.flatMap(({ value, group }, position) => {
    // Pieces that a split freed of a character have it between them again.
    const isPieces =
      group !== undefined &&
      value.kind === 'opaque' &&
      value.taints.some(({ safe, shape }) => safe & restored && shape & Shape.cut);
    const whole = isPieces ? derive([value], { loseSafe: restored }) : value;
    const part = group === undefined || value.kind !== 'const' ? whole : anyOf([value, constant('')]);
    return position > 0 ? [separator, part] : [part];
  });
  return concatenate(m, parts, at);
}

/** The first word of a command line, when no argument has a part in it. */
function firstWord(text: Value): Value | undefined {
  if (text.kind !== 'text') return undefined;
  const [head = UNDEFINED, next] = text.parts;
  const written = /^\s*([\w./-]+)\s/.exec(sketch(text))?.[1];
  if (written) return constant(written);
  return argumentTaints(head).length === 0 && /^\s/.test(sketch(next)) ? head : firstWord(head);
}

export function split(m: Machine, text: Value, separator: string | undefined): Value {
  const onSpace = separator === undefined || /^\s+$/.test(separator);
  if (text.kind === 'const') {
    const whole = String(text.value);
    return newList(
      m,
      certain((separator === undefined ? whole.trim().split(/\s+/) : whole.split(separator)).map(constant)),
    );
  }
  const program = onSpace ? firstWord(text) : undefined;
  // A value that was quoted for a shell stays one word.
  const quoted = argumentTaints(text).every(({ safe }) => safe & (Safe.shellQuoted | Safe.space));
  const change = onSpace
    ? { shape: quoted ? 0 : Shape.split, loseShape: POSITION, loseSafe: quoted ? 0 : LEADING }
    : { safe: safeWithout(separator) & ~Safe.dotDot, shape: Shape.cut, loseShape: POSITION, loseSafe: LEADING };
  return newList(m, [...(program ? [{ value: program }] : []), several(derive([text], change))]);
}

/** The patterns that real code applies to names and descriptions, and that cannot backtrack. */
const isPlainPattern = (source: string): boolean =>
  source.length < 40 && !/[*+}].{0,40}[*+{]|\)[*+{]|\\\d|(\?[^?]*){4}/.test(source);

function replaces(everywhere: boolean): Method {
  return (m, text, args, at) => {
    const [sought, given] = [first(args), argument(args, 1)];
    // A function fills a template with values of its own. On an argument, it escapes what it is given.
    const fills = isCallable(given) && argumentTaints(text).length === 0 && m.requestStart > 0;
    const replacement = given && fills ? m.callBack(given, positional(unknown(), unknown(), unknown()), at) : given;
    const [whole, literal, substitute] = [stringOf(text), stringOf(sought), stringOf(replacement)];
    const all = everywhere || m.language !== 'javascript';
    if (whole !== undefined && substitute !== undefined) {
      if (literal !== undefined)
        return constant(all ? whole.split(literal).join(substitute) : whole.replace(literal, () => substitute));
      if (sought.kind === 'pattern' && isPlainPattern(sought.source) && whole.length < 5000)
        return constant(whole.replace(new RegExp(sought.source, sought.flags), substitute));
    }
    if (sought.kind !== 'pattern')
      return replaced(
        m,
        text,
        all ? safeWithout(literal ?? '') : 0,
        replacement,
        at,
        literal?.replaceAll('\\', '\\\\'),
      );
    // Normalising has moved every `..` to the start.
    if (/^\^\((\?:)?\\\.\\\..*\)\+$/.test(sought.source) && isNormalised(text))
      return derive([text], { safe: Safe.dotDot });
    const safe = patternSafety(sought.source, sought.flags, 'anywhere').whenUnmatched;
    const everyOne = sought.flags.includes('g')
      ? safe
      : sought.source.startsWith('^') && sought.source.endsWith('+')
        ? safe & LEADING
        : 0;
    return replaced(m, text, everyOne, replacement, at, sought.source);
  };
}

const format: Method = (m, text, args, at) => {
  const template = stringOf(text);
  if (template === undefined) return derive([text, ...allArguments(args)]);
  let next = 0;
  const parts = template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, position) => {
    if (position % 2 === 0) return constant(piece);
    if (piece === '{{' || piece === '}}') return constant(piece.charAt(0));
    const key = /^\{(\w*)/.exec(piece)?.[1] ?? '';
    if (/^\d*$/.test(key)) return elementAt(args.positional, key ? Number(key) : next++) ?? unknown();
    return args.named?.get(key) ?? (args.moreNamed ? m.member(args.moreNamed, key, at) : unknown());
  });
  return concatenate(m, parts, at);
};

const indexOf: Method = (m, text, args, at) =>
  mapOptions(m, hasSubstring(m, text, first(args), at), (found) =>
    constantOf(found) ? numberFrom(text) : constant(-1),
  );
const isWord: Method = (m, text, _args, at) => guardTest(m, text, at, Safe.all, true);
const part: Method = (m, text, args) => slice(m, text, argument(args, 0), argument(args, 1));
const splits: Method = (m, text, args) =>
  split(m, text, first(args).kind === 'pattern' ? undefined : stringOf(first(args)));
const shortened: Method = (_m, text, args) => {
  const [whole, end] = [stringOf(text), stringOf(first(args))];
  if (whole === undefined || end === undefined) return text.kind === 'const' ? unknown() : text;
  return constant(
    whole.startsWith(end) ? whole.slice(end.length) : whole.endsWith(end) ? whole.slice(0, -end.length) : whole,
  );
};

const METHODS: Record<string, Method> = {
  'toString valueOf normalize encode decode String padStart padEnd title capitalize as_posix get_secret_value': keeps(
    (text) => text,
  ),
  'toLowerCase toLocaleLowerCase lower casefold': keeps((text) => text.toLowerCase()),
  'toUpperCase upper': keeps((text) => text.toUpperCase()),
  'trim strip': strips('both'),
  'trimStart lstrip': strips('left'),
  'trimEnd rstrip': strips('right'),
  'removeprefix removesuffix': shortened,
  'slice substring substr': part,
  charAt: (m, text, args, at) => index(m, text, first(args), at),
  'split rsplit partition rpartition': splits,
  splitlines: (m, text) => split(m, text, '\n'),
  replace: replaces(false),
  replaceAll: replaces(true),
  'format format_map': format,
  concat: (m, text, args, at) => concatenate(m, [text, ...allArguments(args)], at),
  join: (m, separator, args, at) =>
    m.language === 'python' ? joinTexts(m, iterate(m, first(args), at), separator, at) : undefined,
  'startsWith startswith': (m, text, args, at) => startsWith(m, text, first(args), at),
  'endsWith endswith': (m, text, args, at) => endsWith(m, text, first(args), at),
  'indexOf lastIndexOf find rfind': indexOf,
  'isalnum isalpha isdigit isdecimal isnumeric isidentifier': isWord,
  match: (m, text, args, at) => matchOrNull(m, patternOf(first(args)), text, 'anywhere', at),
  matchAll: (m, text, args) => allMatches(m, patternOf(first(args)), text),
  'toFixed toISOString isoformat strftime localeCompare charCodeAt count': (_m, text) => numberFrom(text),
};

/** A key lists the names that the languages have for one method. */
export const byName = <T>(methods: Record<string, T>): Map<string, T> =>
  new Map(
    Object.entries(methods).flatMap(([names, method]) => names.split(' ').map((name) => [name, method] as const)),
  );

export const STRING_METHODS = byName(METHODS);

/** A path object becomes a string, with a string's methods. */
const toText: Model = (m, call) =>
  concatenate(
    m,
    [
      mapOptions(m, arg(call, 0), (value) =>
        value.kind === 'opaque' && value.api === PATH_OBJECT ? { ...value, api: '?', fields: undefined } : value,
      ),
    ],
    call.at,
  );
const toNumber: Model = (m, call) =>
  mapOptions(m, arg(call, 0), (value) =>
    value.kind === 'const' && Number.isFinite(Number(value.value ?? NaN))
      ? constant(Number(value.value))
      : numberFrom(value),
  );

/** Python's conversions raise on anything but a number. */
const toNumberOrRaise: Model = (m, call) => {
  const text = arg(call, 0);
  if (text.kind === 'opaque' && text.input !== undefined) m.state.assume(guards(text, Safe.all));
  return toNumber(m, call);
};

/** Go's parsers give an error for anything but their own narrow format. */
const toNumberOrError: Model = (m, call) => {
  const text = arg(call, 0);
  if (argumentTaints(text).length === 0) return toNumber(m, call);
  const failure = opaque('<error>', [], { truthy: true });
  return mapOptions(m, either(guards(text, Safe.all)), (parses) =>
    tuple(m, numberFrom(text), constantOf(parses) ? NULL : failure),
  );
};

export const sprintf = (m: Machine, [template, ...values]: Value[], at: Location): Value =>
  mapOptions(m, template ?? UNDEFINED, (option) => {
    if (option.kind === 'const') return formatText(m, String(option.value), values, at);
    return argumentTaints(option).length > 0
      ? concatenate(m, [option, ...values], at)
      : formatText(m, sketch(option), values, at);
  });

const dedent: Model = (_m, call) => {
  const text = stringOf(arg(call, 0));
  return text === undefined ? arg(call, 0) : constant(text.replace(/^[ \t]+/gm, ''));
};

const containsAny: Model = (m, call) => {
  const safe = (stringOf(arg(call, 1)) ?? '').split('').reduce((bits, character) => bits | safeWithout(character), 0);
  return guardTest(m, arg(call, 0), call.at, safe, false);
};

export const STRING_MODELS: Rows<Model> = {
  javascript: {
    'String Buffer.from': toText,
    Number: (m, call) =>
      argumentTaints(arg(call, 0)).length > 0 ? { ...numberFrom(arg(call, 0)), call } : toNumber(m, call),
    'parseInt parseFloat BigInt Number.{parseInt,parseFloat}': toNumber,
    'Math.*': (_m, call) => ({ ...numberFrom(...allArguments(call.args)), call }),
    'dedent ts-dedent.dedent': dedent,
    '{lodash,lodash-es}.{trim,trimStart,trimEnd,toString,toLower,toUpper,clone,cloneDeep}': returnsArgument(0),
    'util.format': (m, call) => sprintf(m, allArguments(call.args), call.at),
    'decodeURIComponent decodeURI atob querystring.unescape': transforms({ loseSafe: Safe.all }),
  },
  python: {
    'str bytes os.fspath': toText,
    'int float': toNumberOrRaise,
    'round abs': toNumber,
    compile: returnsArgument(0),
    'string.Template().{substitute,safe_substitute} jinja2*.render': transforms({ shape: Shape.spliced }),
    'textwrap.dedent inspect.cleandoc': dedent,
    'repr json.dumps': transforms({ safe: Safe.newline | Safe.leadingDash, shape: Shape.literal }),
    'urllib.parse.{unquote,unquote_plus} base64.b64decode': transforms({ loseSafe: Safe.all }),
  },
  go: {
    string: toText,
    'int int32 int64 uint uint32 uint64 float32 float64 strconv.{Itoa,FormatInt,FormatFloat}': toNumber,
    'strconv.{Atoi,ParseInt,ParseUint,ParseFloat} time.ParseDuration': toNumberOrError,
    'strings.Map': (m, call) => derive([m.invoke(arg(call, 0), positional(arg(call, 1)), call)]),
    'fmt.Sprintf': (m, call) => sprintf(m, allArguments(call.args), call.at),
    'fmt.{Sprint,Sprintln}': (m, call) => concatenate(m, allArguments(call.args), call.at),
    'strconv.Quote': (m, call) => formatText(m, '%q', [arg(call, 0)], call.at),
    'strings.{TrimSpace,Trim}': asMethod('trim'),
    'strings.TrimLeft': asMethod('lstrip'),
    'strings.TrimRight': asMethod('rstrip'),
    'strings.{TrimPrefix,TrimSuffix}': asMethod('removeprefix'),
    'strings.ToLower': asMethod('lower'),
    'strings.ToUpper': asMethod('upper'),
    'strings.{Split,SplitN,Fields}': asMethod('split'),
    'strings.{Replace,ReplaceAll}': asMethod('replaceAll'),
    'strings.HasPrefix': asMethod('startsWith'),
    'strings.HasSuffix': asMethod('endsWith'),
    'strings.{Index,IndexByte,IndexRune}': asMethod('indexOf'),
    'strings.{Contains,ContainsRune}': (m, call) => hasSubstring(m, arg(call, 0), arg(call, 1), call.at),
    'strings.ContainsAny': containsAny,
    'strings.NewReplacer().Replace': (m, call) => {
      const pairs = call.receiver?.kind === 'opaque' && call.receiver.call ? allArguments(call.receiver.call.args) : [];
      const safe = pairs.reduce(
        (bits, sought, position) => (position % 2 === 0 ? bits | safeWithout(sketch(sought)) : bits),
        0,
      );
      return replaced(m, arg(call, 0), safe, undefined, call.at);
    },
    'strings.Join': (m, call) => joinTexts(m, iterate(m, arg(call, 0), call.at), arg(call, 1), call.at),
    '{strings,bytes}.{NewReader,NewBuffer,NewBufferString}': (_m, call) => arg(call, 0),
    'strings.{Cut,CutPrefix,CutSuffix,Title,Repeat} bytes.*': transforms(),
    'net/url.{QueryUnescape,PathUnescape}': transforms({ loseSafe: Safe.all }),
  },
};
