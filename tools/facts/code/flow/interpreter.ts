import { meter } from './meter.ts';
import { isCallable } from '../models/model.ts';
import { messageOf } from '../../../model/input-error.ts';
import type { Location } from '../../../model/location.ts';
import type { Skipped } from '../../../model/report.ts';
import { MemoryExhausted, requireMemory } from '../../memory-limit.ts';
import type { Expression, FunctionNode, Language, Statement, Target } from '../ir.ts';
import { lastName } from '../models/api-table.ts';
import { callBuiltIn, libraryMember } from '../models/built-ins.ts';
import { callBack, callLibrary } from '../models/library.ts';
import { withDecoratorArguments } from '../models/settings.ts';
import { fillFields } from '../models/validators.ts';
import type { Program } from '../program.ts';
import { isModel } from '../schemas/declared-types.ts';
import { constructAbove } from './construct.ts';
import { bind, evaluate } from './evaluate.ts';
import { executeStatement } from './execute.ts';
import { feasible } from './heap.ts';
import { callMethod, invoke } from './invoke.ts';
import { type Activation, BudgetExhausted, type CallSite, type Machine } from './machine.ts';
import { member } from './members.ts';
import { Modules } from './modules.ts';
import { State } from './state.ts';
import {
  type Aggregate,
  type Arguments,
  type Class,
  type Closure,
  type Entry,
  type Frame,
  type Happening,
  type LibraryCall,
  opaque,
  type Opaque,
  positional,
  type Region,
  type Scope,
  UNDEFINED,
  type Value,
} from './value.ts';

/** Budgets count steps and not time, so that results repeat exactly. */
const STEPS_FOR_START = 1_500_000;
const STEPS_FOR_REQUEST = 300_000;
const MEMORY_LOOK_EVERY = 1024;

export class Interpreter implements Machine {
  readonly language: Language;
  readonly state = new State();
  readonly calls: LibraryCall[] = [];
  readonly happenings: Happening[] = [];
  readonly classes: Class[] = [];
  readonly functions: Closure[] = [];
  readonly everRun = new Set<FunctionNode | Statement>();
  readonly handedOver: Value[] = [];
  readonly reassigned = new Set<string>();
  readonly definitions: Value[] = [];
  readonly gaps: Skipped[] = [];
  readonly modules: Modules;
  entry: Entry = { kind: 'load', name: '', at: { file: '', line: 0 }, attempts: [] };
  requestStart = 0;
  steps = 0;
  requestSteps = 0;
  requestTrail = 0;
  oldestReuse = Infinity;
  rounds = 0;
  budget = Infinity;
  registrations = 0;
  decorating = false;
  private evaluations = 0;
  lifespan?: Value;
  frame?: Frame;
  region?: Region;
  activation: Activation = { returns: { fork: this.state.fork(), exits: [] }, yields: [] };

  constructor(program: Program) {
    this.language = program.language;
    this.modules = new Modules(this, program, (file, run) => {
      const { requestStart, steps } = this;
      this.requestStart = 0;
      this.enter({ kind: 'load', name: file, at: { file, line: 1 }, attempts: [] }, STEPS_FOR_START, run);
      Object.assign(this, { requestStart, steps });
    });
  }

  /** Runs one entry. A spent budget or a crash is that entry's gap alone. */
  private enter(entry: Entry, steps: number, run: () => void): boolean {
    const { state } = this;
    const outer = {
      entry: this.entry,
      budget: this.budget,
      frame: this.frame,
      region: this.region,
      activation: this.activation,
    };
    meter.work = 0;
    this.decorating = false;
    const [before, fork] = [state.conditions, state.fork()];
    Object.assign(this, {
      entry,
      budget: this.steps + steps,
      frame: undefined,
      region: undefined,
      activation: { returns: { fork, exits: [] }, yields: [] },
    });
    state.alive = true;
    let finished = false;
    try {
      run();
      finished = state.alive;
    } catch (error) {
      if (error instanceof MemoryExhausted) throw error;
      if (process.env.MCP_AUDIT_DEBUG && !(error instanceof BudgetExhausted)) console.error(error);
      const cause = error instanceof BudgetExhausted ? `it takes more than ${steps} steps` : messageOf(error);
      this.giveUp(
        entry.at,
        `${entry.kind === 'load' ? 'the top level' : entry.name} was not followed to its end: ${cause}`,
      );
    }
    if (!finished) state.conditions = before;
    state.alive = true;
    Object.assign(this, outer);
    return finished;
  }

  /** Follows start-up code. What it builds stays; what it learns about settings does not. */
  start(entry: Entry, run: () => void): void {
    this.state.conditions = undefined;
    this.enter(entry, STEPS_FOR_START, run);
    this.state.conditions = undefined;
  }

