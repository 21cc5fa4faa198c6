import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MIB = 2 ** 20;
const MOST_MIB = 1024;
/** Room for garbage, so that work close to the limit is not stopped for a collection at every look. */
const SLACK = 1.25;

export class MemoryExhausted extends Error {}

/** Ends the work well before Node would end the process, which leaves no report. */
export function requireMemory(): void {
  const { used_heap_size, heap_size_limit } = getHeapStatistics();
  const most = Math.min(Number(process.env.MCP_AUDIT_MEMORY_LIMIT) || MOST_MIB, Math.floor(heap_size_limit / MIB / 3));
  if (used_heap_size < most * MIB * SLACK) return;
  // Only what is still in use counts, or the outcome would depend on the collector's timing.
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  if (getHeapStatistics().used_heap_size > most * MIB)
    throw new MemoryExhausted(`it takes more than ${most} MiB of memory`);
}
