import { meter } from './meter.ts';
import { assume, assumeAgain, type Claim, claimsSince, type Conditions, inBoth, NO_CLAIMS } from './conditions.ts';
import { join, joinElements, toldApart } from './join.ts';
import { type Element, type Option, type Value } from './value.ts';

/** A variable, a field or a list's contents. */
export interface Cell<T> {
  value: T;
  /** When its owner was made. */
  born: number;
  /** When it was last written. */
  written: number;
}

export type Contents = Value | readonly Element[];
const isElements = (contents: Contents): contents is readonly Element[] => Array.isArray(contents);

/** The point where paths part. */
export interface Fork {
  trail: number;
  time: number;
  conditions: Conditions;
}

/** One path's end, relative to a fork. */
export interface Exit {
  writes: ReadonlyMap<Cell<Contents>, Contents>;
  claims: readonly Claim[];
  value?: Value;
}

const NO_WRITES: Exit['writes'] = new Map();

/** One store for all paths: writes are logged, undone when a path ends, and joined where paths meet. */
export class State {
  conditions: Conditions;
  /** False once the current path has returned, thrown or exited. */
  alive = true;
  time = 0;

  private readonly cells: Cell<Contents>[] = [];
  private readonly formerContents: Contents[] = [];

  cell<T extends Contents>(value: T, born = this.time): Cell<T> {
    return { value, born, written: this.time };
  }

  write<T extends Contents>(cell: Cell<T>, value: T): void {
    cell.written = this.time;
    if (cell.value === value) return;
    this.cells.push(cell);
    this.formerContents.push(cell.value);
    cell.value = value;
  }

  /** How many writes could still be undone. */
  get writes(): number {
    return this.cells.length;
  }

  /** The cells that were written after this many writes. */
  changedSince(writes: number): Cell<Contents>[] {
    return [...new Set(this.cells.slice(writes))];
  }

  assume(claims: readonly Claim[]): void {
    this.conditions = assume(this.conditions, claims);
  }

  fork(): Fork {
    return { trail: this.cells.length, time: ++this.time, conditions: this.conditions };
  }

  exit(fork: Fork, value?: Value): Exit {
    const claims = claimsSince(this.conditions, fork.conditions);
    if (this.cells.length <= fork.trail) return { writes: NO_WRITES, claims, value };
    const writes = new Map<Cell<Contents>, Contents>();
    for (let index = fork.trail; index < this.cells.length; index++) {
      const cell = this.cells[index];
      if (cell) writes.set(cell, cell.value);
    }
    meter.work += (this.cells.length - fork.trail) / 16;
    return { writes, claims, value };
  }

  /** Returns to the fork. What was made since keeps its contents, as closures and recorded calls may still hold it. */
  rewind(fork: Fork): void {
    while (this.cells.length > fork.trail) {
      const cell = this.cells.pop();
      const former = this.formerContents.pop();
      if (cell && former && cell.born < fork.time) cell.value = former;
    }
    this.conditions = fork.conditions;
    this.alive = true;
  }

  /** Ends a stretch in which no path left early. What it made itself needs no undoing. */
  settle(fork: Fork): void {
    if (this.cells.length === fork.trail) return;
    let kept = fork.trail;
    for (let index = fork.trail; index < this.cells.length; index++) {
      const cell = this.cells[index];
      const former = this.formerContents[index];
      if (!cell || !former || cell.born >= fork.time) continue;
      this.cells[kept] = cell;
      this.formerContents[kept++] = former;
    }
    this.cells.length = this.formerContents.length = kept;
  }

  /** Goes on from all these exits at once, and gives the join of their values. With none, the path is dead. */
  merge(fork: Fork, exits: readonly Exit[]): Value {
    const first = exits[0];
    if (!first) {
      this.alive = false;
      return join([]);
    }
    this.rewind(fork);
    const store = (cell: Cell<Contents>, contents: Contents) => {
      if (cell.born < fork.time) this.write(cell, contents);
      else cell.value = contents;
    };
    if (exits.length === 1) {
      first.writes.forEach((contents, cell) => store(cell, contents));
      this.conditions = assumeAgain(this.conditions, first.claims);
      return first.value ?? join([]);
    }
    const common = exits.reduce(
      (claims, exit) => (exit === first ? claims : inBoth(claims, exit.claims)),
      first.claims,
    );
    const own = exits.map(({ claims }) =>
      common.length > 0 ? claims.filter((item) => !common.includes(item)) : claims,
    );
    const joined = new Set<Cell<Contents>>();
    const joinCell = (_contents: Contents, cell: Cell<Contents>) => {
      if (joined.has(cell)) return;
      joined.add(cell);
      const options = exits.map(({ writes }, index) => ({
        value: writes.get(cell) ?? cell.value,
        when: own[index] ?? NO_CLAIMS,
      }));
      store(cell, joinContents(options) ?? cell.value);
    };
    const results: Option[] = [];
    exits.forEach(({ writes, value }, index) => {
      writes.forEach(joinCell);
      if (value) results.push({ value, when: own[index] ?? NO_CLAIMS });
    });
    this.conditions = assumeAgain(this.conditions, common);
    return join(results);
  }

  /** Follows each arm from the same start, and goes on from those that end alive. */
  branch<Arm>(arms: readonly Arm[], follow: (arm: Arm) => Value | undefined): Value {
    const fork = this.fork();
    const exits: Exit[] = [];
    for (let index = 0; index < arms.length; index++) {
      this.rewind(fork);
      const value = follow(arms[index] as Arm);
      if (this.alive) exits.push(this.exit(fork, value));
    }
    return this.merge(fork, exits);
  }
}

function joinContents(options: Option<Contents>[]): Contents | undefined {
  const first = options[0]?.value;
  if (!first || options.every(({ value }) => value === first)) return first;
  return isElements(first)
    ? joinElements(options as Option<readonly Element[]>[])
    : toldApart(join(options as Option[]));
}
