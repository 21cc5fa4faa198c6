// Where a recorded call, return or throw stands: in which functions, loops and branches.
import { framesOf } from '../code/flow/read.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatLocation, type Location } from '../../model/location.ts';
import type { CodeFacts, Handler } from '../code/code-facts.ts';
import type { Frame, Region, Site } from '../code/flow/value.ts';
import type { Expression, FunctionNode, ModuleNode, Statement } from '../code/ir.ts';
import { type Node, nodesOf, walk } from '../code/walk.ts';
import { derived } from '../derived.ts';

export const toolHandlers = derived((code: CodeFacts): Handler[] =>
  code.handlers.filter(({ offer }) => offer.kind === 'tool' && offer.run),
);

export const onePerLine = <T extends { at: Location }>(items: T[]): T[] =>
  uniqueBy(items, ({ at }) => formatLocation(at));

/** Innermost first. */
export function regionsOf(site: Site): Region[] {
  const regions: Region[] = [];
  for (let { region } = site; region; region = region.outer) regions.push(region);
  return regions;
}

/** The site itself, then each call that led to it, with the function in which it is written. */
export const stackOf = (site: Site): { frame: Frame; at: Location }[] =>
  framesOf(site).map((frame, depth, frames) => ({ frame, at: frames[depth - 1]?.at ?? site.at }));

export const spans = (lines: Pick<Region, 'file' | 'line' | 'endLine'>, { file, line }: Location): boolean =>
  lines.file === file && lines.line <= line && line <= lines.endLine;

/** The functions that a handler runs, each once. */
export const functionsRun = derived(({ happenings }: Handler): { node: FunctionNode; file: string }[] =>
  uniqueBy(
    happenings.flatMap(({ kind, value }) =>
      kind === 'call' && value.kind === 'closure' ? [{ node: value.node, file: value.scope.file }] : [],
    ),
    ({ node }) => node,
  ),
);

export type Loop = Statement & { kind: 'loop' | 'each' };
export type Try = Statement & { kind: 'try' };

const blocksOf = derived((module: ModuleNode) => {
  const blocks = { loops: new Map<number, Loop>(), tries: new Map<number, Try>(), catches: new Map<number, Try>() };
  walk(module.body, (node) => {
    if (node.kind === 'loop' || node.kind === 'each') blocks.loops.set(node.line, node);
    if (node.kind !== 'try') return;
    blocks.tries.set(node.line, node);
    for (const { line } of node.handlers) blocks.catches.set(line, node);
  });
  return blocks;
});

export function loopOf(code: CodeFacts, { kind, file, line }: Region): Loop | undefined {
  const module = code.modules.get(file);
  return module && kind === 'loop' ? blocksOf(module).loops.get(line) : undefined;
}

/** The statement behind a `try` or `catch` region. A promise's `catch` has none. */
export function tryOf(code: CodeFacts, { kind, file, line }: Region): Try | undefined {
  const module = code.modules.get(file);
  if (!module || (kind !== 'try' && kind !== 'catch')) return undefined;
  return blocksOf(module)[kind === 'try' ? 'tries' : 'catches'].get(line);
}

export const isUncaught = (code: CodeFacts, site: Site): boolean =>
  !regionsOf(site).some((region) => region.kind === 'try' && tryOf(code, region)?.handlers.length);

/** One side of an `if`. */
export interface Branch {
  test: Expression;
  /** Whether the test is true on this side. A leading `not` has been taken off. */
  holds: boolean;
  /** The statement before the `if`. */
  previous?: Statement;
}

export const branchOf = (test: Expression, holds: boolean, previous?: Statement): Branch =>
  test.kind === 'not' ? branchOf(test.operand, !holds, previous) : { test, holds, previous };

const branchesByLine = derived((owner: FunctionNode) => {
  const found = new Map<number, Branch[]>();
  const visit = (body: Statement[], branches: Branch[]) => {
    for (const [index, statement] of body.entries()) {
      walk(statement, (node) => {
        if (node.kind === 'if') {
          visit(node.whenTrue, [branchOf(node.test, true, body[index - 1]), ...branches]);
          visit(node.whenFalse, [branchOf(node.test, false, body[index - 1]), ...branches]);
        } else if (node.kind === 'try') {
          for (const part of [node.body, node.finalizer, ...node.handlers.map((handler) => handler.body)])
            visit(part, branches);
        } else if (node.kind === 'block' || node.kind === 'loop' || node.kind === 'each') visit(node.body, branches);
        else {
          if (node.kind === 'return' || node.kind === 'throw' || node.kind === 'call')
            found.set(node.line, found.get(node.line)?.filter((branch) => branches.includes(branch)) ?? branches);
          return node.kind !== 'function';
        }
        return false;
      });
    }
  };
  visit(owner.body, []);
  return found;
});

/** The branches of its own function that a site is in, innermost first. Of a crowded line, those that all of it shares. */
export const branchesAround = ({ frame, at }: Pick<Site, 'frame' | 'at'>): Branch[] =>
  (frame && branchesByLine(frame.callee.node).get(at.line)) ?? [];

const termsOf = derived((root: Node | readonly Node[]): string => {
  const terms: string[] = [];
  walk(root, (node) => {
    if (node.kind === 'name' || node.kind === 'member') terms.push(node.name);
    if (node.kind === 'literal') terms.push(String(node.value).slice(0, 200));
  });
  return terms.join(' ');
});

/** The names, members and literals in a piece of code, with spaces between them. */
export const termsIn = (root: Node | readonly Node[] | undefined): string => (root ? termsOf(root) : '');

export const calleeName = (node: Node | undefined): string =>
  node?.kind === 'call' && (node.callee.kind === 'name' || node.callee.kind === 'member') ? node.callee.name : '';

export const hasCallOn = (root: Node | undefined, line: number): boolean =>
  nodesOf(root, 'call').some((call) => call.line === line);
