import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { replaceFile } from '../audit/files.ts';
import { loadRun } from '../audit/run/store.ts';
import { maskSecrets } from '../facts/secrets/mask.ts';
import { messageOf } from '../model/input-error.ts';
import type { CheckResult } from '../model/result.ts';
import { count } from '../model/text.ts';
import { visibleLines } from '../report/escape.ts';
import { type Agent, review, type ReviewOutcome } from './agent.ts';
import type { Checkouts } from './checkout.ts';
import type { Job } from './job.ts';
import type { Entry } from './portfolio-file.ts';
import { type PortfolioServer, type Share, unaudited, withFailure } from './summary.ts';
import type { Workers } from './workers.ts';

export interface BatchOptions {
  checkouts: Checkouts;
  workers: Workers;
  workDir: string;
  logDir: string;
  jobs: number;
  force?: boolean;
  accepted?: string;
  agent?: Agent;
  onReview: (server: PortfolioServer) => void;
  onFinished: (share: Share) => void;
}

type Log = (text: string) => void;

/** Success is judged by the validated run: Claude Code exits with 0 even when every tool call was denied. */
function judgeReview(server: PortfolioServer, share: Share, { usage, error }: ReviewOutcome, faults: string[]) {
  const reviewed: PortfolioServer = { ...server, status: 'done', review: usage };
  const open = server.run?.awaiting_review ?? 0;
  if (open === 0 && faults.length === 0) return reviewed;
  const reason = [
    error ? `The review stopped: ${error}.` : 'The review did not finish.',
    ...faults,
    ...(open > 0 ? [`${count(open, 'check')} still open.`] : []),
  ];
  return withFailure(reviewed, share, error ? 'audit-failed' : 'no-report', reason.join(' '));
}

async function reviewOpenChecks(job: Job, audited: Share, options: BatchOptions, limit: LimitFunction, log: Log) {
  const { agent } = options;
  const outcomes = new Map<string, ReviewOutcome>();
  for (const server of audited.servers) {
    const { run } = server;
    // A reviewer cannot make up for source that was not found or not parsed.
    if (!agent || !run?.awaiting_review || (server.incomplete.length > 0 && server.tools.length === 0)) continue;
    const outcome = await limit(() => {
      options.onReview(server);
      return review(agent, run.dir, loadRun(run.dir).run.target.root);
    });
    outcome.log.forEach(log);
    outcomes.set(server.name, outcome);
  }
  if (outcomes.size === 0) return audited;
  const { share, faults } = await options.workers.run({ ...job, step: 'validate' });
  const servers = share.servers.map((server) => {
    const outcome = outcomes.get(server.name);
    return outcome ? judgeReview(server, share, outcome, faults[server.run?.dir ?? ''] ?? []) : server;
  });
  return { ...share, servers };
}

async function auditEntry(entry: Entry, options: BatchOptions, reviews: LimitFunction, log: Log): Promise<Share> {
  const { checkouts, workers, workDir, force, accepted } = options;
  let revision: Job['revision'];
  try {
    revision = await checkouts.refresh(entry);
  } catch (error) {
    return unaudited(entry, 'clone-failed', `Cannot get the repository: ${messageOf(error)}`);
  }
  try {
    const job: Job = {
      entry,
      target: checkouts.targetOf(entry),
      revision,
      runsFolder: join(workDir, '_runs', entry.slug),
      listedElsewhere: checkouts.siblingsOf(entry).flatMap(({ path }) => (path === entry.path ? [] : path)),
      step: force ? 'audit-again' : 'audit',
      accepted,
    };
    log(`Target: ${job.target}`);
    const { share, warnings } = await workers.run(job);
    warnings.forEach(log);
    if (share.servers.length === 0) throw new Error('The audit gave no result.');
    return await reviewOpenChecks(job, share, options, reviews, log);
  } catch (error) {
    return unaudited(entry, 'audit-failed', messageOf(error));
  }
}

/** Most results are the same from server to server, and one copy of each keeps a large portfolio small. */
function shareResults({ servers }: Share, known: Map<string, CheckResult>): void {
  for (const { results } of servers) {
    for (const [id, result] of Object.entries(results)) {
      if (result.evidence.length > 0) continue;
      const key = JSON.stringify(result);
      results[id] = known.get(key) ?? result;
      known.set(key, results[id]);
    }
  }
}

/** Audits the entries side by side. One's failure is its row's alone. */
export function auditEntries(entries: Entry[], options: BatchOptions): Promise<Share[]> {
  const reviews = pLimit(options.jobs);
  const known = new Map<string, CheckResult>();
  // Enough under way to keep clones, workers and reviewers busy, and no more.
  const underWay = pLimit(options.jobs * 2 + 4);
  const auditAndLog = async (entry: Entry) => {
    const lines = [`${new Date().toISOString()} ${entry.name} (${entry.repo})`];
    const share = await auditEntry(entry, options, reviews, (text) => lines.push(text));
    for (const { name, status, verdict, incomplete, run } of share.servers)
      lines.push(`${name}: ${status}, ${verdict}`, ...incomplete, ...(run ? [`Run folder: ${run.dir}`] : []));
    replaceFile(
      join(options.logDir, `${entry.slug}.log`),
      `${visibleLines(maskSecrets(lines.join('\n'))).join('\n')}\n`,
    );
    shareResults(share, known);
    options.onFinished(share);
    return share;
  };
  return Promise.all(entries.map((entry) => underWay(auditAndLog, entry)));
}
