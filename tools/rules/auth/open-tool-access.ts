import { functionsRun, termsIn, toolHandlers } from '../../facts/behaviour/sites.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import { findLines } from '../../facts/repo/search.ts';
import { fail, notVerified } from '../outcome.ts';
import { saying } from '../repository.ts';
import { codeRule } from '../rule.ts';

const POLICY_FILE =
  /(gateway|polic|rbac|acl|authz|permission)[^/]{0,255}(\/[^/]{0,255})?\.(ya?ml|json|toml|rego|cedar)$/i;
const DEFAULT_ALLOW =
  /^\s*"?default[-_]?(action|policy|effect|decision)?"?\s?[:=] ?"?(allow|permit)\b|^default allow :?= true/i;
const TESTS_ROLE = /\b(roles?|groups|is_?admin|has_?role|permissions)\b/i;

export default codeRule((code, server) => {
  const policies = server.shipped.filter(
    (file) => POLICY_FILE.test(file) && /\btools?\b/i.test(server.repo.read(file) ?? ''),
  );
  const open = findLines(server.repo, policies, DEFAULT_ALLOW);
  if (open.length > 0)
    return fail(open.map((line) => saying(`The tool policy allows whatever it does not list: ${line.text}`, line)));
  const guards = toolHandlers(code).flatMap((handler) =>
    functionsRun(handler)
      .flatMap(({ node, file }) =>
        nodesOf(node, 'if')
          .filter(({ test }) => TESTS_ROLE.test(termsIn(test)))
          .map(({ line }) => ({ file, line })),
      )
      .slice(0, 1)
      .map((at) => ({ text: `${handler.offer.label} tests what may be a role.`, at })),
  );
  return notVerified("Which roles may list and call which tools? A gateway's policy may be kept elsewhere.", [
    ...policies.slice(0, 5).map((file) => ({ text: 'A policy that mentions tools.', at: { file, line: 1 } })),
    ...(guards.length > 0 ? guards : ['No handler was seen to test a role.']),
  ]);
});
