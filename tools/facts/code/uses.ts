// Turns recorded calls into uses of sinks: which value goes where.
import { posix } from 'node:path';
import { type Effect, HOLE } from '../surface/surface.ts';
import {
  allArguments,
  alternatives,
  anyField,
  argument,
  constantOf,
  defaultsOf,
  elementsOf,
  madeFrom,
  option,
  sketch,
  spellings,
} from './flow/read.ts';
import { joinElements } from './flow/join.ts';
import { isFeasible } from './flow/conditions.ts';
import { Shape } from './flow/safety.ts';
import { argumentTaints, looksLikeSql } from './flow/taint.ts';
import { constant, type Element, type LibraryCall, type Value } from './flow/value.ts';
import type { Language } from './ir.ts';
import { sinkOf } from './models/sinks.ts';
import { type Place, RECEIVER, type Sink } from './models/sinks/sink.ts';

export interface SinkUse {
  /** `program` is the executable, and `option` an argument in a place where the program reads options. */
  kind: 'shell' | 'program' | 'option' | 'code' | 'path' | 'url' | 'sql';
  value: Value;
  call: LibraryCall;
  action: Effect['action'];
  /** For a process: the executable's name. For a request: the HTTP method. */
  detail?: string;
  /** A shell is used on some paths only, as for batch files on Windows. */
  isOccasional?: boolean;
  /** The shell runs in a container, away from the server's own rights. */
  isContained?: boolean;
}

function valuesAt(call: LibraryCall, places: Place[]): Value[] {
  return places.flatMap((place) => {
    const value =
      place === RECEIVER
        ? call.receiver
        : typeof place === 'number'
          ? argument(call.args, place)
          : option(call.args, place);
    const isOptions = alternatives(value).every(({ kind }) => kind === 'aggregate' || kind === 'closure');
    return value && !isOptions ? [value] : [];
  });
}

/** Lists and their alternatives, as one list. */
function flatten(elements: readonly Element[], call: LibraryCall, depth = 0): Element[] {
  return elements.flatMap((element): Element[] => {
    const options = (
      element.value.kind === 'choice' ? element.value.options : [{ value: element.value, when: [] }]
    ).filter(({ when }) => isFeasible(call.conditions, when));
    if (
      options.every(
        ({ value }) =>
          value.kind === 'aggregate' ||
          value.kind === 'closure' ||
          (value.kind === 'const' && (value.value ?? null) === null),
      )
    )
      return [];
    const lists = options.flatMap(({ value, when }) =>
      value.kind === 'list' ? [{ value: value.elements.value, when }] : [],
    );
    if (lists.length === 0 || depth > 3) return [element];
    const others = options
      .filter(({ value }) => value.kind === 'opaque')
      .map(({ value, when }) => ({ value: [{ value }], when }));
    return flatten(joinElements([...lists, ...others]), call, depth + 1);
  });
}

const SHELL = /^(sh|bash|zsh|dash|ash|fish|cmd|powershell|pwsh)$/;
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|osascript|Rscript|lua)$/;
const DATABASE_CLIENT = /^(psql|mysql|sqlcmd|clickhouse-client|duckdb)$/;
/** Common options that take no value, so that what follows them may still be an option. */
const SWITCH =
  /^(-[afrRvqyilhdDx]|-[a-z]{2,3}|--(no-[\w-]+|all|force|quiet|verbose|json|oneline|stat|cached|staged|porcelain|recursive|hard|soft|mixed|dry-run|name-only|name-status|bare|tags|prune|rm|detach|wait|global|yes|silent|all-namespaces|help))$/;

/** Where those letters do take a value. */
const TAKES_VALUE: [programs: RegExp, options: RegExp][] = [
  [/^(kubectl|oc|helm|docker|podman|flux)$/, /^-[fl]$/],
  [/^(psql|pg_dump|mysql|mysqldump|redis-cli|curl)$/, /^-[adfhDx]$/],
  [/^(ssh|scp|ffmpeg|ffprobe|tshark|tcpdump|nmap)$/, /^-([afilr]|[a-z]{2,3})$/],
  [/^(tar|pandoc|make|yt-dlp|youtube-dl|gh)$/, /^-(\w*f|[Rlq])$/],
];

const takesValue = (program: string, flag: string): boolean =>
  /^-[^=]+$/.test(flag) &&
  flag !== '--' &&
  (!SWITCH.test(flag) || TAKES_VALUE.some(([programs, options]) => programs.test(program) && options.test(flag)));

export const programName = (value: Value | undefined): string =>
  posix
    .basename(sketch(value).trim().split(/\s/)[0]?.replaceAll('\\', '/') ?? '')
    .replace(/\.exe$/, '')
    .replaceAll('"', '');

