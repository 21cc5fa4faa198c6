/**
 * The one form that every language is lowered to. It keeps what decides where values go and drops the rest.
 *
 * A type is an expression too: `git.Repo` is a member, and `list[str]`, `Array<string>` and `[]string` are all a
 * `generic` of the name `list`; maps are a `generic` of `dict`. `A | B` is a `generic` of `Union`, a Go pointer is
 * the type that it points to, and a literal type is a `literal`.
 */

export type Language = 'javascript' | 'python' | 'go';
export type Constant = string | number | boolean | null | undefined;

/** `+` also joins strings. Strict and loose equality and `is` are all `==`. `%` and `/` keep Python's meanings. */
export type BinaryOperator =
  | '+'
  | '-'
  | '*'
  | '/'
  | '%'
  | '|'
  | '=='
  | '<'
  | '<='
  | '>'
  | '>='
  | 'in'
  | 'instanceof'
  | 'other';

export type Expression =
  /** `None` and `nil` are null. */
  | { kind: 'literal'; value: Constant }
  | { kind: 'regex'; pattern: string; flags: string }
  /** `this` and `super` are names. */
  | { kind: 'name'; name: string }
  /** `optional` is JavaScript's `?.`. */
  | { kind: 'member'; object: Expression; name: string; line: number; optional?: boolean }
  | { kind: 'index'; object: Expression; key: Expression; line: number }
  | { kind: 'slice'; object: Expression; from?: Expression; to?: Expression }
  | Call
  /** A template literal or f-string. */
  | { kind: 'concat'; parts: Expression[]; line: number }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression; line: number }
  | { kind: 'logical'; operator: 'and' | 'or' | '??'; left: Expression; right: Expression; line: number }
  /** `a != b` is `not (a == b)`. */
  | { kind: 'not'; operand: Expression }
  | { kind: 'typeof'; operand: Expression }
  | { kind: 'conditional'; test: Expression; whenTrue: Expression; whenFalse: Expression; line: number }
  /** An array, tuple, set or slice, and Go's several results. */
  | { kind: 'list'; items: Item[]; line: number }
  /** An object, dict or map. A Go struct literal has its `type`, and its field names as literal keys. */
  | { kind: 'object'; entries: Entry[]; type?: Expression; line: number }
  | FunctionNode
  | ClassNode
  /** Compound assignment is spelled out: `a += b` is `a = a + b`. */
  | { kind: 'assign'; target: Target; value: Expression; line: number }
  /** A whole module: a static or dynamic import, or `require`. Python's keep their dots: `..pkg.mod`. */
  | { kind: 'import'; specifier: string; line: number }
  /** Evaluates each in turn, and is the last. */
  | { kind: 'sequence'; items: Expression[] }
  /** A Go type assertion or conversion to a composite type, or a TypeScript `as` with a named type. */
  | { kind: 'cast'; operand: Expression; type: Expression }
  | { kind: 'generic'; base: Expression; args: Expression[] }
  /** Anything else. The operands are still evaluated. */
  | { kind: 'opaque'; operands: Expression[] };

export interface Item {
  value: Expression;
  spread?: boolean;
}

/** Without a key it is a spread, or a positional field when the object has a `type`. */
export interface Entry {
  key?: Expression;
  value: Expression;
  line: number;
}

export interface Argument {
  value: Expression;
  /** A Python keyword. */
  name?: string;
  /** `...a`, `*a` and `a...` are `list`; `**a` is `keywords`. */
  spread?: 'list' | 'keywords';
}

export interface Call {
  kind: 'call';
  callee: Expression;
  args: Argument[];
  /** Go's explicit type arguments. */
  typeArgs?: Expression[];
  isNew?: boolean;
  /** The direct operand of `await`, which otherwise leaves no node. */
  awaited?: boolean;
  /** JavaScript drops its result or only tests it, without `await`. */
  unawaited?: boolean;
  /** A tagged template: the first argument lists the fixed strings, and the rest are the values. */
  tagged?: boolean;
  /** For a method call, the line of the method's name. */
  line: number;
}

export type Target =
  | { kind: 'name'; name: string }
  | { kind: 'member'; object: Expression; name: string; line: number }
  | { kind: 'index'; object: Expression; key: Expression; line: number }
  /** A hole is undefined. */
  | { kind: 'listPattern'; items: (Target | undefined)[]; rest?: Target }
  | { kind: 'objectPattern'; entries: { key: Expression; target: Target }[]; rest?: Target }
  | { kind: 'withDefault'; target: Target; fallback: Expression };

