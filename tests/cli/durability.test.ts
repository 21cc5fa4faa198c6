// A kill, a full disk or a second run never leaves a stored file that is neither the old one nor the new one.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { loadAcceptances } from '../../tools/audit/acceptances.ts';
import { readBaseline } from '../../tools/audit/baseline/store.ts';
import { withLock } from '../../tools/audit/lock.ts';
import { loadRun } from '../../tools/audit/run/store.ts';
import { runCli } from '../support/cli.ts';
import { NOTES_SERVER, OPEN, oneUser, QUOTES, stagedRun, verdict } from '../support/runs.ts';
import { under, writeTree } from '../support/tree.ts';

const PRELOAD = `--require ${JSON.stringify(resolve('tests/support/failing-disk.cjs'))}`;
/** EVERY_STEP=1 fails each change in turn, and not only a sample of them. */
const isSampled = (step: number) => Boolean(process.env.EVERY_STEP) || step % 3 === 1;
const MOST_STEPS = 20;

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);

describe.each(['kill', 'space'])('failing by %s', (FAIL_BY) => {
  /** Fails the command at ever later steps, and checks what it left, until it gets through or the steps run out. */
  async function atEachStep(
    args: (step: number) => string[],
    check: () => void,
    { state = writeTree(), fails = isSampled } = {},
  ) {
    for (let step = 1; step <= MOST_STEPS; step++) {
      if (!fails(step)) continue;
      const env = { MCP_AUDIT_STATE_DIR: state, NODE_OPTIONS: PRELOAD, FAIL_AT: String(step), FAIL_BY };
      const { code, stderr } = await runCli(args(step), { env });
      check();
      if (code === 0) return expect(step).toBeGreaterThan(1);
      if (FAIL_BY === 'kill') expect(code).toBeNull();
      else expect([code, stderr]).toEqual([2, expect.stringMatching(/Cannot write .*no space left on device/)]);
    }
  }

  test('record leaves a run that is still vouched for, and can be repeated', async () => {
    const { dir, state, json } = await stagedRun({ 'ARCH-007': OPEN });
    const file = join(writeTree({ 'v.json': JSON.stringify([verdict('ARCH-007')]) }), 'v.json');
    await atEachStep(
      () => ['record', dir, file],
      () => expect(loadRun(dir).sealed).toBe(true),
      { state },
    );
    expect(await json(['record', dir, file])).toMatchObject({ recorded: ['ARCH-007'] });
    expect(await json(['validate', dir])).toMatchObject({ valid: true });
  });

  test('an audit that ends early is not valid, and report completes it', async () => {
    const { cli, state } = oneUser();
    const [root, dir] = [writeTree(NOTES_SERVER), join(writeTree(), 'run')];
    const env = { MCP_AUDIT_STATE_DIR: state, NODE_OPTIONS: PRELOAD, FAIL_AT: '15', FAIL_BY };
    await runCli(['audit', root, '--run-dir', dir], { env });
    expect(await cli(['validate', dir])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"mcp-audit report" completes it'),
    });
    await cli(['report', dir]);
    expect((await cli(['validate', dir])).code).toBe(0);
  });

  test('accept keeps the earlier entries', async () => {
    const file = join(writeTree(), 'accepted.json');
    const accept = (id: number) => [
      'accept',
      `0000aa${id + 10}`,
      '--accepted',
      file,
      '--false-positive',
      '--reason=r',
      '--owner=o',
    ];
    await runCli(accept(0));
    await atEachStep(accept, () => expect(loadAcceptances(file)[0]?.id).toBe('0000aa10'));
  });

  test('baseline set keeps a whole baseline', async () => {
    const [root, folder] = [writeTree(NOTES_SERVER), writeTree()];
    const args = ['baseline', 'set', root, '--baseline', join(folder, 'b.json'), '--yes'];
    await runCli(args);
    appendFileSync(join(root, 'server.py'), '# later\n');
    await atEachStep(
      () => args,
      () => expect(readBaseline(join(folder, 'b.json')).snapshots).toHaveLength(1),
    );
  });

  const SHEET = 'server_name,repo,audit_status\r\nnotes,./notes,Triagiert\r\nmail,./mail,Triagiert\r\n';
  const everyStep = { fails: () => true };

  test.each([SHEET, undefined])('tracker push leaves the old sheet or the new one: %j', async (before) => {
    const file = join(writeTree(before ? { 't.csv': before } : {}), 't.csv');
    const args = ['tracker', 'push', 'notes', '--status=Released', '--path', file];
    const left = new Set<string | undefined>();
    await atEachStep(
      () => args,
      () => left.add(textOf(file)),
      everyStep,
    );
    expect(textOf(file)).toMatch(/^notes,.*Released/m);
    expect([...left]).toEqual([before, textOf(file)]);
    if (before) expect(textOf(file)).toBe(before.replace('Triagiert', 'Released'));
    expect(readdirSync(dirname(file)).filter((name) => FAIL_BY === 'space' || !name.endsWith('.tmp'))).toEqual([
      't.csv',
    ]);
  });

  test('tracker pull leaves the old portfolio or the new one', async () => {
    const folder = writeTree({ 't.csv': SHEET, 'portfolio.yaml': 'servers: []\n' });
    const file = join(folder, 'portfolio.yaml');
    const args = ['tracker', 'pull', '--force', '--path', join(folder, 't.csv'), '--output', file];
    const left = new Set<string | undefined>();
    await atEachStep(
      () => args,
      () => left.add(textOf(file)),
      everyStep,
    );
    expect([...left]).toEqual([
      'servers: []\n',
      'servers:\n  - name: notes\n    repo: ./notes\n  - name: mail\n    repo: ./mail\n',
    ]);
  });
});