function argumentUses(argv: Element[], call: LibraryCall): SinkUse[] {
  const [head, ...rest] = argv;
  if (!head) return [];
  const detail = programName(head.value) || HOLE;
  const use = (kind: SinkUse['kind'], value: Value): SinkUse => ({ kind, value, call, action: 'unclear', detail });
  const uses = [use('program', head.value)];
  const words = argv.map(({ value }) => sketch(value));
  for (const [index, { value, group }] of rest.entries()) {
    const [previous = '', runner] = [words[index], argv.slice(0, index).map((element) => programName(element.value))];
    const isSplit = argumentTaints(value).some(({ shape }) => shape & Shape.split);
    const isAfterEnd = argv
      .slice(0, index + 1)
      .some(
        (element) =>
          /^--(end-of-options)?$/.test(sketch(element.value)) && (element.group === undefined || group !== undefined),
      );
    const isOptionValue =
      takesValue(detail, previous) && (argv[index]?.group === undefined || argv[index].group === group);
    const isRemote =
      (detail === 'adb' && words.slice(0, index + 1).includes('shell')) ||
      (detail === 'cmd' && words.slice(0, index + 1).some((word) => /^\/[ck]$/i.test(word))) ||
      (detail === 'ssh' && index === rest.length - 1 && index > 0);
    if (isRemote) uses.push(use('shell', value));
    else if (
      /^(-\w*c|\/[cCkK]|-Command)$/.test(previous) &&
      (runner.some((name) => SHELL.test(name)) || (detail === HOLE && index === 1))
    )
      uses.push(use('shell', value));
    else if (
      /^(-[ce]|--eval|-r)$/.test(previous) &&
      (runner.some((name) => INTERPRETER.test(name)) ||
        madeFrom(head.value, /^(sys\.executable|process\.execPath)$/).length > 0)
    )
      uses.push(use('code', value));
    else if (/^(-[ceQq]|--(command|execute|query))$/.test(previous) && DATABASE_CLIENT.test(detail))
      uses.push(use('sql', value));
    else if (!isAfterEnd && (isSplit || !isOptionValue)) uses.push(use('option', value));
  }
  return uses;
}

/** A shell, interpreter or database client that is given no script reads one from its standard input. */
function inputUses([head, ...rest]: Element[], value: Value | undefined, call: LibraryCall): SinkUse[] {
  const detail = programName(head?.value);
  if (!value || !rest.every((element) => /^-[^ce]?$/.test(sketch(element.value)))) return [];
  const kind = SHELL.test(detail) ? 'shell' : INTERPRETER.test(detail) ? 'code' : undefined;
  return kind ? [{ kind, value, call, action: 'unclear', detail }] : [];
}

/** `['sh', '-c', line]` is run by a shell, whichever container or cluster it is sent to. */
function shellsElsewhere(call: LibraryCall): SinkUse[] {
  const argv = elementsOf(option(call.args, 'Cmd', 'cmd', 'command', 'Command'));
  const [shell, flag, value] = argv;
  return value && SHELL.test(programName(shell)) && sketch(flag) === '-c'
    ? [{ kind: 'shell', value, call, action: 'unclear', detail: programName(value), isContained: true }]
    : [];
}

/** A template that runs a program: its fixed text is split into words, and each value is one word. */
function templateWords({ args: { positional } }: LibraryCall): Element[] {
  const [texts, ...values] = positional;
  return elementsOf(texts?.value).flatMap((text, index) => [
    ...(sketch(text).match(/\S+/g) ?? []).map((word) => ({ value: constant(word) })),
    ...values.slice(index, index + 1),
  ]);
}

function processUses(sink: Sink & { kind: 'program' }, call: LibraryCall): SinkUse[] {
  const fixed = [sink.program, sink.subcommand ? call.name.replaceAll('_', '-') : undefined].flatMap((word) =>
    word ? [{ value: constant(word) }] : [],
  );
  const keyword = argument(call.args, -1, 'args') ?? anyField(argument(call.args, 0), 'cmd');
  const argv = flatten([...fixed, ...(keyword ? [{ value: keyword }] : call.args.positional.slice(sink.from))], call);
  const shells = defaultsOf(option(call.args, 'shell'), call.conditions);
  const usesShell = shells.some((value) => value.kind === 'const' && value.value);
  if (call.tagged) return argumentUses(templateWords(call), call);
  if (!usesShell) return [...argumentUses(argv, call), ...inputUses(argv, option(call.args, 'input'), call)];
  return argv.map(({ value }) => ({
    kind: 'shell',
    value,
    call,
    action: 'unclear',
    detail: programName(argv[0]?.value),
    isOccasional: shells.some((shell) => shell.kind === 'const' && shell.value === false),
  }));
}

const METHOD_ACTIONS: Record<string, Effect['action']> = {
  GET: 'read',
  HEAD: 'read',
  OPTIONS: 'read',
  PUT: 'write',
  PATCH: 'write',
  DELETE: 'delete',
};

