import { termsIn } from '../../facts/behaviour/sites.ts';
import { defaultsOf } from '../../facts/code/flow/read.ts';
import { isNullish } from '../../facts/code/flow/value.ts';
import type { ClassNode } from '../../facts/code/ir.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import { nameOf } from '../../facts/contract/written.ts';
import { deploymentFiles } from '../../facts/repo/dockerfile.ts';
import { BALANCER_FILE, instancesOf } from '../../facts/repo/instances.ts';
import { findLines } from '../../facts/repo/search.ts';
import { allOf, fail, notApplicable, notVerified, pass } from '../outcome.ts';
import { partialOn, saying } from '../repository.ts';
import { sessionRule } from './session-rule.ts';

const SDK_MEMORY_STORE = /(modelcontextprotocol|mcp-go|mcp-proxy).{0,240}MemoryEventStore/;
const EXTERNAL = /redis|valkey|sql|dynamo|mongo|postgres|\b(db|pool|client|kv)\b/i;

/** `findIndex(...) + 1` is 0 for an unknown id. */
const startsOverWhenUnknown = (store: ClassNode): boolean =>
  nodesOf(store, 'binary').some(
    ({ operator, left }) =>
      operator === '+' && left.kind === 'call' && /^(findIndex|indexOf)$/.test(nameOf(left.callee)),
  );

export default sessionRule('n/a', ({ use, eventStore, isJsonOnly, at }, server) => {
  if (use.kind === 'sse') return notApplicable('HTTP+SSE has no resumption.');
  if (isJsonOnly) return notApplicable('It answers with plain JSON, so there is no stream to resume.');
  const store = defaultsOf(eventStore, use.call.conditions).find((value) => !isNullish(value));
  if (!store) {
    const text = 'With an event store, a client could collect a result after its connection drops.';
    return { ...notApplicable('The server sets no event store, and resumption is optional.'), hints: [{ text, at }] };
  }
  const type = store.kind === 'aggregate' ? store.type : undefined;
  const own = type && { node: type.node, at: { file: type.scope.file, line: type.node.line } };
  if (own && startsOverWhenUnknown(own.node))
    return fail(saying('An unknown Last-Event-ID makes the store replay from the start.', own));
  const isSdkStore = store.kind === 'opaque' && SDK_MEMORY_STORE.test(store.api);
  const isInMemory =
    isSdkStore || (own && /\bMap\b|deque/.test(termsIn(own.node)) && !EXTERNAL.test(termsIn(own.node)));
  const instances = instancesOf(server);
  if (isInMemory && instances && instances.count > 1)
    return fail([
      { text: 'Events are stored in the memory of one process.', at },
      saying(`${instances.count} instances run.`, instances),
    ]);
  const buffering = findLines(server.repo, deploymentFiles(server, BALANCER_FILE), /^[^#]*proxy[-_]buffering:? "?on/);
  return allOf([
    partialOn(buffering.map((line) => saying('The proxy buffers the stream.', line))),
    isSdkStore
      ? pass({ text: "The SDK's own store replays by stream, and no file runs a second instance.", at })
      : notVerified('Does the store replay only the later events of the same stream, and none for an unknown id?', [
          { text: 'The event store.', at: own?.at ?? at },
        ]),
  ]);
});
