import { expect, test } from 'vitest';
import { endpointsOf } from '../../tools/facts/serving/endpoints.ts';
import noAuthentication from '../../tools/rules/exposure/no-authentication.ts';
import listensByDefault from '../../tools/rules/transport/listens-by-default.ts';
import { serverIn } from '../support/facts.ts';
import { expressServer, goHttpServer } from '../support/listeners.ts';
import { judgeTree } from '../support/rule-tester.ts';

const STDIO = 'await server.connect(new StdioServerTransport())';
const NOT_UNDERSTOOD = `if (require('conf').wanted()) app.listen(3000);\n${STDIO}`;

test.for([
  ['alone', 'app.listen(3000)', true, false],
  ['alone, under a test', "if (require('conf').wanted()) app.listen(3000)", true, false],
  ['always, beside stdio', `app.listen(3000); ${STDIO}`, true, false],
  ['under one test with stdio', `if (require('conf').ready()) {\napp.listen(3000);\n${STDIO} }`, true, false],
  ['under a setting, beside stdio', `if (process.env.PORT) app.listen(3000); ${STDIO}`, false, false],
  ['under a test that is not understood, beside stdio', NOT_UNDERSTOOD, false, true],
] as const)('a listener %s', async ([, listen, byDefault, switchUnknown]) => {
  expect(endpointsOf(await serverIn(expressServer({ listen })))).toMatchObject([{ byDefault, switchUnknown }]);
});

test('neither a goroutine nor the test of its error makes a Go listener opt-in', async () => {
  const files = goHttpServer();
  const both = 'go server.ServeStdio(s)\ngo func() {\nif err := $&; err != nil {\npanic(err)\n}\n}()';
  const server = await serverIn({ ...files, 'main.go': files['main.go'].replace(/http\.ListenAndServe.*/, both) });
  expect(server.surface.transports).toHaveLength(2);
  expect(endpointsOf(server)).toMatchObject([{ byDefault: true }]);
});

test('a listener whose switch is not understood is called opt-in, which proves nothing of the default', async () => {
  const files = expressServer({ listen: NOT_UNDERSTOOD });
  expect(JSON.stringify(await judgeTree(noAuthentication, files))).toContain('which is opt-in');
  expect(await judgeTree(listensByDefault, files)).toMatchObject({ status: 'not_verified' });
});