function requestUses(sink: Sink & { kind: 'request' }, call: LibraryCall): SinkUse[] {
  const [given] = sink.method ? valuesAt(call, sink.method) : [];
  const names = sink.method
    ? alternatives(given, call.conditions).map((value) =>
        value.kind === 'opaque' ? (/\.Method(\w+)$/.exec(value.api)?.[1] ?? HOLE) : sketch(value),
      )
    : [call.name.replace('Form', '')];
  const detail = (names.find((name) => name && name.toUpperCase() !== 'GET') ?? 'GET').toUpperCase();
  const request = argument(call.args, 0);
  const client = call.receiver?.kind === 'opaque' ? call.receiver.call : undefined;
  const chosenBase = [client && option(client.args, 'baseURL', 'base_url', 'prefixUrl')].filter(
    (base) => argumentTaints(base).length > 0,
  );
  const urls = [
    ...valuesAt(call, sink.places),
    ...[anyField(request, 'baseURL'), ...chosenBase].filter((base) => base !== undefined),
  ];
  return urls.map((value) => ({ kind: 'url', value, call, action: METHOD_ACTIONS[detail] ?? 'unclear', detail }));
}

export function queryAction(text: string): Effect['action'] {
  if (/^[\s(]*(select|show|describe|desc|explain|pragma|set|use|begin|commit|rollback|match)\b/i.test(text))
    return 'read';
  if (/^\s*(delete|drop|truncate)\b/i.test(text)) return 'delete';
  return /^\s*(insert|update|create|alter|replace|merge|grant)\b/i.test(text) ? 'write' : 'unclear';
}

function fileAction(sink: Sink & { kind: 'file' }, call: LibraryCall): Effect['action'] {
  const [mode] = valuesAt(call, sink.mode ?? []);
  const writes =
    /^[wax]|\+/.test(String(constantOf(mode) ?? '')) || madeFrom(mode, /\.O_(WRONLY|RDWR|CREATE|APPEND)$/).length > 0;
  return writes ? 'write' : sink.action;
}

export function usesOf(language: Language, call: LibraryCall): SinkUse[] {
  if (RUNS_CONTAINERS.test(call.api)) return shellsElsewhere(call);
  const started = WRITES_TO_PROCESS.test(call.api) ? madeFrom(call.callee, /\(\)$/)[0]?.call : undefined;
  if (started) return inputUses(flatten(started.args.positional, started), argument(call.args, 0, 'input'), call);
  const sink = sinkOf(language, call.api);
  const each = (kind: SinkUse['kind'], places: Place[], action: Effect['action']): SinkUse[] =>
    valuesAt(call, places).map((value) => ({ kind, value, call, action }));
  switch (sink?.kind) {
    case 'shell':
      return each('shell', sink.places, 'unclear').map((use) => ({ ...use, detail: programName(use.value) }));
    case 'program':
      return processUses(sink, call);
    case 'evaluation':
      // A function that is handed to a page is code that the server wrote.
      return each('code', sink.places, 'unclear');
    case 'file':
      return each('path', sink.places, fileAction(sink, call));
    case 'request':
      return [...requestUses(sink, call), ...sqlSentAway(call)];
    case 'query': {
      // A tagged template binds its values.
      const texts = call.tagged
        ? []
        : valuesAt(call, sink.places).filter((value) => !sink.onlySql || carriesSql(value));
      return texts.map((value) => ({ kind: 'sql', value, call, action: queryAction(sketch(value)) }));
    }
    default:
      // A library's own `fetch` takes an address, as the standard one does.
      if (call.awaited && /^[@\w/-]+\.fetch$/.test(call.api))
        return requestUses({ kind: 'request', places: [0], method: ['method'] }, call);
      return call.awaited && !REPORTS.test(call.name) && !/^[?<]|mcp/i.test(call.api) ? sqlSentAway(call) : [];
  }
}

const RUNS_CONTAINERS =
  /docker.{0,240}\.(exec|exec_run|ExecOptions|ExecConfig)$|^kubernetes.*\.stream$|\.PodExecOptions$/;
const WRITES_TO_PROCESS = /^(child_process|subprocess|asyncio)\.\w+\(\)\.(stdin\.(write|end)|communicate)$/;
const REPORTS = /^(log|debug|info|warn|warning|error|trace|set|stringify|write\w*|append\w*)$/i;

const carriesSql = (value: Value): boolean =>
  spellings(value, undefined, 4).some(looksLikeSql) || argumentTaints(value).some(({ shape }) => shape & Shape.inSql);

/** SQL that leaves in a request's URL or body is run all the same. */
function sqlSentAway(call: LibraryCall): SinkUse[] {
  return allArguments(call.args)
    .filter((value) => argumentTaints(value).some(({ shape }) => shape & Shape.inSql))
    .map((value) => ({ kind: 'sql', value, call, action: 'unclear', detail: 'sent' }));
}
