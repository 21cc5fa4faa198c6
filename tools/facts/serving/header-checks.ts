// Finds a server's own code that reads a request header and refuses on what it holds. It works on syntax, as
// middleware is called by frameworks in ways that the engine does not follow.
import { groupBy } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import type { Expression, FunctionNode, Statement } from '../code/ir.ts';
import { type Node, nodesOf, walk } from '../code/walk.ts';
import { nameOf } from '../contract/written.ts';
import { derived } from '../derived.ts';
import { isSecretName } from '../secrets/names.ts';
import { leaves } from './branches.ts';

export type Header = 'host' | 'origin' | 'credential';

export interface Routine {
  node: FunctionNode;
  file: string;
}

export interface HeaderCheck {
  at: Location;
  /** `reads` does not refuse, or refuses only a missing header, as when a token is passed on to another service. */
  does: 'refuses' | 'reads';
  /** It is skipped unless the operator configures it. */
  optional: boolean;
}

const NAMED: Record<Header, RegExp> = {
  host: /^host$/i,
  origin: /^origin$/i,
  credential: /^(authorization|([\w-]*-)?(api-?key|auth|token|secret)(-(token|key))?)$/i,
};
const REFUSALS: Record<Header, RegExp> = {
  host: /^(40[03]|421)$|forbidden|misdirected|bad_?request/i,
  origin: /^(40[03]|421)$|forbidden|bad_?request/i,
  credential: /^40[13]$|forbidden|unauthori[sz]ed/i,
};
const REQUEST = /^(r|req|request|Request|ctx|c)$/;
const DEEPEST = 3;

export const routinesOf = derived((code: CodeFacts): Routine[] =>
  [...code.modules].flatMap(([file, { body }]) => nodesOf(body, 'function').map((node) => ({ node, file }))),
);

const routinesByName = derived((code: CodeFacts) => {
  const named = [...code.modules].flatMap(([file, { body }]) =>
    nodesOf(body, 'declare').flatMap(({ target, value }) =>
      target.kind === 'name' && value?.kind === 'function' ? [{ name: target.name, node: value, file }] : [],
    ),
  );
  const all = routinesOf(code).map((routine) => ({ name: routine.node.name, ...routine }));
  return groupBy([...named, ...all], ({ name }) => name);
});

/** Methods of built-in types, which a project's function may happen to be named after. */
const BUILT_IN = /^(|get|set|has|add|Get|Set|end|send|json|log|error|info|warn|close|connect|start|run|next)$/;

/** The project's functions that a call may mean, going by name. */
function calledBy(code: CodeFacts, node: Node, file: string): Routine[] {
  const name = node.kind === 'call' ? nameOf(node.callee) : '';
  const all = BUILT_IN.test(name) ? [] : (routinesByName(code).get(name) ?? []);
  const own = all.filter((routine) => routine.file === file);
  return own.length > 0 ? own : all;
}

/** These routines and what they call. */
export function withCallees(code: CodeFacts, routines: Routine[]): Routine[] {
  const found = new Map(routines.map((routine) => [routine.node, routine]));
  let newest = routines;
  for (let depth = 0; depth < DEEPEST; depth++) {
    newest = newest
      .flatMap(({ node, file }) => nodesOf(node, 'call').flatMap((call) => calledBy(code, call, file)))
      .filter((routine) => !found.has(routine.node) && found.set(routine.node, routine));
  }
  return [...found.values()];
}

function some(
  root: Node | Node[] | undefined,
  test: (node: Node) => boolean,
  skips?: (node: Node) => boolean,
): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= test(node);
    return !found && !skips?.(node);
  });
  return found;
}

const isHeaders = (node: Node): boolean => some(node, (part) => /headers?$/i.test(nameOf(part)));
const isLiteral = (node: Node | undefined, pattern: RegExp): boolean =>
  node?.kind === 'literal' && pattern.test(String(node.value));