export interface Parameter {
  target: Target;
  type?: Expression;
  fallback?: Expression;
  /** `...rest`, `*args` and `...T` are `list`; `**kwargs` is `keywords`. */
  rest?: 'list' | 'keywords';
}

export interface FunctionNode {
  kind: 'function';
  /** Empty when anonymous. */
  name: string;
  /** A Go method's receiver comes first, as Python's `self` does. */
  parameters: Parameter[];
  /** Go's type parameters, by name. */
  typeParameters?: string[];
  /** Several Go results are a `list` of types. */
  returns?: Expression;
  body: Statement[];
  /** A Python docstring, dedented. */
  doc?: string;
  /** Takes `this` from where it is written. */
  isArrow?: boolean;
  /** A JavaScript `get` accessor. */
  isGetter?: boolean;
  isGenerator?: boolean;
  isAsync?: boolean;
  /** Outermost first. */
  decorators?: Expression[];
  /** The line of `def`, `func` or the JavaScript function itself, after any decorators. */
  line: number;
  endLine: number;
}

/** A field, class attribute, enum member or method. A method's `value` is its function. */
export interface Member {
  name: string;
  value?: Expression;
  type?: Expression;
  isMethod?: boolean;
  /** JavaScript's `static`. */
  isStatic?: boolean;
  /** A Go struct tag, without its backquotes. */
  tag?: string;
  line: number;
}

/** A class, or a Go type declaration. */
export interface ClassNode {
  kind: 'class';
  name: string;
  /** Base classes, Go's embedded types (which are members too), or the underlying type of `type A B`. */
  bases: Expression[];
  members: Member[];
  /** A Go interface. */
  isInterface?: boolean;
  doc?: string;
  decorators?: Expression[];
  line: number;
}

export interface Handler {
  name?: string;
  /** Python's exception classes; empty catches everything. */
  types: Expression[];
  body: Statement[];
  line: number;
  endLine: number;
}

export type Statement =
  | { kind: 'expression'; value: Expression }
  /** Makes new variables in the current scope. In Python every plain assignment to a local name is one. */
  | { kind: 'declare'; target: Target; value?: Expression; type?: Expression; line: number }
  | { kind: 'return'; value?: Expression; line: number }
  /** Gives a generator's next value. */
  | { kind: 'yield'; value?: Expression; spread?: boolean }
  /** Also `raise` and `panic`. */
  | { kind: 'throw'; value?: Expression; line: number }
  /** A `switch` or `match` is a chain of these over a temporary variable. */
  | { kind: 'if'; test: Expression; whenTrue: Statement[]; whenFalse: Statement[]; line: number; endLine: number }
  /** Has its own scope, except in Python. `breakable` is the body of a `switch`. */
  | { kind: 'block'; body: Statement[]; breakable?: boolean }
  /** Binds each value, each key, or Go's key and value as a list of two. */
  | {
      kind: 'each';
      over: 'values' | 'keys' | 'entries';
      target?: Target;
      source: Expression;
      body: Statement[];
      line: number;
      endLine: number;
    }
  /** `while` and the counted `for`. No test means for ever. */
  | { kind: 'loop'; test?: Expression; update?: Expression; body: Statement[]; line: number; endLine: number }
  | { kind: 'break' }
  | { kind: 'continue' }
  | { kind: 'try'; body: Statement[]; handlers: Handler[]; finalizer: Statement[]; line: number; endLine: number }
  /** Python's `with`: enters the context and binds what it gives. The body follows as ordinary statements. */
  | { kind: 'enter'; target?: Target; context: Expression; line: number }
  /** `export *`, `from m import *` and Go's dot import. */
  | { kind: 'importAll'; specifier: string; line: number }
  /** Attaches a Go method to a type of its package. */
  | { kind: 'method'; receiver: string; value: FunctionNode };

/** A name that a module takes from another. */
export interface ImportBinding {
  local: string;
  specifier: string;
  /** The exported name; absent for the whole module. A default import takes `default`. */
  imported?: string;
  /** `import type`, or under `if TYPE_CHECKING`: it does not load the module. */
  typeOnly?: boolean;
  line: number;
}

export interface ModuleNode {
  file: string;
  language: Language;
  /** JavaScript's and Go's imports. Python's are `declare` statements, as they run in order. */
  imports: ImportBinding[];
  /** ES exports: the local name behind each exported name. Re-exports go through a made-up local name. */
  exports: Map<string, string>;
  /** Go's package name. */
  packageName?: string;
  body: Statement[];
}

/** The function that a Python module's `if __name__ == "__main__":` block becomes. */
export const MAIN_BLOCK = '<main>';

/** Throws a SourceError for a file that does not parse. */
export type FrontEnd = (text: string, file: string) => ModuleNode;

export class SourceError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}
