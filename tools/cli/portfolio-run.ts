import { availableParallelism, homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { loadAcceptances, today } from '../audit/acceptances.ts';
import { replaceFile } from '../audit/files.ts';
import { InputError } from '../model/input-error.ts';
import { count } from '../model/text.ts';
import { type Agent, findClaude } from '../portfolio/agent.ts';
import { Checkouts } from '../portfolio/checkout.ts';
import { verifyInventory } from '../portfolio/inventory.ts';
import { renderSummary, writeJsonSummary } from '../portfolio/pages.ts';
import { entriesFrom, type Entry, readPortfolio, selectEntries } from '../portfolio/portfolio-file.ts';
import { Progress } from '../portfolio/progress.ts';
import { auditEntries } from '../portfolio/run.ts';
import { mergeShards, summaryName, takeShard } from '../portfolio/shards.ts';
import { type PortfolioReport, summarise } from '../portfolio/summary.ts';
import { openTracker } from '../portfolio/tracker/open.ts';
import { pullServers, syncBack } from '../portfolio/tracker/sync.ts';
import type { Tracker } from '../portfolio/tracker/tracker.ts';
import { Workers } from '../portfolio/workers.ts';
import type { AcceptedOption } from './accepted-option.ts';
import { answer } from './answer.ts';
import { deliver, type JudgingOptions, withComparison } from './judging.ts';
import { say } from './output.ts';
import { temporaryPlugin } from './skill/files.ts';
import { workerFlags } from './tune.ts';

export interface PortfolioOptions extends JudgingOptions, AcceptedOption {
  portfolio: string;
  agent: boolean;
  force?: boolean;
  dryRun?: boolean;
  offline?: boolean;
  jobs?: number;
  timeout: number;
  budget: number;
  model?: string;
  verifyInventory?: boolean;
  skipMissing?: boolean;
  fromNotion?: boolean;
  all?: boolean;
  syncBack?: boolean;
  shard?: string;
  merge?: string[];
}

const MOST_JOBS_BY_DEFAULT = 8;
const PAGES = { md: 'markdown', html: 'html' } as const;

const warn = (message: string): void => say(`Warning: ${message}`);
const workDir = (): string => resolve(process.env.WORK_DIR || join(homedir(), 'mcp-audit-runs'));
const logDir = (): string => process.env.LOG_DIR || join('portfolio-logs', today());

const plainAnswer = ({ format, output }: PortfolioOptions) => {
  if (format === 'text' || format === 'json') return { format, out: output };
  throw new InputError('--dry-run and --verify-inventory answer in text or json.');
};

async function publishSummary(summary: PortfolioReport, options: PortfolioOptions): Promise<void> {
  const stem = join(logDir(), summaryName(summary.shard));
  const written = `${stem}.{md,json,html}`;
  for (const [extension, format] of Object.entries(PAGES)) {
    const settings = { colour: false, verbose: false };
    const page = await renderSummary(withComparison(summary, options), format, settings, { folder: logDir(), written });
    replaceFile(`${stem}.${extension}`, page);
  }
  await writeJsonSummary(`${stem}.json`, withComparison(summary, options));
  await deliver(summary, options, (report, format, settings, output = 'here') =>
    renderSummary(report, format, settings, { folder: dirname(output), written }),
  );
}

async function checkInventory(entries: Entry[], checkouts: Checkouts, options: PortfolioOptions): Promise<void> {
  const format = plainAnswer(options);
  const inventory = await verifyInventory(entries, checkouts, options.skipMissing);
  const { consistent, servers, unlisted, unverified } = inventory;
  await answer(format, inventory, [
    ...servers.map(({ name, status, reason }) => `${status.padEnd(11)}${name}${reason ? `: ${reason}` : ''}`),
    ...unlisted.map(({ server, manifest }) => `Not listed: ${manifest}, in the repository of ${server}`),
    ...(unlisted.length > 0 ? ['Give each an entry with its folder as path, or add the folder to ignore.'] : []),
    `${consistent ? 'Consistent' : 'Not consistent'}: ${count(unlisted.length, 'manifest')} not listed, ${count(unverified.length, 'server')} not verified.`,
  ]);
  process.exitCode = consistent ? 0 : 1;
}

function showPlan(entries: Entry[], checkouts: Checkouts, options: PortfolioOptions): Promise<void> {
  const servers = entries.map((entry) => {
    const { name, repo, path } = entry;
    return { name, status: 'dry-run', repo, path, checkout: checkouts.rootOf(entry) };
  });
  return answer(plainAnswer(options), { servers }, [
    ...servers.map(({ name, repo, path, checkout }) => `dry-run  ${name}: ${repo}, read at ${join(checkout, path)}`),
    `Would audit ${count(servers.length, 'entry', 'entries')} ${options.agent ? 'with' : 'without'} the review step. Nothing was cloned or written.`,
  ]);
}

async function agentFor({ timeout, budget, model }: PortfolioOptions): Promise<Agent> {
  const program = await findClaude(process.env.CLAUDE_BIN || undefined);
  return {
    program,
    pluginDir: temporaryPlugin(),
    timeoutMinutes: timeout,
    budgetUsd: budget,
    model,
  };
}

async function auditAll(entries: Entry[], checkouts: Checkouts, options: PortfolioOptions) {
  const { force, accepted } = options;
  loadAcceptances(accepted);
  const agent = options.agent ? await agentFor(options) : undefined;
  const jobs = options.jobs ?? Math.min(availableParallelism(), MOST_JOBS_BY_DEFAULT);
  const workers = new Workers([import.meta.filename, 'portfolio', '--worker'], jobs, workerFlags());
  const progress = new Progress(entries.length, say);
  return auditEntries(entries, {
    checkouts,
    workers,
    workDir: workDir(),
    logDir: logDir(),
    jobs,
    force,
    accepted,
    agent,
    onReview: ({ name, run }) => progress.note(`${name}: reviewing ${count(run?.awaiting_review ?? 0, 'open check')}`),
    onFinished: (share) => progress.finish(share),
  }).finally(() => workers.close());
}

async function writeBack(tracker: Tracker, entries: Entry[], { servers }: PortfolioReport): Promise<void> {
  const { warnings, errors } = await syncBack(tracker, entries, servers);
  warnings.forEach(warn);
  if (errors.length > 0) throw new InputError([`Not all results reached ${tracker.label}:`, ...errors].join('\n  '));
  say(`Updated ${tracker.label}.`);
}

export async function runPortfolio(names: string[], options: PortfolioOptions): Promise<void> {
  if (options.merge) return publishSummary(mergeShards([...names, ...options.merge]), options);

  const notion = options.fromNotion ? await openTracker({ backend: 'notion' }) : undefined;
  const source = notion?.label ?? options.portfolio;
  const listed = notion
    ? entriesFrom({ servers: await pullServers(notion, Boolean(options.all) || names.length > 0, warn) }, source, '.')
    : readPortfolio(source);
  const selected = selectEntries(listed, names);
  const { entries, shard } = options.shard
    ? takeShard(selected, options.shard)
    : { entries: selected, shard: undefined };
  const checkouts = new Checkouts(listed, workDir(), options.offline || options.dryRun);
  if (options.verifyInventory) return checkInventory(entries, checkouts, options);
  if (options.dryRun) return showPlan(entries, checkouts, options);

  // A tracker that cannot be used is reported before the work.
  const tracker = options.syncBack ? (notion ?? (await openTracker({}, true))) : undefined;
  await tracker?.health();
  const summary = summarise(await auditAll(entries, checkouts, options), source, shard);
  await publishSummary(summary, options);
  // With more shards than entries some are empty, and that is no failure.
  if (entries.length === 0) process.exitCode = 0;
  if (tracker) await writeBack(tracker, entries, summary);
}
