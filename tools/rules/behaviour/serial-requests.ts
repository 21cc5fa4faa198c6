import { type Request, requestsIn } from '../../facts/behaviour/requests.ts';
import { SLEEPS } from '../../facts/behaviour/retries.ts';
import { regionsOf, stackOf } from '../../facts/behaviour/sites.ts';
import type { CodeFacts, Handler } from '../../facts/code/code-facts.ts';
import type { Statement } from '../../facts/code/ir.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import { parametersOf } from '../../facts/surface/parameters.ts';
import { uniqueBy } from '../../model/collections.ts';
import { count, words } from '../../model/text.ts';
import { allOf, notVerified } from '../outcome.ts';
import { partialOn } from '../repository.ts';
import { namesOf } from '../tools/tool-rule.ts';
import { atEach, countTools, toolCodeRule, unlessObjections } from './tool-code-rule.ts';

const INTERNAL_STEP = /^(\w+ )?(get|fetch|refresh) (access|auth|bearer|oauth|csrf) token$/;

type Declaration = Statement & { kind: 'declare' };

const namesIn = (node: Parameters<typeof nodesOf>[0]): string[] => nodesOf(node, 'name').map(({ name }) => name);

/** Neighbouring statements that each await a read, where the second does not use the first's result. */
function serialReads(code: CodeFacts, tool: Handler) {
  const requests = requestsIn(code, tool);
  const isPaced = tool.calls.some(
    (call) => SLEEPS.test(call.api) && !regionsOf(call).some(({ kind }) => kind === 'loop'),
  );
  const steps = (request: Request) => stackOf(request.call).map((step) => ({ request, ...step }));
  const all = isPaced ? [] : requests.flatMap(steps);
  return uniqueBy(all, ({ frame }) => frame.callee.node).flatMap(({ frame, at: { file } }) => {
    const { node } = frame.callee;
    const isRead = (statement: Statement | undefined): statement is Declaration => {
      const line =
        statement?.kind === 'declare' && statement.value?.kind === 'call' && statement.value.awaited
          ? statement.value.line
          : 0;
      const made = line === 0 ? [] : all.filter((step) => step.frame.callee.node === node && step.at.line === line);
      return made.some(({ request }) => request.use?.action === 'read');
    };
    return [node.body, ...nodesOf(node.body, 'try').map(({ body }) => body)].flatMap((body) =>
      body.flatMap((second, index) => {
        const first = body[index - 1];
        const isIndependent =
          isRead(first) &&
          isRead(second) &&
          !namesIn(second.value).some((name) => namesIn(first.target).includes(name));
        return isIndependent ? [{ entry: tool.entry, at: { file, line: second.line } }] : [];
      }),
    );
  });
}

export default toolCodeRule((tools, code, server) => {
  const needingIds = server.surface.tools.filter((tool) =>
    parametersOf(tool).some(({ name }) => /^(ids?|uid|uuid|key|handle)$/.test(words(name).at(-1) ?? '')),
  );
  const helpers = tools.filter(({ entry }) => INTERNAL_STEP.test(words(entry.name).join(' ')));
  const busy = tools
    .map((tool) => ({
      tool,
      sites: uniqueBy(
        requestsIn(code, tool).filter(({ use, service }) => use ?? service),
        ({ call }) =>
          stackOf(call)
            .map(({ at }) => at.line)
            .join(),
      ).length,
    }))
    .filter(({ sites }) => sites > 1);
  return unlessObjections(
    allOf([
      partialOn(
        atEach(
          tools.flatMap((tool) => serialReads(code, tool)),
          'this request waits for the one before it, although it does not use its result',
        ),
      ),
      partialOn(
        helpers.map(({ entry }) => ({ text: `${entry.name} only fetches a token for other tools`, at: entry.at })),
      ),
    ]),
    notVerified('Whether each result is useful by itself needs judgement.', [
      ...busy.slice(0, 8).map(({ tool: { entry }, sites }) => ({
        text: `${entry.name} makes up to ${count(sites, 'request')}`,
        at: entry.at,
      })),
      needingIds.length > 0
        ? `These need an id that another call has to supply: ${namesOf(needingIds, 12)}.`
        : `None of the ${countTools(tools)} takes an id from another call.`,
    ]),
  );
});
