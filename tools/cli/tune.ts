import { setFlagsFromString } from 'node:v8';

/** The language's `flatMap`. V8's own takes several times as long, which came to a fifteenth of an audit. */
export function flatMap<T, U>(
  this: T[],
  map: (item: T, index: number, items: T[]) => U | readonly U[],
  self?: unknown,
): U[] {
  const flat: U[] = [];
  for (let index = 0, { length } = this; index < length; index++) {
    if (!(index in this)) continue;
    const mapped = map.call(self, this[index] as T, index, this);
    if (!Array.isArray(mapped)) flat.push(mapped as U);
    else for (let at = 0; at < mapped.length; at++) if (at in mapped) flat.push(mapped[at] as U);
  }
  return flat;
}

/** With every core busy, V8's own threads take their time from the audits, so they are given less to do. */
const LESS_BACKGROUND_WORK = [
  '--single-threaded-gc',
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-polymorphic-inlining',
  '--no-turbo-loop-peeling',
  '--no-turbo-escape',
  '--wasm-tiering-budget=30000000',
];

/** By Node's major version. It refuses a flag that it does not know, so a version that was not tried gets none. */
const OPTIMISE_LATER: Record<number, string> = {
  18: '--interrupt-budget=400000',
  20: '--interrupt-budget=400000',
  22: '--invocation-count-for-turbofan=15000',
  24: '--invocation-count-for-turbofan=15000',
};

/** For a portfolio's workers. They must be given at the start: changing them under a running compiler crashes it. */
export function workerFlags(): string[] {
  const later = OPTIMISE_LATER[parseInt(process.versions.node)];
  return later ? [later, ...LESS_BACKGROUND_WORK] : [];
}

/** Comes after the imports: once a flag has changed, Node compiles its own modules anew instead of using its cache. */
function tuneCompiler(): void {
  // Optimising the parsers' WebAssembly takes longer than a usual server takes to parse, so it waits for a large input.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  // Inlining the engine's recursion costs the compiler more time than it saves.
  setFlagsFromString('--no-turbo-inlining');
}

export function tuneRuntime(): void {
  if (!workerFlags().some((flag) => process.execArgv.includes(flag))) tuneCompiler();
  Object.assign(Array.prototype, { flatMap });
}
