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

/** Going further, above all into the engine's recursion, costs the compiler more time than it saves. */
const OPTIMISE_CHEAPLY = [
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-polymorphic-inlining',
  '--no-turbo-loop-peeling',
  '--no-turbo-escape',
];

/** Comes after the imports: once a flag has changed, Node compiles its own modules anew instead of using its cache. */
export function tuneRuntime(): void {
  // Optimising the parsers' WebAssembly takes longer than a usual server takes to parse, so it waits for a large input.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  for (const flag of OPTIMISE_CHEAPLY) setFlagsFromString(flag);
  Object.assign(Array.prototype, { flatMap });
}