function readsHeader(node: Node, header: Header): boolean {
  const pattern = NAMED[header];
  if (node.kind === 'index') return isLiteral(node.key, pattern) && isHeaders(node.object);
  if (node.kind === 'member') {
    if (/headers$/i.test(nameOf(node.object))) return pattern.test(node.name);
    return header === 'host' && /^(Host|hostname)$/.test(node.name) && REQUEST.test(nameOf(node.object));
  }
  // ASGI gives the headers as pairs.
  if (node.kind === 'binary') return header === 'credential' && isLiteral(node.right, /^authorization$/);
  if (node.kind !== 'call') return false;
  const name = nameOf(node.callee);
  if (header === 'credential' && name === 'BasicAuth') return true;
  const onRequest = node.callee.kind === 'member' && REQUEST.test(nameOf(node.callee.object));
  return (
    /^(?!set|add|append|del).*(get|header)/i.test(name) &&
    node.args.some(({ value }) => isLiteral(value, pattern) || isHeaderConstant(value, header)) &&
    (onRequest || isHeaders(node.callee) || node.args.some(({ value }) => isHeaders(value)))
  );
}

/** The variables that `const { host } = request.headers` binds. Undefined for any other node. */
function pickedFromHeaders(node: Node, header: Header): string[] | undefined {
  if (node.kind !== 'declare' && node.kind !== 'assign') return undefined;
  if (node.target.kind !== 'objectPattern' || !node.value || !/headers$/i.test(nameOf(node.value))) return undefined;
  return node.target.entries.filter(({ key }) => isLiteral(key, NAMED[header])).map(({ target }) => nameOf(target));
}

/** Most servers read none, and need no closer look. */
const headersRead = derived((code: CodeFacts): Header[] =>
  (['host', 'origin', 'credential'] as const).filter((header) =>
    [...code.modules.values()].some(({ body }) =>
      some(body, (node) => readsHeader(node, header) || Boolean(pickedFromHeaders(node, header)?.length)),
    ),
  ),
);

const isHeaderConstant = (node: Node, header: Header): boolean =>
  header === 'credential' && /auth|token|api_?key/i.test(nameOf(node));

/** What a header is compared with to learn only whether it is there, and well formed. */
const EMPTY = /^(|null|undefined|string|true|false|\d|bearer ?)$/i;

const isPresenceTest = (test: Expression): boolean => {
  if (test.kind === 'not') return isPresenceTest(test.operand);
  if (test.kind === 'logical') return isPresenceTest(test.left) && isPresenceTest(test.right);
  if (test.kind === 'binary') return [test.left, test.right].some((side) => isLiteral(side, EMPTY));
  if (test.kind === 'call') return /^(starts_?with|HasPrefix|isArray|get|Get)$/i.test(nameOf(test.callee));
  return test.kind !== 'index' || test.key.kind === 'literal';
};

class Reading {
  private readonly tainted = new Set<string>();

  constructor(
    private readonly code: CodeFacts,
    private readonly routine: Routine,
    private readonly header: Header,
    private readonly depth = 0,
  ) {
    walk(routine.node.body, (node) => {
      if (node.kind !== 'declare' && node.kind !== 'assign') return;
      const picked = pickedFromHeaders(node, header);
      if (picked) for (const name of picked) this.tainted.add(name);
      else if (!/member|index/.test(node.target.kind) && this.dependsOnHeader(node.value)) {
        for (const { name } of nodesOf(node.target, 'name')) this.tainted.add(name);
      }
    });
  }

  private inCallee(node: Node, test: (reading: Reading) => boolean): boolean {
    return (
      this.depth < DEEPEST - 1 &&
      calledBy(this.code, node, this.routine.file).some((routine) =>
        test(readingOf(this.code, routine, this.header, this.depth + 1)),
      )
    );
  }

  dependsOnHeader(root: Node | Node[] | undefined): boolean {
    return some(
      root,
      (node) =>
        (node.kind === 'name' && this.tainted.has(node.name)) ||
        readsHeader(node, this.header) ||
        this.inCallee(node, (callee) => callee.reads),
      // `new URL(req.url, `http://${host}`)` is about the path.
      (node) => node.kind === 'function' || (node.kind === 'concat' && this.header !== 'credential'),
    );
  }

  private knownToRead?: boolean;

  get reads(): boolean {
    const targets = () => new Set<Node>(nodesOf(this.routine.node, 'assign').map(({ target }) => target));
    return (this.knownToRead ??=
      this.tainted.size > 0 ||
      some(
        this.routine.node.body,
        (node) => readsHeader(node, this.header) && !targets().has(node),
        (node) => node.kind === 'concat',
      ));
  }

  refuses(body: Node[]): boolean {
    return some(
      body,
      (node) =>
        node.kind === 'throw' ||
        (isLiteral(node, /^\d+$/) && isLiteral(node, REFUSALS[this.header])) ||
        REFUSALS[this.header].test(nameOf(node)) ||
        (node.kind === 'call' && nameOf(node.callee).endsWith('Error') && node.isNew === true) ||
        this.inCallee(node, (callee) => callee.answersWithRefusal),
      // Comparing with a status is about another service's answer.
      (node) => node.kind === 'binary',
    );
  }

