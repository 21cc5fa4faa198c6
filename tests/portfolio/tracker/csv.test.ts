import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { CsvTracker } from '../../../tools/portfolio/tracker/csv.ts';
import { runCli } from '../../support/cli.ts';
import { writeTree } from '../../support/tree.ts';

function trackerWith(content?: string | Uint8Array) {
  const cwd = writeTree(content === undefined ? {} : { 'tracker.csv': content });
  const path = join(cwd, 'tracker.csv');
  return {
    cwd,
    tracker: new CsvTracker(path),
    read: (encoding: BufferEncoding = 'utf8') => readFileSync(path, encoding),
  };
}

const EXCEL = [
  '\uFEFFsep=;',
  'Audits 2026;;;;',
  'Owner;Server Name;findings;Total;notes',
  'Zoë;"weather";007;=C4*2;"two\nlines; ""quoted"""',
  ';;;;',
  'Jürg;notes;3;=C6*2;"a;b"',
  '',
].join('\r\n');

test.each(['utf8', 'utf16le'] as const)(
  'a sheet from Excel in %s changes in the one cell and no other',
  async (encoding) => {
    const { tracker, read } = trackerWith(Buffer.from(EXCEL, encoding));
    await tracker.update({ name: 'notes', fields: { findings: 5 } });
    expect(read(encoding)).toBe(EXCEL.replace('notes;3', 'notes;5'));
    expect(await tracker.list()).toMatchObject([
      { server_name: 'weather', findings: 7 },
      { findings: 5, notes: 'a;b' },
    ]);
  },
);

test.each(['sep=,', 'Audits,,'])('the line %s above the header is no header', async (above) => {
  expect(await trackerWith(`${above}\nserver_name,findings\nnotes,3\n`).tracker.list()).toMatchObject([
    { findings: 3 },
  ]);
});

test('a new file has the usual columns, and repeating an update changes nothing', async () => {
  const { tracker, read } = trackerWith();
  const update = { name: '@acme/notes', fields: { production_ready: true }, note: 'Report: a.md' };
  await tracker.update(update);
  expect((await tracker.update(update)).changed).toEqual([]);
  await tracker.update({ ...update, note: 'Report: a' });
  expect(read()).toBe(
    'server_name,audit_status,findings,last_audit_run,last_audit_at,production_ready,released_version,notes\r\n' +
      "'@acme/notes,,,,,True,,Report: a.md | Report: a\r\n",
  );
  expect(await tracker.list()).toMatchObject([{ server_name: '@acme/notes', production_ready: true }]);
});

test('a missing column is added past untitled cells, and a formula is left alone', async () => {
  const { tracker, read } = trackerWith('server_name,findings\nnotes,=1+1,stray');
  const { warnings } = await tracker.update({ name: 'notes', fields: { findings: 4, audit_status: 'In Audit' } });
  expect(read()).toBe('server_name,findings,,audit_status\nnotes,=1+1,stray,In Audit\n');
  expect(warnings).toEqual(['notes: findings holds a formula, which was left alone.']);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', 'a\n=1', 'a;=1', 'a,=1', 'a;"=1', '"=1"'])(
  '%j becomes no formula, whichever delimiter the reader assumes',
  async (text) => {
    const { tracker, read } = trackerWith();
    await tracker.update({ name: text, fields: { notes: text } });
    for (const delimiter of [',', ';', '\t']) {
      const cells = parse(read(), { delimiter, relax_quotes: true, relax_column_count: true }).flat();
      expect(cells.filter((cell) => /^"*[=+\-@]/.test(cell))).toEqual([]);
    }
  },
);

test.each([
  [Buffer.from('server_name\nZürich\n', 'latin1'), 'line 2 is not UTF-8'],
  ['name,status\nnotes,x\n', 'no row has a server_name column'],
  ['server_name\nnotes\nnotes\n', '2 rows named notes'],
  ['server_name,notes\nnotes,"open\n', 'Quote Not Closed'],
])('a file that cannot be kept whole is refused and left as it is', async (content, message) => {
  const { tracker, read } = trackerWith(content);
  const before = read('hex');
  await expect(tracker.update({ name: 'notes', fields: { findings: 1 } })).rejects.toThrow(message);
  expect(read('hex')).toBe(before);
});

test('updates at the same time lose nothing', async () => {
  const { tracker } = trackerWith();
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => tracker.update({ name, fields: { findings: 1 } })));
  expect(await tracker.list()).toHaveLength(4);
});

test('the command fills a row from a summary, and --set wins', async () => {
  const summary = {
    audit_meta: { run_id: 'run-1', started_at: '2026-05-04T10:00:00Z' },
    totals: {},
    findings: { expected_count: 9 },
    production_ready: false,
  };
  const cwd = writeTree({ 'run/summary.json': JSON.stringify(summary) });
  await runCli(['tracker', 'update', 'notes', '--from-summary', 'run', '--set', 'production_ready=True'], { cwd });
  expect(JSON.parse((await runCli(['tracker', 'get', 'notes', '--format=json'], { cwd })).stdout)).toEqual({
    server_name: 'notes',
    findings: 9,
    last_audit_run: 'run-1',
    last_audit_at: '2026-05-04',
    production_ready: true,
  });
  expect((await runCli(['tracker', 'update', 'notes', '--set', 'colour=red'], { cwd })).code).toBe(2);
});

test('pull makes a portfolio of the rows that await an audit, and replaces none unless forced', async () => {
  const { cwd } = trackerWith(
    'server_name,audit_status,repo\na,Triagiert,https://x.invalid/a\nb,Released,https://x.invalid/b\n',
  );
  await runCli(['tracker', 'pull'], { cwd });
  expect((await runCli(['tracker', 'pull', '--all'], { cwd })).stderr).toContain('portfolio.yaml exists');
  expect(readFileSync(join(cwd, 'portfolio.yaml'), 'utf8')).toBe(
    'servers:\n  - name: a\n    repo: https://x.invalid/a\n',
  );
});

test('a count or an answer that cannot be read is listed as it was typed', async () => {
  const { tracker } = trackerWith('server_name;findings;production_ready\nnotes;1.200;soon\n');
  expect(await tracker.list()).toMatchObject([{ findings: '1.200', production_ready: 'soon' }]);
});

test('totals and code fences are no servers, and a new row goes above them', async () => {
  const head = '```csv\nserver_name,audit_status,findings\nnotes,,3\nsum,In Audit,1\n';
  const foot = 'Total:,=COUNTA(B3:B4),4\n```\n';
  const { tracker, read } = trackerWith(head + foot);
  await tracker.update({ name: 'weather', fields: { findings: 2 } });
  expect((await tracker.list()).map(({ server_name }) => server_name)).toEqual(['notes', 'sum', 'weather']);
  expect(read()).toBe(`${head}weather,,2\n${foot}`);
});

test('pull says what it lacks: the file, or its repo column', async () => {
  const pull = async (files = {}) => (await runCli(['tracker', 'pull'], { cwd: writeTree(files) })).stderr;
  expect(await pull()).toContain('tracker.csv does not exist');
  expect(await pull({ 'tracker.csv': 'server_name\nnotes\n' })).toContain('no column named repo. Add one');
});
