// Times `portfolio --no-agent` on servers that are already cloned. Linux only, as it reads /proc.
// Usage: npx tsx scripts/bench/portfolio.ts [--entries 100] [--shards] <server folder>...
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { groupBy, unique } from '../../tools/model/collections.ts';
import type { PortfolioReport } from '../../tools/portfolio/summary.ts';

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { entries: { type: 'string', default: '100' }, shards: { type: 'boolean' } },
});
if (folders.length === 0) throw new Error('Name the folders of some servers.');
const entries = Number(values.entries);
const scratch = mkdtempSync(join(tmpdir(), 'mcp-audit-bench-'));
// A copy, so that a build during the run changes nothing.
const bundle = join(scratch, 'dist/mcp-audit.cjs');
cpSync('dist', join(scratch, 'dist'), { recursive: true });
const env = { PATH: process.env.PATH, HOME: scratch, WORK_DIR: join(scratch, 'work'), LOG_DIR: join(scratch, 'logs') };

/** A repository with the folder's files. The folder itself is only read. */
function repositoryOf(folder: string, index: number): string {
  const repository = join(scratch, 'origins', `${index}.git`);
  mkdirSync(repository, { recursive: true });
  const git = (...args: string[]) => execFileSync('git', ['--git-dir', repository, ...args], { env, cwd: folder });
  const tree = ['--work-tree', realpathSync(folder), '-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid'];
  git('init', '--quiet', '--bare');
  git(...tree, 'add', '--all', '--force', '--', '.', ':!node_modules');
  git(...tree, 'commit', '--quiet', '--message=Bench');
  return repository;
}

/** User and system time of the children that have ended, and of theirs. The kernel counts hundredths. */
function childSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

const megabytesOf = (pid: string): number => Number(/VmRSS:\s+(\d+)/.exec(procFile(`${pid}/status`))?.[1] ?? 0) / 1024;

async function portfolio(...args: string[]) {
  const [started, cpuBefore] = [performance.now(), childSeconds()];
  const child = spawn(process.execPath, [bundle, 'portfolio', ...args], { cwd: scratch, env, stdio: 'ignore' });
  const pid = String(child.pid);
  const samples: { main: number; all: number }[] = [];
  const sampler = setInterval(() => {
    // A child that is about to become git shows the memory of its parent.
    const workers = procFile(`${pid}/task/${pid}/children`)
      .split(' ')
      .filter((child) => child && procFile(`${child}/cmdline`).includes('--worker'));
    const main = megabytesOf(pid);
    samples.push({ main, all: workers.reduce((sum, worker) => sum + megabytesOf(worker), main) });
  }, 100);
  await once(child, 'exit');
  clearInterval(sampler);
  if (child.exitCode === 2) throw new Error(`portfolio ${args.join(' ')} could not run.`);
  return { wall: (performance.now() - started) / 1000, cpu: childSeconds() - cpuBefore, samples };
}

const readSummary = () =>
  JSON.parse(readFileSync(join(env.LOG_DIR, 'portfolio-summary.json'), 'utf8')) as PortfolioReport;

/** Run folders and times differ from run to run. */
const comparable = ({ servers, ...rest }: PortfolioReport) => ({
  ...rest,
  servers: servers.map(({ run, ...server }) => ({ ...server, unmet: run?.unmet, commit: run?.commit })),
});

try {
  // With fewer folders than entries, the folders repeat.
  const repositories = folders.slice(0, entries).map(repositoryOf);
  const servers = Array.from({ length: entries }, (_, index) => ({
    name: `${index}-${basename(folders[index % repositories.length] ?? '')}`,
    repo: repositories[index % repositories.length],
  }));
  writeFileSync(join(scratch, 'portfolio.yaml'), JSON.stringify({ servers }));
  // The inventory clones without auditing.
  await portfolio('--verify-inventory');

  const { wall, cpu, samples } = await portfolio('--no-agent');
  const summary = readSummary();
  const statuses = [...groupBy(summary.servers, ({ status }) => status)].map(
    ([status, rows]) => `${rows.length} ${status}`,
  );
  console.log(`${entries} entries from ${repositories.length} folders: ${statuses.join(', ')}`);
  deepStrictEqual(unique(summary.servers.map(({ entry }) => entry)).length, entries);
  for (const { name, status, incomplete } of summary.servers)
    if (status !== 'done') console.log(`  ${name}: ${incomplete[0]}`);
  console.log(`${summary.coverage.files_analysed} source files analysed`);
  console.log(
    `${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU; ${availableParallelism()} cores, load ${loadavg()[0]}`,
  );
  const peak = (part: 'main' | 'all', from = 0, to = 1) =>
    Math.max(...samples.slice(from * samples.length, to * samples.length).map((sample) => sample[part])).toFixed(0);
  console.log(`peak memory ${peak('all')} MB in all, ${peak('main')} MB in the main process`);
  console.log(`by quarter of the run: ${[0, 1, 2, 3].map((at) => peak('all', at / 4, (at + 1) / 4)).join(', ')} MB`);
  if (values.shards) {
    for (const shard of ['1/2', '2/2']) await portfolio('--no-agent', '--force', '--shard', shard);
    await portfolio('--merge', env.LOG_DIR);
    deepStrictEqual(comparable(readSummary()), comparable(summary));
    console.log('two shards merged equal the one run');
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
