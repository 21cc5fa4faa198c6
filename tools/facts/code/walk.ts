import { derived } from '../derived.ts';
import type { Expression, Handler, Statement, Target } from './ir.ts';

export type Node = Expression | Statement | Target;
type Root = Node | Handler | readonly Node[];
type Visit = (node: Node) => boolean | void;

function each(nodes: readonly (Node | undefined)[] | undefined, visit: Visit): void {
  for (let index = 0; nodes && index < nodes.length; index++) one(nodes[index], visit);
}

function two(first: Node | undefined, second: Node | undefined, visit: Visit): void {
  one(first, visit);
  one(second, visit);
}

function handler({ types, body }: Handler, visit: Visit): void {
  each(types, visit);
  each(body, visit);
}

/** Spelt out, as going through a node's keys takes three times as long. */
function one(node: Node | undefined, visit: Visit): void {
  if (!node || visit(node) === false) return;
  switch (node.kind) {
    case 'name':
    case 'literal':
    case 'regex':
    case 'import':
    case 'importAll':
    case 'break':
    case 'continue':
      return;
    case 'member':
      return one(node.object, visit);
    case 'call':
      one(node.callee, visit);
      for (const { value } of node.args) one(value, visit);
      return each(node.typeArgs, visit);
    case 'expression':
    case 'return':
    case 'yield':
    case 'throw':
    case 'method':
      return one(node.value, visit);
    case 'declare':
      two(node.target, node.value, visit);
      return one(node.type, visit);
    case 'assign':
      return two(node.target, node.value, visit);
    case 'index':
      return two(node.object, node.key, visit);
    case 'binary':
    case 'logical':
      return two(node.left, node.right, visit);
    case 'if':
      one(node.test, visit);
      each(node.whenTrue, visit);
      return each(node.whenFalse, visit);
    case 'concat':
      return each(node.parts, visit);
    case 'not':
    case 'typeof':
      return one(node.operand, visit);
    case 'list':
      for (const { value } of node.items) one(value, visit);
      return;
    case 'object':
      for (const { key, value } of node.entries) two(key, value, visit);
      return one(node.type, visit);
    case 'function':
      each(node.decorators, visit);
      for (const { target, type, fallback } of node.parameters) each([target, type, fallback], visit);
      one(node.returns, visit);
      return each(node.body, visit);
    case 'class':
      each(node.decorators, visit);
      each(node.bases, visit);
      for (const { value, type } of node.members) two(value, type, visit);
      return;
    case 'slice':
      return each([node.object, node.from, node.to], visit);
    case 'conditional':
      return each([node.test, node.whenTrue, node.whenFalse], visit);
    case 'sequence':
    case 'listPattern':
      each(node.items, visit);
      return one('rest' in node ? node.rest : undefined, visit);
    case 'objectPattern':
      for (const { key, target } of node.entries) two(key, target, visit);
      return one(node.rest, visit);
    case 'withDefault':
      return two(node.target, node.fallback, visit);
    case 'cast':
      return two(node.operand, node.type, visit);
    case 'generic':
      one(node.base, visit);
      return each(node.args, visit);
    case 'opaque':
      return each(node.operands, visit);
    case 'block':
      return each(node.body, visit);
    case 'each':
      two(node.target, node.source, visit);
      return each(node.body, visit);
    case 'loop':
      two(node.test, node.update, visit);
      return each(node.body, visit);
    case 'try':
      each(node.body, visit);
      for (const item of node.handlers) handler(item, visit);
      return each(node.finalizer, visit);
    case 'enter':
      return two(node.context, node.target, visit);
    default:
      node satisfies never;
  }
}

/** Visits every node, outermost first. Returning false skips a node's inside. */
export function walk(root: Root | undefined, visit: Visit): void {
  if (!root || 'kind' in root) one(root, visit);
  else if ('types' in root) handler(root, visit);
  else each(root, visit);
}

const byKind = derived((root: Root) => {
  const nodes = new Map<Node['kind'], Node[]>();
  walk(root, (node) => {
    const group = nodes.get(node.kind);
    if (group) group.push(node);
    else nodes.set(node.kind, [node]);
  });
  return nodes;
});

/** Every node of one kind. */
export const nodesOf = <K extends Node['kind']>(root: Root | undefined, kind: K): readonly (Node & { kind: K })[] =>
  ((root && byKind(root).get(kind)) ?? []) as (Node & { kind: K })[];
