import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { compareWith, newPartOf } from '../../tools/report/new-since.ts';
import { INJECTABLE } from '../portfolio/support.ts';
import { finding, report } from '../report/sample.ts';
import { runCli } from '../support/cli.ts';
import { under, writeTree } from '../support/tree.ts';

const SOURCE = INJECTABLE['src/index.ts'];

test('--new-since fails on a new finding and not on one that only moved', async () => {
  const cwd = writeTree(under('notes', INJECTABLE));
  const audit = (...args: string[]) => runCli(['audit', 'notes', ...args], { cwd });
  expect((await audit('--run-dir=before', '--also=json=before.json')).code).toBe(1);

  writeFileSync(join(cwd, 'notes/src/index.ts'), `// A new line.\n${SOURCE}`);
  for (const earlier of ['before', 'before.json']) {
    expect(await audit('--new-since', earlier)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/0 new findings[^]*\nBLOCK/),
    });
  }
  const second = `server.registerTool('sum', { description: 'Adds.', inputSchema: { a: z.string() } }, ({ a }) => eval(a));`;
  writeFileSync(join(cwd, 'notes/src/index.ts'), `${SOURCE}\n${second}`);
  expect((await audit('--new-since=before')).code).toBe(1);
});

test('a finding whose acceptance has ended counts as new', () => {
  const accepted = { as: 'accepted-risk', owner: 'Ana', reason: 'for now' } as const;
  const earlier = { source: 'old.json', ...report({ findings: [finding({ accepted })] }) };
  expect(newPartOf(compareWith(report(), earlier)).findings).toHaveLength(1);
});

test('an incomplete run fails even when it was incomplete before', async () => {
  const cwd = writeTree({ 'empty/README.md': 'Nothing here.' });
  await runCli(['scan', 'empty', '--format=json', '--output=before.json'], { cwd });
  expect((await runCli(['scan', 'empty', '--new-since=before.json'], { cwd })).code).toBe(3);
});

test.each([
  ['--new-since=package.json', 'package.json is not a report'],
  ['--new-since=nothing.json', 'Cannot read nothing.json'],
  ['--also=pdf=a.pdf', 'Formats: text, json'],
])('%s is refused before any work', async (option, message) => {
  const cwd = writeTree(INJECTABLE);
  expect(await runCli(['audit', '.', option], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(cwd)).not.toContain('audits');
});

test('the action writes every format, its outputs and a summary, and passes on the exit code', () => {
  const [cwd, temp] = [writeTree(under('my notes', INJECTABLE)), writeTree()];
  const files = { GITHUB_OUTPUT: join(temp, 'output'), GITHUB_STEP_SUMMARY: join(temp, 'summary') };
  const env = { ...files, PATH: process.env.PATH, HOME: temp, RUNNER_TEMP: temp, INPUT_TARGET: 'my notes' };
  const { status, stdout } = spawnSync(process.execPath, [resolve('scripts/action.mjs')], {
    cwd,
    env,
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^::stop-commands::(.+)\n[^]*command-injection[^]*\n::\1::\n$/);
  const [, reports] = /^reports=(.+)\nverdict=BLOCK\n$/.exec(readFileSync(files.GITHUB_OUTPUT, 'utf8')) ?? [];
  expect(readdirSync(reports)).toEqual([
    'report.html',
    'report.json',
    'report.md',
    'report.sarif',
    'report.xml',
    'run',
  ]);
  expect(readFileSync(join(reports, 'report.sarif'), 'utf8')).toContain('"uri": "my%20notes/src/index.ts"');
  expect(readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8')).toContain('**BLOCK**');
});

test.each([
  [['--output=report.HTML'], /^<!doctype html/i],
  [['--output=report.json', '--format=text'], /^notes /],
  [['--output=report.txt'], /^notes /],
])("a file's name sets the format, unless one is given: %j", async (args, start) => {
  const cwd = writeTree(under('notes', INJECTABLE));
  await runCli(['scan', 'notes', ...args], { cwd });
  expect(readFileSync(join(cwd, args[0]?.split('=')[1] ?? ''), 'utf8')).toMatch(start);
});
