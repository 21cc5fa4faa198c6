// What the server's own files spell out, whether or not the engine followed a path to it.
import type { Location } from '../../model/location.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import type { ModuleNode, Statement } from '../code/ir.ts';
import { type Node, nodesOf, walk } from '../code/walk.ts';
import { derived } from '../derived.ts';
import { isVendored } from '../repo/shipping.ts';

export interface Written<T = Node> {
  node: T;
  at: Location;
}

/** A bundled SDK mentions every method of the protocol, used or not. */
const holdsSdk = ({ body }: ModuleNode): boolean =>
  body.some((item) => item.kind === 'declare' && /^LATEST_PROTOCOL_VERSION\d?$/.test(nameOf(item.target)));

export const nameOf = (node: Node | undefined): string =>
  node?.kind === 'name' || node?.kind === 'member' ? node.name : '';

export const textOf = (node: Node | undefined): string | undefined =>
  node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;

export const ownModules = derived((code: CodeFacts): ModuleNode[] =>
  [...code.modules.values()].filter((module) => !isVendored(module.file) && !holdsSdk(module)),
);

const indexOf = derived((code: CodeFacts) => {
  const index = new Map<Node['kind'], Written[]>();
  for (const { file, body } of ownModules(code)) {
    // A node without a line takes that of the node before it.
    let at = { file, line: 1 };
    const entryLines = new Map<Node | undefined, number>();
    walk(body, (node) => {
      if (node.kind === 'object') for (const { key, line } of node.entries) entryLines.set(key, line);
      const line = 'line' in node ? node.line : entryLines.get(node);
      if (line && line !== at.line) at = { file, line };
      if (!index.has(node.kind)) index.set(node.kind, []);
      index.get(node.kind)?.push({ node, at });
    });
  }
  return index;
});

export const written = <K extends Node['kind']>(code: CodeFacts, kind: K) =>
  (indexOf(code).get(kind) ?? []) as Written<Node & { kind: K }>[];

/** The string literals that match. */
export const writtenTexts = (code: CodeFacts, pattern: RegExp, skips?: Set<Node>): { text: string; at: Location }[] =>
  written(code, 'literal').flatMap(({ node, at }) => {
    const text = textOf(node);
    return text !== undefined && pattern.test(text) && !skips?.has(node) ? [{ text, at }] : [];
  });

const listItems = derived(
  (code: CodeFacts) => new Set<Node>(written(code, 'list').flatMap(({ node }) => node.items.map(({ value }) => value))),
);

/** The same, without the items of lists, such as the names that a logger redacts. */
export const usedTexts = (code: CodeFacts, pattern: RegExp) => writtenTexts(code, pattern, listItems(code));

/** The calls whose callee has such a name. */
export const writtenCalls = (code: CodeFacts, pattern: RegExp) =>
  written(code, 'call').filter(({ node }) => pattern.test(nameOf(node.callee)));

export interface Import {
  specifier: string;
  /** Absent for the whole module. */
  imported?: string;
  local?: string;
  at: Location;
  /** It runs when the importer loads. */
  eager: boolean;
  /** It is in a `try`, so the importer copes with its absence. */
  guarded: boolean;
}

function importsIn(body: Statement[], file: string, how: Pick<Import, 'eager' | 'guarded'>): Import[] {
  const found: Import[] = [];
  const add = (more: Statement[], change: Partial<typeof how>) => {
    found.push(...importsIn(more, file, { ...how, ...change }));
    return false;
  };
  walk(body, (node) => {
    if (node.kind === 'function') return add(node.body, { eager: false });
    if (node.kind === 'try')
      return add([...node.body, ...node.handlers.flatMap((item) => item.body)], { guarded: true });
    if (node.kind === 'if' && nodesOf(node.test, 'name').some(({ name }) => /^(TYPE_CHECKING|typing)$/.test(name)))
      return add(node.whenTrue, { eager: false });
    const source = node.kind === 'declare' ? node.value : node;
    if (source?.kind !== 'import' && source?.kind !== 'importAll') return true;
    const target = node.kind === 'declare' ? node.target : undefined;
    const names =
      target?.kind === 'objectPattern'
        ? target.entries.map((entry) => ({ imported: textOf(entry.key), local: nameOf(entry.target) }))
        : [{ local: nameOf(target) }];
    found.push(
      ...names.map((name) => ({ specifier: source.specifier, at: { file, line: source.line }, ...name, ...how })),
    );
    return false;
  });
  return found;
}

/** Every name that a module takes from another. */
export const importsOf = derived((code: CodeFacts): Import[] =>
  ownModules(code).flatMap(({ file, imports, body }) => [
    ...imports.map(({ line, typeOnly, ...names }) => ({
      at: { file, line },
      eager: !typeOnly,
      guarded: false,
      ...names,
    })),
    ...importsIn(body, file, { eager: true, guarded: false }),
  ]),
);

export const dottedName = ({ specifier, imported }: Import): string =>
  imported ? `${specifier}${specifier.endsWith('.') ? '' : '.'}${imported}` : specifier;
