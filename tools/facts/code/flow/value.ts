import type { Location } from '../../../model/location.ts';
import type { ClassNode, Constant, FunctionNode, Language } from '../ir.ts';
import type { Claim, Conditions } from './conditions.ts';
import type { Cell } from './state.ts';

/** What the engine knows of a value. */
export type Value = Const | Text | Choice | Opaque | List | Aggregate | Closure | Class | Pattern | Native;

export interface Const {
  kind: 'const';
  value: Constant;
}

/** A string with parts that are not known. */
export interface Text {
  kind: 'text';
  parts: Value[];
  at?: Location;
  /** Kept by `sketch` and `taintsOf`, which are asked again and again. */
  sketch?: string;
  taints?: readonly Taint[];
}

/** One of several values, depending on the path taken. */
export interface Choice {
  kind: 'choice';
  options: Option[];
  /** Given when it is first tested, so that claims can rule out its constants. */
  id?: number;
}

export interface Option<T = Value> {
  value: T;
  /** What holds whenever this is the value. */
  when: readonly Claim[];
}

/** Where a value came from, and what it has been through. */
export interface Taint {
  /** `setting` is one environment variable or flag, and `environment` all variables at once. */
  origin: 'argument' | 'setting' | 'environment' | 'error' | 'response';
  /**
   * The argument's path, such as `options.files[]`, or the variable's name. A piece of it has a `#suffix`, and the
   * element that one loop is at has a `~number`.
   */
  name: string;
  /** Bits of `Safe`. */
  safe: number;
  /** Bits of `Shape`. */
  shape: number;
  /** Where it was first put into a longer text. */
  splicedAt?: Location;
}

/** A value from a library or from outside. */
export interface Opaque {
  kind: 'opaque';
  id: number;
  /** How it was reached, with imports resolved: `child_process.exec`, `httpx.Client().get`. `?` is unknown. */
  api: string;
  taints: readonly Taint[];
  /** The path of the caller's argument that this is, unchanged. */
  input?: string;
  /** For a member: its owner and name. */
  owner?: Value;
  name?: string;
  /** For a result: the call that gave it. */
  call?: LibraryCall;
  /** What it was computed from. */
  operands?: Value[];
  typeArgs?: Value[];
  /** The project's class that it is declared to be. */
  type?: Class;
  /** A declared Go slice or map type, which types its elements. */
  elementType?: Value;
  truthy?: boolean;
  /** The text of a path or URL. */
  spelling?: Value;
  lengthOf?: Value;
  fields?: Map<string, Cell<Value>>;
}

export interface Element {
  value: Value;
  /** Set when it may be absent or repeated. Elements of one group are present together. */
  group?: number;
  /** The guards that hold when it is absent, as when a list of complaints stays empty. */
  whenAbsent?: readonly Claim[];
}

export interface List {
  kind: 'list';
  elements: Cell<readonly Element[]>;
  /** Go's `append` made it, so it is a value that nothing else refers to. */
  appended?: boolean;
  at?: Location;
}

/** An object, dict, map, struct, class instance or module. */
export interface Aggregate {
  kind: 'aggregate';
  fields: Map<string, Cell<Value>>;
  /** The values under keys that are not known, and those keys. ABSENT while there are none. */
  loose: Cell<Value>;
  looseKeys: Cell<Value>;
  /** Opaque objects that were spread or decoded into it, and answer for fields that it lacks. */
  spreads: Cell<readonly Element[]>;
  type?: Class;
  /** The library's part of an instance or struct. */
  base?: Opaque;
  /** A library may have filled it in, so an absent field is unknown. */
  open?: boolean;
  /** A Go zero value, which is nil if it was declared as a pointer. */
  unset?: boolean;
  /** A JavaScript Map, whose entries are not its members. */
  isMap?: boolean;
  /** The file or folder, when this is a module or package. */
  module?: string;
  packageName?: string;
  at?: Location;
}

export interface Scope {
  variables: Map<string, Cell<Value>>;
  parent?: Scope;
  born: number;
  file: string;
  language: Language;
  /** For a Go file: its package, which holds what the file declares. */
  declaresIn?: Scope;
  /** For an ES module: its namespace. */
  exports?: Aggregate;
  /** Library modules imported whole, with `*` or a dot. */
  wildcards?: Opaque[];
}

export interface Closure {
  kind: 'closure';
  node: FunctionNode;
  scope: Scope;
  /** `this`, `self` or the receiver. */
  self?: Value;
  /** The class that defines it, for `super`. */
  home?: Class;
  binding?: 'static' | 'class' | 'property';
  /** The library decorators on it, outermost last. */
  decorators?: Opaque[];
  /** The function whose name, docstring and signature it took over. */
  wraps?: Closure;
  fields?: Map<string, Cell<Value>>;
}

