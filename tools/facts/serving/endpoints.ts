// The ways in which a server offers MCP over the network: each listener, with the transports behind it.
import { formatLocation, type Location } from '../../model/location.ts';
import { groupBy, unique } from '../../model/collections.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import { allArguments, argument, framesOf, madeFrom, stringOf } from '../code/flow/read.ts';
import { assume } from '../code/flow/conditions.ts';
import type { LibraryCall, Site } from '../code/flow/value.ts';
import type { TransportUse } from '../code/surface/transports.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import { type Address, addressOf, opensPort } from './address.ts';
import { isInOwnArm } from './branches.ts';
import { canCoincide, isRequest, needsOf, plainestAtEachPlace } from './paths.ts';
import { type Plugged, pluggedInto } from './wiring.ts';

export interface Endpoint {
  at: Location;
  /** The call that opens the port or, when the code has none, the one that makes the transport. */
  call: LibraryCall;
  /** Absent when a platform or an outside command opens the port. */
  address?: Address;
  transports: TransportUse[];
  plugged: Plugged[];
  /** The settings that turn it on. */
  needs: string[];
  /** It opens with nothing set. Beside stdio, a listener under a test of its own, or with a command of its own, does not. */
  byDefault: boolean;
  /** It is taken as opt-in, but no setting was found that turns it on. */
  switchUnknown: boolean;
  /** The way from start-up to the port to the transport was followed, and is not an inference. */
  traced: boolean;
}

export const networkTransports = (code: CodeFacts): TransportUse[] =>
  code.transports.filter(({ kind }) => kind !== 'stdio');

/** `run(transport=mode)` listens only on the paths where the mode is a network one. */
function whenOnNetwork(call: LibraryCall): Site {
  const mode = argument(call.args, 0, 'transport');
  const options = mode?.kind === 'choice' ? mode.options.filter(({ value }) => stringOf(value) !== 'stdio') : [];
  const [only] = options;
  if (!only || options.length > 1) return call;
  return { ...call, conditions: assume(call.conditions, only.when) };
}

const rootsOf = ({ receiver, args }: LibraryCall) => [...(receiver ? [receiver] : []), ...allArguments(args)];

export function leadsTo(plugged: Plugged[], { call }: TransportUse): boolean {
  const callers = framesOf(call).map(({ callee }) => callee.node);
  return plugged.some(
    ({ value }) =>
      (value.kind === 'opaque' && value.call === call) || (value.kind === 'closure' && callers.includes(value.node)),
  );
}

const serveCalls = derived((code: CodeFacts) => code.calls.filter(({ name }) => /^Serve(TLS)?$/.test(name)));

/** Go opens a socket in one call, and serves on it in another. */
const servedOn = (code: CodeFacts, listen: LibraryCall): LibraryCall[] =>
  serveCalls(code).filter((call) =>
    madeFrom(argument(call.args, 0), /Listen\(\)/).some((socket) => socket.call === listen),
  );

export const pluggedIntoListener = (code: CodeFacts, call: LibraryCall, skips?: (attach: LibraryCall) => boolean) =>
  pluggedInto(code, whenOnNetwork(call), [call, ...servedOn(code, call)].flatMap(rootsOf), skips);

function startOf(code: CodeFacts, call: LibraryCall, transports: TransportUse[]) {
  const [cheapest = []] = transports.map(({ needs }) => needs).sort((a, b) => a.length - b.length);
  const needs = unique([...needsOf(call), ...cheapest]);
  const stdio = code.transports.filter(({ kind }) => kind === 'stdio');
  const hasSwitch =
    !transports.some(({ byDefault }) => byDefault) ||
    stdio.some((use) => needs.some((setting) => !use.needs.includes(setting)));
  const standsApart = stdio.some(
    (use) => use.byDefault && (use.call.entry !== call.entry || isInOwnArm(code, call.at, use.call.at)),
  );
  return { needs, byDefault: !hasSwitch && !standsApart, switchUnknown: !hasSwitch && standsApart };
}

function endpointOf(
  code: CodeFacts,
  call: LibraryCall,
  transports: TransportUse[],
  rest: Pick<Endpoint, 'plugged' | 'traced' | 'address'>,
) {
  return {
    ...rest,
    at: call.at,
    call,
    transports,
    ...startOf(code, call, transports),
    traced: rest.traced && call.entry.kind !== 'unreached',
  };
}

export const endpointsOf = derived((server: ServerFacts): Endpoint[] => {
  const { code } = server;
  const transports = code ? networkTransports(code) : [];
  if (!code || transports.length === 0) return [];
  const listeners = code.calls
    .filter((call) => !isRequest(call) && opensPort(code, call))
    .filter((call) => !code.transports.some((use) => use.call === call) || transports.some((use) => use.call === call))
    .map((call) => {
      const plugged = pluggedIntoListener(code, call);
      const isRunner = transports.some((use) => use.call === call);
      const behind = transports.filter((use) =>
        isRunner ? use.call === call : canCoincide(use.call, call) && leadsTo(plugged, use),
      );
      return { call, plugged, behind, traced: behind.length > 0 };
    });
  const place = ({ call }: TransportUse) => formatLocation(call.at);
  const reached = new Set(listeners.flatMap(({ behind }) => behind.map(place)));
  const endpoints: Endpoint[] = [];
  for (const use of transports.filter((item) => !reached.has(place(item)))) {
    // A listener of unknown purpose beside a transport with no listener is taken to serve it.
    const free = listeners.filter(({ call, traced }) => !traced && canCoincide(call, use.call));
    const near = free.filter(({ call }) => call.at.file === use.call.at.file);
    const likely =
      near.length > 0 ? near : unique(free.map(({ call }) => formatLocation(call.at))).length === 1 ? free : [];
    for (const listener of likely) listener.behind.push(use);
    if (likely.length > 0) continue;
    const roots = [...rootsOf(use.call), ...framesOf(use.call).map(({ callee }) => callee)];
    endpoints.push(endpointOf(code, use.call, [use], { plugged: pluggedInto(code, use.call, roots), traced: false }));
  }
  for (const { call, plugged, behind, traced } of listeners.filter((listener) => listener.behind.length > 0)) {
    const more = traced ? [] : behind.flatMap((use) => pluggedInto(code, use.call, rootsOf(use.call)));
    const address = addressOf(server, code, call);
    endpoints.push(endpointOf(code, call, behind, { plugged: [...plugged, ...more], traced, address }));
  }
  // One helper may start each of several transports.
  const byTransport = groupBy(endpoints, ({ transports: behind }) => unique(behind.map(place)).sort().join());
  return [...byTransport.values()].flatMap((group) => plainestAtEachPlace(group, ({ call }) => call));
});