test('audits at the same time each get a run folder that is vouched for', async () => {
  const { json } = oneUser();
  const [root, shared] = [writeTree(NOTES_SERVER), join(writeTree(), 'run')];
  const reports = await Promise.all(
    [[], [], ['--run-dir', shared], ['--run-dir', shared]].map((more) => json(['audit', root, ...more])),
  );
  const dirs = [...new Set<string>(reports.map(({ servers }) => servers[0].audit.run_dir))];
  expect(dirs.map((dir) => loadRun(dir).sealed)).toEqual([true, true, true]);
  expect(await json(['validate', shared])).toMatchObject({ valid: true });
});

test("a killed process's lock is broken once, however many wait for it", async () => {
  const file = join(writeTree({ count: '0' }), 'count');
  const { pid } = spawnSync(process.execPath, ['-e', '0']);
  mkdirSync(join(`${file}.lock`, `${pid}@${hostname()}.a.tmp`), { recursive: true });
  const add = async () => {
    const before = Number(readFileSync(file, 'utf8'));
    await sleep(1);
    writeFileSync(file, String(before + 1));
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(file, add)));
  expect([readFileSync(file, 'utf8'), readdirSync(join(file, '..'))]).toEqual(['8', ['count']]);
});

test('a target that cannot be written to gets a message that names --run-dir', async () => {
  // A file in the folder's place stops root too, which a permission would not.
  const { code, stderr } = await runCli(['audit', writeTree({ ...NOTES_SERVER, audits: '' })]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^mcp-audit: Cannot write in .*audits: .*--run-dir\.\n$/)]);
});

test('--output replaces a link, and does not write through it', async () => {
  const [root, outside] = [writeTree(NOTES_SERVER), writeTree({ mine: 'mine' })];
  symlinkSync(join(outside, 'mine'), join(root, 'out.sarif'));
  await runCli(['scan', '.', '--format=sarif', '--output=out.sarif'], { cwd: root });
  expect(readFileSync(join(outside, 'mine'), 'utf8')).toBe('mine');
  expect(JSON.parse(readFileSync(join(root, 'out.sarif'), 'utf8')).version).toBe('2.1.0');
});

test("paths may hold spaces, other letters and Windows' separators", async () => {
  const { json } = oneUser();
  const { 'server.py': source, ...rest } = NOTES_SERVER;
  const root = join(writeTree(under('Zoë’s 笔记 (1)', { ...rest, 'größe 1/server.py': source })), 'Zoë’s 笔记 (1)');
  const { servers } = await json(['audit', root]);
  expect(servers[0].tools).toMatchObject([{ file: 'größe 1/server.py' }]);
  const evidence = [
    ...QUOTES.map((quote) => ({ ...quote, file: String.raw`.\größe 1\server.py` })),
    { no_text: 'subprocess', in: String.raw`größe 1\server.py` },
  ];
  const dir = servers[0].audit.run_dir;
  expect(await json(['record', dir], [verdict('ARCH-007', 'fail', evidence)])).toMatchObject({
    recorded: ['ARCH-007'],
  });
  expect(await json(['validate', dir])).toMatchObject({ valid: true });
});