export interface Class {
  kind: 'class';
  node: ClassNode;
  scope: Scope;
  bases: Value[];
  /** Methods, static fields and Python's class attributes. */
  fields: Map<string, Cell<Value>>;
  instances: Aggregate[];
  subclasses: Class[];
}

export interface Pattern {
  kind: 'pattern';
  source: string;
  flags: string;
}

/** A function that a model supplies. */
export interface Native {
  kind: 'native';
  run: (args: Arguments) => Value;
  /** For `super`: the members that it has. */
  method?: (name: string) => Value | undefined;
  /** It stands in a variable for a value that is worked out on first use. */
  isLazy?: boolean;
}

export interface Arguments {
  positional: readonly Element[];
  named?: ReadonlyMap<string, Value>;
  /** An unknown `**mapping`. */
  moreNamed?: Value;
}

/** A stretch of execution that starts outside the project's code. */
export interface Entry {
  /** `load` is a module's top level, `start` a main function, and `unreached` set-up code that nothing was seen to call. */
  kind: 'load' | 'start' | 'unreached' | 'listing' | 'tool' | 'resource' | 'prompt';
  name: string;
  at: Location;
  /** Checks made on arguments, whether or not they hold on every path. */
  attempts: GuardAttempt[];
}

export interface GuardAttempt {
  argument: string;
  /** What the passing side gains. */
  safe: number;
  /** Set when the check is known to be too weak, or is not understood. */
  flaw?: { against: 'path' | 'host' | 'any'; reason: string; unrecognised?: boolean };
  /** The settings without which the check does not run. */
  needs: string[];
  at: Location;
}

export interface Frame {
  /** Where the function was called. */
  at: Location;
  callee: Closure;
  caller?: Frame;
  depth: number;
}

/** A loop or `try` that execution is inside, through any number of calls. */
export interface Region {
  kind: 'loop' | 'try' | 'catch' | 'finally';
  file: string;
  line: number;
  endLine: number;
  outer?: Region;
}

export interface Site {
  at: Location;
  entry: Entry;
  conditions: Conditions;
  frame?: Frame;
  region?: Region;
}

/** One call out of the project's code, on one path. */
export interface LibraryCall extends Site {
  api: string;
  /** The last part of `api`. */
  name: string;
  callee: Opaque;
  receiver?: Value;
  args: Arguments;
  typeArgs?: Value[];
  awaited?: boolean;
  tagged?: boolean;
  /** Its result is the subject of a `with`, and so is closed. */
  entered?: boolean;
  /** The process exits after it, on every path. */
  fatal?: boolean;
}

/** A `return`, a `throw`, a call of the project's own function or an assignment to a library object's field, on one path. */
export interface Happening extends Site {
  kind: 'return' | 'throw' | 'call' | 'set';
  /** For `call`: the function. */
  value: Value;
  /** For `set`: the field's api, such as `process.env.DEBUG`. */
  api?: string;
  args?: Arguments;
}

export const constant = (value: Constant): Const => ({ kind: 'const', value });
export const UNDEFINED = constant(undefined);
export const NULL = constant(null);
export const TRUE = constant(true);
export const FALSE = constant(false);
/** Held by a field on the paths that did not set it. */
export const ABSENT = constant(undefined);

export const NO_TAINTS: readonly Taint[] = [];
const PLAIN = {};

let lastId = 0;
export const freshId = (): number => ++lastId;

/** Every field is there from the start, as V8 is much faster on objects of one shape. */
export const opaque = (api: string, taints: readonly Taint[] = NO_TAINTS, more: Partial<Opaque> = PLAIN): Opaque => ({
  kind: 'opaque',
  id: freshId(),
  api,
  taints,
  input: more.input,
  owner: more.owner,
  name: more.name,
  call: more.call,
  operands: more.operands,
  typeArgs: more.typeArgs,
  type: more.type,
  elementType: more.elementType,
  truthy: more.truthy,
  spelling: more.spelling,
  lengthOf: more.lengthOf,
  fields: more.fields,
});

export const textFrom = (parts: Value[], at?: Location): Text => ({
  kind: 'text',
  parts,
  at,
  sketch: undefined,
  taints: undefined,
});

export const unknown = (taints?: readonly Taint[]): Opaque => opaque('?', taints);

export const inputValue = (name: string, safe = 0): Opaque =>
  opaque('?', [{ origin: 'argument', name, safe, shape: 0 }], { input: name });

export const certain = (values: readonly Value[]): Element[] => values.map((value) => ({ value }));
export const positional = (...values: Value[]): Arguments => ({ positional: certain(values) });

export const isNullish = (value: Value): boolean =>
  value.kind === 'const' && (value.value === undefined || value.value === null);
