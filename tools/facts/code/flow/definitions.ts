import type { ClassNode, Expression, FunctionNode } from '../ir.ts';
import { newScope, setField } from './heap.ts';
import type { Machine } from './machine.ts';
import { type Class, type Closure, constant, opaque, positional, type Scope, type Value } from './value.ts';

const BINDINGS: Record<string, Closure['binding']> = {
  staticmethod: 'static',
  classmethod: 'class',
  property: 'property',
  'functools.cached_property': 'property',
};

/** A library's decorator is taken to keep the function as it is; the call is recorded, as it may register it. */
function decorate(m: Machine, value: Value, decorators: Expression[] | undefined, scope: Scope, line: number): Value {
  const at = { file: scope.file, line };
  return (decorators ?? []).reduceRight((inner, expression) => {
    const decorator = m.evaluate(expression, scope);
    const binding = decorator.kind === 'opaque' ? BINDINGS[decorator.api] : undefined;
    if (binding && inner.kind === 'closure') return { ...inner, binding };
    const { decorating } = m;
    m.decorating = true;
    const result = m.invoke(decorator, positional(inner), { at, decorates: true });
    m.decorating = decorating;
    m.state.alive = true;
    const isUsable =
      result.kind === 'closure' ||
      result.kind === 'class' ||
      (result.kind === 'aggregate' && result.type !== undefined) ||
      (result.kind === 'choice' && result.options.some((option) => option.value.kind === 'closure'));
    if (isUsable && m.language === 'python') return result;
    return inner.kind === 'closure' && decorator.kind === 'opaque'
      ? { ...inner, decorators: [...(inner.decorators ?? []), decorator] }
      : inner;
  }, value);
}

export function defineFunction(m: Machine, node: FunctionNode, scope: Scope, home?: Class): Value {
  // A copy that gains a field gets a shape of its own in V8, which slows every later look at any value.
  const closure: Closure = { kind: 'closure', node, scope, home, self: undefined };
  if (m.entry.kind === 'load' && !m.frame && node.name) m.functions.push(closure);
  return node.decorators?.length ? decorate(m, closure, node.decorators, scope, node.line) : closure;
}

/** An SDK that was bundled into the server's own files is known by its methods, and treated as the library it is. */
const BUNDLED_CLASSES: [methods: string[], api: string][] = [
  [['setToolRequestHandlers', 'connect'], '@modelcontextprotocol/sdk.McpServer'],
  [['assertRequestHandlerCapability', 'getClientVersion'], '@modelcontextprotocol/sdk.Server'],
  [
    ['handlePostRequest', 'handleGetRequest', 'validateSession'],
    '@modelcontextprotocol/sdk.StreamableHTTPServerTransport',
  ],
];

function bundledLibrary({ name, members }: ClassNode): string | undefined {
  if (/^_?StdioServerTransport\d*$/.test(name)) return '@modelcontextprotocol/sdk.StdioServerTransport';
  if (/^_?FastMCP\d*$/.test(name) && members.some((member) => member.name === 'addTool')) return 'fastmcp.FastMCP';
  return BUNDLED_CLASSES.find(([methods]) =>
    methods.every((method) => members.some((member) => member.name === method)),
  )?.[1];
}

const defined = new WeakMap<ClassNode, Class>();

export function defineClass(m: Machine, node: ClassNode, scope: Scope): Value {
  const library = m.language === 'javascript' ? bundledLibrary(node) : undefined;
  if (library) return opaque(library, [], { truthy: true });
  const known = m.language === 'go' ? defined.get(node) : undefined;
  if (known) return known;
  const inner = newScope(m, scope);
  const type: Class = {
    kind: 'class',
    node,
    scope: inner,
    bases: [],
    fields: new Map(),
    instances: [],
    subclasses: [],
  };
  defined.set(node, type);
  m.classes.push(type);
  if (m.language === 'javascript') inner.variables.set(node.name, m.state.cell<Value>(type));
  type.bases = node.bases.map((base) => m.evaluate(base, scope));
  for (const base of type.bases) if (base.kind === 'class' && m.language !== 'go') base.subclasses.push(type);
  // Python's class attributes see each other, and its methods do not see them.
  const body = m.language === 'python' ? { ...newScope(m, scope), variables: type.fields } : newScope(m, inner);
  if (m.language === 'javascript') body.variables.set('this', m.state.cell<Value>(type));
  for (const { name, value, isMethod, isStatic } of node.members) {
    if (!value || (m.language === 'javascript' && !isMethod && !isStatic)) continue;
    const isSetter =
      value.kind === 'function' &&
      value.decorators?.some((item) => item.kind === 'member' && /^(setter|deleter)$/.test(item.name));
    if (isSetter) continue;
    const held =
      isMethod && value.kind === 'function' ? defineFunction(m, value, inner, type) : m.evaluate(value, body);
    setField(m, type, name, held.kind === 'opaque' && held.api === 'enum.auto()' ? constant(name.toLowerCase()) : held);
  }
  return decorate(m, type, node.decorators, scope, node.line);
}
