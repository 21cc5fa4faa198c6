import type { Location } from '../../model/location.ts';
import type { CodeFacts } from '../code/code-facts.ts';
import type { ModuleNode, Statement } from '../code/ir.ts';
import { nodesOf } from '../code/walk.ts';
import { derived } from '../derived.ts';

const branchesOf = derived(({ body }: ModuleNode) => nodesOf(body, 'if'));

/** The `if` statements whose lines include a place, outermost first. */
export function branchesAround(code: CodeFacts, at: Location): (Statement & { kind: 'if' })[] {
  const module = code.modules.get(at.file);
  return module ? branchesOf(module).filter(({ line, endLine }) => line <= at.line && at.line <= endLine) : [];
}

/** Whether a call is in an arm of an `if` that another call is not in. The call in `if err := f(); …` is in no arm. */
export const isInOwnArm = (code: CodeFacts, call: Location, other: Location): boolean =>
  branchesAround(code, call)
    // A goroutine is lowered to an `if` that tests nothing.
    .filter(({ test }) => test.kind !== 'opaque' || test.operands.length > 0)
    .flatMap(({ whenTrue, whenFalse }) => [whenTrue, whenFalse])
    .some((arm) => {
      const holds = (at: Location) =>
        at.file === call.file && nodesOf(arm, 'call').some(({ line }) => line === at.line);
      return holds(call) && !holds(other);
    });

/** Whether a branch ends by returning. */
export const leaves = (body: Statement[]): boolean => {
  const last = body.at(-1);
  return last?.kind === 'block' ? leaves(last.body) : last?.kind === 'return';
};