  get answersWithRefusal(): boolean {
    const pattern = REFUSALS[this.header];
    return some(
      this.routine.node.body,
      (node) =>
        node.kind === 'literal' && typeof node.value === 'number'
          ? isLiteral(node, pattern)
          : pattern.test(nameOf(node)),
      (node) => node.kind === 'binary',
    );
  }

  /** A test of the server's own credential or switch, such as `if (!token) return next()`. */
  private isSwitch(test: Expression): boolean {
    const named = (node: Node) => isSecretName(nameOf(node)) || /auth|tokens$|keys$/i.test(nameOf(node));
    return this.header === 'credential' && isPresenceTest(test) && some(test, named) && !this.dependsOnHeader(test);
  }

  checksIn(body: Statement[], isOptional = false): HeaderCheck[] {
    let optional = isOptional;
    return body.flatMap((statement, index): HeaderCheck[] => {
      const found = (does: HeaderCheck['does'], line: number) => ({
        at: { file: this.routine.file, line },
        does,
        optional,
      });
      if (statement.kind === 'try') {
        const verifies =
          this.header === 'credential' &&
          statement.handlers.some(
            (handler) => !some(handler.body, ({ kind }) => kind === 'throw') && this.refuses(handler.body),
          ) &&
          this.dependsOnHeader(statement.body);
        return [...(verifies ? [found('refuses', statement.line)] : []), ...this.checksIn(statement.body, optional)];
      }
      if (statement.kind !== 'if') return 'body' in statement ? this.checksIn(statement.body, optional) : [];
      const { test, whenTrue, whenFalse, line } = statement;
      const isSwitch = this.isSwitch(test);
      const inner = this.checksIn([...whenTrue, ...whenFalse], optional || isSwitch);
      if (isSwitch && leaves(whenTrue) && !this.refuses(whenTrue)) optional = true;
      if (!this.dependsOnHeader(test)) return inner;
      const after = leaves(whenTrue) ? body.slice(index + 1).filter(({ kind }) => kind !== 'if' && kind !== 'try') : [];
      if (!this.refuses([...whenTrue, ...whenFalse, ...after])) return inner;
      // In `isRequired() && !token`, only the second half is about the request.
      const asked = test.kind === 'logical' && !this.dependsOnHeader(test.left) ? test.right : test;
      return [found(isPresenceTest(asked) && !this.testsAnswer(asked) ? 'reads' : 'refuses', line), ...inner];
    });
  }

  /** Whether a tested variable holds what a function or comparison made of the header, and not the header itself. */
  private testsAnswer(test: Expression): boolean {
    const names = new Set(nodesOf(test, 'name').map(({ name }) => name));
    const judges = (node: Node) =>
      node.kind === 'call' &&
      /valid|verif|allow|check|authenticat|authoriz|match|equal|compare|includes|contains|^has$|^some$|^any$|lookup/i.test(
        nameOf(node.callee),
      );
    return some(
      this.routine.node.body,
      (node) =>
        (node.kind === 'declare' || node.kind === 'assign') &&
        nodesOf(node.target, 'name').some(({ name }) => names.has(name)) &&
        some(node.value, judges),
    );
  }
}

const readings = derived((_node: FunctionNode) => new Map<string, Reading>());

function readingOf(code: CodeFacts, routine: Routine, header: Header, depth = 0): Reading {
  const known = readings(routine.node);
  const reading = known.get(header + depth) ?? new Reading(code, routine, header, depth);
  known.set(header + depth, reading);
  return reading;
}

/** What these functions do with a header, a refusal first. */
export function headerChecks(code: CodeFacts, routines: Routine[], header: Header): HeaderCheck[] {
  if (!headersRead(code).includes(header)) return [];
  const checks = routines.flatMap((routine): HeaderCheck[] => {
    const reading = readingOf(code, routine, header);
    const found = reading.checksIn(routine.node.body);
    if (found.length > 0 || header !== 'credential' || !reading.reads) return found;
    return [{ at: { file: routine.file, line: routine.node.line }, does: 'reads', optional: false }];
  });
  const rank = ({ does, optional }: HeaderCheck) => (does === 'reads' ? 2 : Number(optional));
  return checks.sort((a, b) => rank(a) - rank(b));
}
