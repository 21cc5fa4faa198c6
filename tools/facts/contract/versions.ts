// Where the version that a server reports comes from.
import { groupBy } from '../../model/collections.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatLocation, type Location } from '../../model/location.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { alternatives, argument, defaultsOf, field, option, sketch } from '../code/flow/read.ts';
import { isNullish, type Site, type Value } from '../code/flow/value.ts';
import type { Expression, Statement } from '../code/ir.ts';
import { type Node, nodesOf } from '../code/walk.ts';
import { derived } from '../derived.ts';
import { normalisePythonName } from '../repo/manifest.ts';
import { dottedName, importsOf, nameOf, ownModules, textOf, written } from './written.ts';

/** A name for the server's own version, and not for that of an API or the protocol. */
export const OWN_VERSION = /^_*((server|app|package|pkg|mcp_?server|cli)_?)?version_*$/i;

export interface ReportedVersion {
  /** What it is with no setting given. Empty when the server reports none. */
  values: Value[];
  at: Location;
}

export const reportedVersions = derived((code: CodeFacts): ReportedVersion[] => {
  const report = (value: Value | undefined, { at, conditions }: Site) => ({
    values: defaultsOf(value, conditions).filter((item) => !isNullish(item)),
    at,
  });
  const later = [
    ...code.calls
      .filter(({ name }) => name === 'InitializationOptions')
      .map((call) => report(option(call.args, 'server_version'), call)),
    ...code.happenings
      .filter(({ api = '' }) => /^(fast)?mcp\..*\.version$/.test(api))
      .map((set) => report(set.value, set)),
  ];
  const constructed = code.servers.map((call) => {
    const [first, second] = [argument(call.args, 0), argument(call.args, 1)];
    const isUnknown = code.language !== 'python' && alternatives(first).every(({ kind }) => kind === 'opaque');
    const positional = call.name === 'NewMCPServer' || (code.language === 'python' && call.name === 'Server');
    const given = option(call.args, 'version') ?? field(first, 'Version') ?? (positional ? second : undefined);
    return report(given ?? (isUnknown ? first : call.args.moreNamed), call);
  });
  const all = [...later, ...constructed];
  const giving = all.filter(({ values }) => values.length > 0);
  return uniqueBy(giving.length > 0 ? giving : all, ({ at, values }) => formatLocation(at) + values.map(sketch).join());
});

export interface VersionLiteral {
  version: string;
  /** The variable that holds it, if it has one. */
  name?: string;
  at: Location;
}

/** `__version__ = "1.2.0"` at a module's top level, which no look-up replaces. */
export const versionConstants = (code: CodeFacts): VersionLiteral[] =>
  ownModules(code).flatMap(({ file, body }) => {
    const isIt = (item: Node) => item.kind === 'declare' && nameOf(item.target) === '__version__';
    const [only, other] = nodesOf(body, 'declare').filter(isIt);
    const version = textOf(only?.value);
    return only && !other && version && body.includes(only)
      ? [{ version, name: '__version__', at: { file, line: only.line } }]
      : [];
  });

/** Where the source spells out this version: in a variable, or else nearest to where it is used. */
export function literalOf(code: CodeFacts, version: string, used: Location): VersionLiteral | undefined {
  const distance = ({ file, line }: Location) =>
    file === used.file ? Math.abs(line - used.line) : Number.MAX_SAFE_INTEGER;
  const [nearest] = written(code, 'literal')
    .filter(({ node }) => node.value === version)
    .sort((a, b) => distance(a.at) - distance(b.at));
  const variable = written(code, 'declare').find(
    ({ node }) => textOf(node.value) === version && /version/i.test(nameOf(node.target)),
  );
  if (variable) return { version, name: nameOf(variable.node.target), at: variable.at };
  return nearest && { version, at: nearest.at };
}

const LOOKS_UP = /^(importlib[._]metadata\.(version|metadata|distribution)|pkg_resources\.get_distribution)$/;

const importsByFile = derived((code: CodeFacts) => groupBy(importsOf(code), ({ at }) => at.file));

function pathOf(code: CodeFacts, file: string, node: Expression): string {
  if (node.kind === 'member') return `${pathOf(code, file, node.object)}.${node.name}`;
  const source = importsByFile(code)
    .get(file)
    ?.find(({ local }) => local && local === nameOf(node));
  return source ? dottedName(source) : '?';
}

/** The values that a block returns or gives to a variable. */
const resultsOf = (body: Statement[]) =>
  body.flatMap((item) =>
    (item.kind === 'return' || item.kind === 'declare') && item.value ? [{ ...item, value: item.value }] : [],
  );

/** What Python code uses when the metadata of its own package is missing. `version` is absent when it is no constant. */
export function versionFallbacks(code: CodeFacts, packageName?: string): { version?: string; at: Location }[] {
  const isOwn = (name: string | undefined) =>
    !name || !packageName || normalisePythonName(name) === normalisePythonName(packageName);
  return written(code, 'try').flatMap(({ node, at: { file } }) => {
    const looksUp = nodesOf(node.body, 'call').some(
      ({ callee, args }) => LOOKS_UP.test(pathOf(code, file, callee)) && isOwn(textOf(args[0]?.value)),
    );
    if (!looksUp) return [];
    const top = code.modules.get(file)?.body ?? [];
    const around = nodesOf(top, 'function').find(({ body }) => body.includes(node))?.body ?? top;
    const targets = new Set(resultsOf(node.body).map((item) => (item.kind === 'declare' ? nameOf(item.target) : '')));
    const standsIn = (item: Statement) =>
      item.kind === 'return' || (item.kind === 'declare' && targets.has(nameOf(item.target)));
    const given = node.handlers
      .flatMap(({ body }) => resultsOf(body))
      .filter((item) => standsIn(item) || item.value.kind === 'import');
    const carriesOn = node.handlers.some(({ body }) => body.at(-1)?.kind !== 'throw');
    // After `except: pass`, the fallback is a default above or a return below.
    const others = carriesOn
      ? resultsOf(around).filter((item) => standsIn(item) && textOf(item.value) !== undefined)
      : [];
    const constant = (name: string) =>
      resultsOf(top).find((item) => item.kind === 'declare' && name && nameOf(item.target) === name)?.value;
    return (given.length > 0 ? given : others)
      .filter(({ value }) => value.kind !== 'literal' || value.value !== null)
      .map(({ value, line }) => ({ version: textOf(value) ?? textOf(constant(nameOf(value))), at: { file, line } }));
  });
}