  /** Follows one request, and then forgets its writes, so that no tool's result depends on the order of the tools. */
  request(entry: Entry, run: () => Value): Value | undefined {
    const fork = this.state.fork();
    let result: Value = UNDEFINED;
    this.requestStart = fork.time;
    this.requestSteps = this.steps;
    this.requestTrail = fork.trail;
    const finished = this.enter(
      entry,
      entry.kind === 'listing' ? STEPS_FOR_START : STEPS_FOR_REQUEST,
      () => void (result = run()),
    );
    this.requestStart = 0;
    this.state.rewind(fork);
    return finished ? result : undefined;
  }

  evaluate(expression: Expression, scope: Scope): Value {
    this.steps += 1 + meter.work;
    meter.work = 0;
    if (this.steps > this.budget) throw new BudgetExhausted();
    if (++this.evaluations % MEMORY_LOOK_EVERY === 0) requireMemory();
    return evaluate(this, expression, scope);
  }

  execute(body: readonly Statement[], scope: Scope): void {
    for (const statement of body) {
      if (!this.state.alive) return;
      executeStatement(this, statement, scope);
    }
  }

  bind = (target: Target, value: Value, scope: Scope, declares: boolean): void =>
    bind(this, target, value, scope, declares);
  invoke = (callee: Value, args: Arguments, site: CallSite): Value => invoke(this, callee, args, site);
  callMethod = (receiver: Value, name: string, args: Arguments, site: CallSite): Value =>
    callMethod(this, receiver, name, args, site);
  member = (object: Value, name: string, at: Location): Value => member(this, object, name, at);
  callLibrary = (callee: Opaque, args: Arguments, site: CallSite): Value => callLibrary(this, callee, args, site);
  callBack = (callback: Value, args: Arguments, at: Location): Value => callBack(this, callback, args, at);
  callBuiltIn = (receiver: Value, name: string, args: Arguments, site: CallSite): Value | undefined =>
    callBuiltIn(this, receiver, name, args, site);
  libraryMember = (owner: Opaque, name: string, at: Location): Value | undefined =>
    libraryMember(this, owner, name, at);
  withDecoratorArguments = (callee: Closure, args: Arguments): Arguments => withDecoratorArguments(this, callee, args);
  constructAbove = (instance: Aggregate, type: Class, args: Arguments, site: CallSite): void =>
    constructAbove(this, instance, type, args, site);
  global = (name: string): Opaque => this.modules.library(name);
  importModule = (specifier: string, scope: Scope, line: number): Value =>
    this.modules.import(specifier, scope.file, line, !this.frame);

  initialise(instance: Aggregate, args: Arguments, site: CallSite): void {
    const { type, base } = instance;
    if (type && this.language === 'python' && (!base || isModel(type)))
      return fillFields(this, instance, type, args, site);
    if (!base) return;
    const made = this.callLibrary(opaque(base.api.slice(0, -'()'.length)), args, { ...site, isNew: true });
    if (made.kind === 'opaque') Object.assign(base, { call: made.call, taints: made.taints });
  }

  record(callee: Opaque, args: Arguments, { at, awaited, tagged, typeArgs }: CallSite): LibraryCall {
    const { entry, frame, region } = this;
    // Lists are copied, as the code may go on changing them.
    const frozen = args.positional.map((element) =>
      element.value.kind === 'list' && !callee.api.startsWith('<') && this.language !== 'go'
        ? { ...element, value: { ...element.value, elements: { ...element.value.elements } } }
        : element,
    );
    const { api } = callee;
    const call = {
      api,
      name: lastName(api),
      callee,
      receiver: callee.owner,
      args: { ...args, positional: frozen },
      typeArgs,
      awaited,
      tagged,
      at,
      entry,
      conditions: this.state.conditions,
      frame,
      region,
    };
    this.calls.push(call);
    return call;
  }

  noteLiteral(type: Opaque, literal: Value, at: Location): Opaque {
    const made = this.callLibrary(type, positional(literal), { at, isNew: true });
    return made.kind === 'opaque' ? made : opaque(`${type.api}()`);
  }

  note(kind: Happening['kind'], value: Value, at: Location, more?: Pick<Happening, 'api' | 'args'>): void {
    const { entry, frame, region, state } = this;
    if (state.alive)
      this.happenings.push({
        kind,
        value,
        at,
        entry,
        frame,
        region,
        conditions: state.conditions,
        api: more?.api,
        args: more?.args,
      });
  }

  noteAssignment(owner: Value, name: string, value: Value, at: Location): void {
    for (const option of feasible(this, owner)) {
      const api =
        option.value.kind === 'opaque'
          ? option.value.api
          : option.value.kind === 'aggregate'
            ? option.value.base?.api
            : undefined;
      if (api) this.note('set', value, at, { api: `${api}.${name}` });
      if (api && name.startsWith('on') && isCallable(value) && !api.startsWith('?'))
        this.callBack(value, positional(), at);
    }
  }

  giveUp(at: Location, reason: string): void {
    if (!this.gaps.some((gap) => gap.file === at.file && gap.line === at.line)) this.gaps.push({ ...at, reason });
  }
}
