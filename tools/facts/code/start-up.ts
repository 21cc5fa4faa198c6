// Follows everything that a server does before its first request: this is where tools are registered.
import { posix } from 'node:path';
import { unique } from '../../model/collections.ts';
import { asObject, asString } from '../../model/json.ts';
import type { Manifest } from '../repo/manifest.ts';
import type { Interpreter } from './flow/interpreter.ts';
import { allArguments, field } from './flow/read.ts';
import { declared, libraryBases } from './flow/types.ts';
import { certain, type Closure, type Entry, positional, unknown, type Value } from './flow/value.ts';
import { MAIN_BLOCK } from './ir.ts';
import { registrationOf } from './models/registrations.ts';
import { asSource, pathsIn } from './js/resolve.ts';
import type { Program } from './program.ts';

/** Code that registers, serves or listens. It is followed even when nothing was seen to call it. */
const SETS_UP =
  /\.(tool|registerTool(Task)?|addTools?|add_tool|AddTools?|setRequestHandler|list_tools|call_tool|registerResource|registerPrompt)\b|\bnew (Mcp)?Server\b|\b(FastMCP|MCPServer|NewMCPServer|McpServer)\b|ServerTransport\(|stdio_server\(|streamable_http_app\(|fxctx\.NewTool\(/;

const entryFor = (kind: Entry['kind'], { node, scope }: Closure): Entry => ({
  kind,
  name: node.name || 'main',
  at: { file: scope.file, line: node.line },
  attempts: [],
});

function runAsEntry(m: Interpreter, kind: Entry['kind'], value: Value | undefined): void {
  if (value?.kind !== 'closure' || m.everRun.has(value.node)) return;
  const entry = entryFor(kind, value);
  const unknowns = () => ({
    positional: m.language === 'python' ? [] : certain(Array.from({ length: 6 }, () => unknown())),
  });
  m.start(entry, () => {
    const { home, node } = value;
    const isStatic =
      value.binding === 'static' || home?.node.members.some((item) => item.value === node && item.isStatic);
    const instance =
      home && !isStatic
        ? (home.instances[0] ??
          (m.language === 'go'
            ? declared(m, unknown(), home)
            : m.invoke(home, unknowns(), { at: entry.at, isNew: true })))
        : home;
    m.state.alive = true;
    if (!m.everRun.has(node)) m.invoke({ ...value, self: instance }, unknowns(), { at: entry.at });
  });
}

/** The files that the manifest starts. */
function declaredEntries(program: Program, manifests: Manifest[]): string[] {
  return manifests.flatMap(({ file, ecosystem, data }) => {
    const folder = file.slice(0, file.lastIndexOf('/') + 1);
    if (ecosystem !== 'npm' || program.language !== 'javascript') return [];
    const started = /\b(?:node|tsx|ts-node|bun)\s+(?:-\S{1,200}\s+){0,20}([\w./-]+\.[cm]?[jt]s)\b/.exec(
      asString(asObject(data.scripts).start) ?? '',
    )?.[1];
    return [data.bin, started, data.main]
      .flatMap(pathsIn)
      .flatMap((path) => asSource(program.repo, folder, path) ?? []);
  });
}

function runConsoleScripts(m: Interpreter, manifests: Manifest[]): void {
  for (const { file, data } of manifests) {
    const scripts = {
      ...asObject(asObject(data.project).scripts),
      ...asObject(asObject(asObject(data.tool).poetry).scripts),
    };
    for (const [module = '', name = ''] of Object.values(scripts).map((script) => asString(script)?.split(':') ?? [])) {
      let main: Value | undefined;
      m.start(
        { kind: 'load', name: file, at: { file, line: 1 }, attempts: [] },
        () => void (main = field(m.modules.import(module, file, 0, true), name)),
      );
      runAsEntry(m, 'start', main);
    }
  }
}

/** A file that nothing imports may still be loaded by its path, if it starts something or defines a tool. */
const MAY_BE_LOADED = /^#!|^package main\b|__name__\s*==|\b(inputSchema|input_schema|description)\b/m;

function rootsAmong(program: Program, files: string[], runsAll: boolean): string[] {
  const depthOf = (file: string) => file.split('/').length;
  const shallowest = files.reduce((least, file) => Math.min(least, depthOf(file)), Infinity);
  const isEntry = (file: string) =>
    /(^|\/)(index|main|cli|server|__main__|__init__)\.\w+$/.test(file) && depthOf(file) <= shallowest + 2;
  const mayRun = (text = '') => SETS_UP.test(text) || MAY_BE_LOADED.test(text);
  return files
    .filter((file) => runsAll || isEntry(file) || mayRun(program.repo.read(file)))
    .sort((a, b) => Number(isEntry(b)) - Number(isEntry(a)) || depthOf(a) - depthOf(b));
}

export function followStartUp(
  m: Interpreter,
  program: Program,
  sources: string[],
  manifests: Manifest[],
  runsAll: boolean,
): void {
  const files = [...declaredEntries(program, manifests), ...rootsAmong(program, sources, runsAll)];
  // Even a file that is never loaded must parse, or the server was not really examined.
  for (const file of sources) program.module(file);
  if (m.language === 'python') runConsoleScripts(m, manifests);
  const modules = unique(m.language === 'go' ? files.map((file) => posix.dirname(file)) : files).map((path) => {
    m.state.conditions = undefined;
    return m.modules.load(path);
  });
  for (const module of modules) runAsEntry(m, 'start', field(module, m.language === 'go' ? 'main' : MAIN_BLOCK));
  const setsUp = ({ node, scope }: Closure) =>
    SETS_UP.test(
      program.repo
        .lines(scope.file)
        .slice(node.line - 1, node.endLine)
        .join('\n'),
    );
  const registered = m.calls
    .filter((call) => registrationOf(m.language, call))
    .flatMap(({ args }) => allArguments(args));
  const handlers = new Set(
    registered.map((value) => (value.kind === 'closure' ? (value.wraps ?? value).node : undefined)),
  );
  const unrun = m.functions.filter(
    (closure) =>
      !m.everRun.has(closure.node) &&
      !handlers.has(closure.node) &&
      (setsUp(closure) || /^(main|serve)$/.test(closure.node.name)),
  );
  // Those that take no server are likelier to make one, and to call the others with it.
  for (const closure of unrun.sort((a, b) => a.node.parameters.length - b.node.parameters.length))
    runAsEntry(m, 'unreached', closure);
  for (const value of m.handedOver)
    if (value.kind === 'closure' && !value.home && !handlers.has(value.node)) runAsEntry(m, 'unreached', value);
  for (const type of m.classes) {
    const isTool = type.instances.length === 0 && libraryBases(type).some(({ api }) => /mcp.{0,240}Tool$/i.test(api));
    const at = { file: type.scope.file, line: type.node.line };
    if (isTool)
      m.start(
        { kind: 'unreached', name: type.node.name, at, attempts: [] },
        () => void m.definitions.push(m.invoke(type, positional(), { at, isNew: true })),
      );
  }
}
