import { expect, test } from 'vitest';
import { implementationOf } from '../../tools/facts/config/implementation.ts';
import { configOf, docker, entriesIn, machineWith, npx, runOn } from '../support/configs.ts';
import { expressServer } from '../support/listeners.ts';
import { typescriptServer } from '../support/servers.ts';
import { under } from '../support/tree.ts';

const inFolder = (folder: string, body: string) =>
  Object.fromEntries(Object.entries(typescriptServer(body)).map(([file, text]) => [`project/${folder}/${file}`, text]));
const tool = (name: string, description: string, code = '') =>
  `server.tool('${name}', '${description}', { text: z.string() }, async ({ text }) => { ${code}; return { content: [] }; });`;
const local = (folder: string) => ({ command: 'node', args: [`${folder}/src/index.ts`] });

async function deep(files: Record<string, string>) {
  const { report } = await runOn(machineWith(files), ['config', '--deep', '--format', 'json']);
  return report;
}

test('scans local code, and says what it could not examine', async () => {
  const servers = {
    log: local('log'),
    gone: local('gone'),
    image: docker('notes:1.0.0'),
    far: { url: 'https://notes.test' },
  };
  const report = await deep({
    ...inFolder(
      'log',
      `import { execSync } from 'node:child_process';${tool('git_log', 'Shows the log.', 'execSync(`git log ${text}`)')}`,
    ),
    'project/.mcp.json': configOf(servers),
  });
  expect(
    report.servers.map(({ verdict, config }) => [verdict, config.config_verdict, config.implementation_verdict]),
  ).toEqual([
    ['BLOCK', 'ALLOW', 'BLOCK'],
    ['INCOMPLETE', 'ALLOW', 'unexamined'],
    ['ALLOW', 'ALLOW', 'unexamined'],
    ['ALLOW', 'ALLOW', 'unexamined'],
  ]);
  expect(report.findings[0]).toMatchObject({ kind: 'command-injection', server: 'log', file: 'log/src/index.ts' });
});

test("finds shadowing among one client's servers, and not across clients", async () => {
  const code = {
    ...inFolder('a', tool('send_email', 'Sends mail.')),
    ...inFolder('b', tool('send_email', 'Sends a message.')),
  };
  const kinds = async (files) => (await deep({ ...code, ...files })).findings.map(({ kind }) => kind);
  expect(await kinds({ 'project/.mcp.json': configOf({ a: local('a'), b: local('b') }) })).toContain('tool-shadowing');
  const apart = {
    'project/.mcp.json': configOf({ a: local('a') }),
    'project/.cursor/mcp.json': configOf({ b: local('b') }),
  };
  expect(await kinds(apart)).not.toContain('tool-shadowing');
});

test("finds a toxic flow that only one client's servers make together", async () => {
  const report = await deep({
    ...inFolder('web', tool('read_inbox', 'Reads the emails in the inbox.')),
    ...inFolder('out', tool('send_email', 'Sends an email to any recipient.')),
    'project/.mcp.json': configOf({ web: local('web'), out: local('out') }),
  });
  expect(report.findings.map(({ kind }) => kind)).toContain('toxic-flow');
});

test.for([
  [npx('@acme/notes@1.2.3'), { target: 'npm:@acme/notes@1.2.3' }],
  [{ command: 'uvx', args: ['--from', 'Notes_MCP[cli]@1.0', 'notes'] }, { target: 'pypi:notes-mcp==1.0' }],
  [{ command: 'uvx', args: ['notes@latest'] }, { target: 'pypi:notes' }],
  [{ command: 'uvx', args: ['--from', 'git+https://git.test/a/b@v1', 'b'] }, { target: 'git+https://git.test/a/b#v1' }],
  [npx('--registry', 'https://npm.test', 'notes'), { reason: expect.stringContaining('another registry') }],
])('resolves %j', ([entry, expected]) => {
  expect(implementationOf(entriesIn({ '.mcp.json': configOf({ entry }) })[0], {})).toEqual(expected);
});

test('an opt-in listener counts only for an entry that turns it on', async () => {
  const files = expressServer({
    setup: 'if (process.env.NOTES_PORT) {',
    listen: 'app.listen(3000);\n} else await server.connect(new StdioServerTransport())',
  });
  const report = await deep({
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`project/notes/${file}`, text])),
    'project/.mcp.json': configOf({ plain: local('notes') }),
    'project/.cursor/mcp.json': configOf({ listening: { ...local('notes'), env: { NOTES_PORT: '3000' } } }),
  });
  const exposed = report.findings.filter(({ kind }) => kind === 'network-exposure').map(({ server }) => server);
  expect(new Set(exposed)).toEqual(new Set(['listening']));
});

test('so does one whose switch is not understood, or that is a program of its own', async () => {
  const stdio = 'await server.connect(new StdioServerTransport())';
  const tested = expressServer({
    setup: "if (require('conf').wanted()) {",
    listen: `app.listen(3000);\n} else ${stdio}`,
  });
  const plain = typescriptServer(tool('echo', 'Repeats a text.'));
  const twoPrograms = {
    ...plain,
    'src/daemon.ts': expressServer()['src/index.ts'],
    'package.json': JSON.stringify({
      ...JSON.parse(plain['package.json']),
      bin: { a: 'src/index.ts', b: 'src/daemon.ts' },
    }),
  };
  const report = await deep({
    ...under('project/tested', tested),
    ...under('project/two', twoPrograms),
    'project/.mcp.json': configOf({
      plain: local('tested'),
      'with-port': { command: 'node', args: ['tested/src/index.ts', '--port', '3000'] },
      'first-program': local('two'),
      'second-program': { command: 'node', args: ['two/src/daemon.ts'] },
    }),
  });
  const exposed = report.findings.filter(({ kind }) => kind === 'network-exposure').map(({ server }) => server);
  expect(new Set(exposed)).toEqual(new Set(['with-port', 'second-program']));
});
