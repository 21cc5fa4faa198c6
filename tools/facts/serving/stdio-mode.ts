// Which events can happen in a process that serves over stdio.
import { posix } from 'node:path';
import { groupBy } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import { branchesAround as branchesOf, stackOf } from '../behaviour/sites.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { type Claim, claimsSince } from '../code/flow/conditions.ts';
import { allArguments, framesOf } from '../code/flow/read.ts';
import type { Site } from '../code/flow/value.ts';
import type { TransportUse } from '../code/surface/transports.ts';
import type { FunctionNode, Statement } from '../code/ir.ts';
import { nodesOf } from '../code/walk.ts';
import { nameOf, textOf, written } from '../contract/written.ts';
import { derived } from '../derived.ts';
import { opensPort } from './address.ts';
import { networkTransports } from './endpoints.ts';
import { branchesAround, leaves } from './branches.ts';
import { canCoincide, choosesNetwork, isRequest } from './paths.ts';

export const stdioTransports = (code: CodeFacts): TransportUse[] =>
  code.transports.filter(({ kind }) => kind === 'stdio');

const moduleOf = (code: CodeFacts, file: string): string => (code.language === 'go' ? posix.dirname(file) : file);

/** The modules that a stdio entry point loads. Scripts that merely ship beside it are not among them. */
const loadedModules = derived((code: CodeFacts): Set<string> => {
  const edges = groupBy(code.imports, ({ at }) => moduleOf(code, at.file));
  const starts = stdioTransports(code).flatMap(({ call }) => [call.at.file, call.entry.at.file]);
  const loaded = new Set(starts.map((file) => moduleOf(code, file)));
  for (const module of loaded) {
    for (const { resolved, eager } of edges.get(module) ?? []) if (resolved && eager) loaded.add(resolved);
    // Python runs a package's __init__.py before anything in it.
    const above = posix.join(module, module.endsWith('__init__.py') ? '../..' : '..', '__init__.py');
    if (code.modules.has(above)) loaded.add(above);
  }
  return loaded;
});

const isSame = (a: Claim, b: Claim): boolean => a.subject === b.subject && a.says === b.says;

/** The functions that handle HTTP requests or report that a port is open. */
const networkCallbacks = derived((code: CodeFacts) => {
  const routes = code.calls.filter(
    (call) =>
      !isRequest(call) &&
      (opensPort(code, call) || /^(express|hono|fastify|koa|https?\.createServer)\b/.test(call.api)),
  );
  return new Set(
    routes.flatMap(({ args }) =>
      args.positional.flatMap(({ value }) => (value.kind === 'closure' ? [value.node] : [])),
    ),
  );
});

/** Where the mode comes from a parser that is not modelled, the name of the flag that holds it still tells. */
const isUnderModeFlag = (site: Site): boolean =>
  stackOf(site)
    .flatMap(branchesOf)
    .some(({ test, holds }) =>
      (holds ? /^(is|use)_?(http|sse)(_?mode)?$/i : /^(is_?|use_?)?stdio(_?mode)?$/i).test(nameOf(test)),
    );

/** The callbacks of a command-line parser's sub-commands: each as its function, or as that function's name. */
const subCommands = derived((code: CodeFacts): Set<FunctionNode | string> => {
  const given = code.calls
    .filter(({ api }) =>
      /^(cleye\.command|(commander|cac)\b.*\.command\(\).{0,240}\.action|yargs\b.*\.command)$/.test(api),
    )
    .flatMap(({ args }) => allArguments(args).flatMap((value) => (value.kind === 'closure' ? [value.node] : [])));
  // cobra and urfave/cli hold them in a struct.
  const held = written(code, 'object')
    .filter(({ node }) => nameOf(node.type) === 'Command')
    .flatMap(({ node }) => node.entries.filter(({ key }) => /^(RunE?|Action)$/.test(textOf(key) ?? '')))
    .map(({ value }) => (value.kind === 'function' ? value : nameOf(value)));
  return new Set([...given, ...held.filter(Boolean)]);
});

/** The parser runs that sub-command instead of the one that serves. */
const isOtherCommand = (code: CodeFacts, site: Site, stdio: Site): boolean =>
  framesOf(site).some(
    ({ callee: { node } }) =>
      (subCommands(code).has(node) || subCommands(code).has(node.name)) &&
      !framesOf(stdio).some(({ callee }) => callee.node === node),
  );

function isNetworkOnly(code: CodeFacts, site: Site, stdio: TransportUse): boolean {
  const claims = claimsSince(site.conditions);
  if (claims.some(choosesNetwork) || isUnderModeFlag(site)) return true;
  if (framesOf(site).some(({ callee }) => networkCallbacks(code).has(callee.node))) return true;
  const shared = claimsSince(stdio.call.conditions);
  return networkTransports(code).some(({ call }) => {
    const own = claimsSince(call.conditions).filter((claim) => !shared.some((other) => isSame(claim, other)));
    return own.length > 0 && own.every((claim) => claims.some((other) => isSame(claim, other)));
  });
}

const placesOf = (site: Site): Location[] => [site.at, ...framesOf(site).map(({ at }) => at)].reverse();

/** Where paths join, the engine forgets which was taken. The `if` at which two call stacks part still tells. */
function isInOtherBranch(code: CodeFacts, site: Site, stdio: Site): boolean {
  const theirs = placesOf(stdio);
  const ours = placesOf(site);
  const depth = ours.findIndex((at, index) => at.line !== theirs[index]?.line);
  const [here, there] = [ours[depth], theirs[depth]];
  if (site.entry !== stdio.entry || !here || here.file !== there?.file) return false;
  const holds = (arm: Statement[], { line }: Location) => nodesOf(arm, 'call').some((call) => call.line === line);
  return branchesAround(code, here).some(({ whenTrue, whenFalse }) => {
    const [own, other] = holds(whenTrue, here) ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
    return holds(own, here) && !holds(own, there) && (holds(other, there) || (leaves(own) && here.line < there.line));
  });
}

/** The stdio transport in whose process this can happen, if there is one. */
export function stdioModeOf(code: CodeFacts, site: Site): TransportUse | undefined {
  const { entry } = site;
  const isShared = isRequest(site) || (entry.kind === 'load' && loadedModules(code).has(moduleOf(code, entry.at.file)));
  return stdioTransports(code).find(
    (stdio) =>
      (isShared || entry === stdio.call.entry) &&
      canCoincide(site, stdio.call) &&
      !isNetworkOnly(code, site, stdio) &&
      !isInOtherBranch(code, site, stdio.call) &&
      (isRequest(site) || !isOtherCommand(code, site, stdio.call)),
  );
}
