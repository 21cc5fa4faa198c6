import { type ChildProcess, fork } from 'node:child_process';
import { constants } from 'node:os';

import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf } from '../model/input-error.ts';
import type { Job, JobResult } from './job.ts';

const JOB_TIMEOUT_MINUTES = 10;
/** Parsers give no memory back, so a worker that has grown past this is replaced. */
const RETIRE_AT_BYTES = 700 * 2 ** 20;

type Reply = ({ result: JobResult } | { error: string }) & { memory: number };

/** The worker's side: answers jobs until the parent goes, however it goes. */
export function serveJobs(): void {
  const answer = async (job: Job) => {
    const { runJob } = await import('./job.ts');
    const outcome = await runJob(job).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    process.send?.({ ...outcome, memory: process.memoryUsage.rss() } satisfies Reply, () => {});
  };
  process.on('message', (job: Job) => void answer(job));
  process.on('disconnect', () => process.exit());
}

function ask(worker: ChildProcess, job: Job): Promise<Reply> {
  return new Promise((resolve) => {
    const finish = (reply: Reply) => {
      clearTimeout(timer);
      for (const event of ['message', 'exit', 'error']) worker.removeAllListeners(event);
      resolve(reply);
    };
    const giveUp = (error: string) => {
      worker.kill('SIGKILL');
      finish({ error, memory: Infinity });
    };
    const timer = setTimeout(
      giveUp,
      JOB_TIMEOUT_MINUTES * 60_000,
      `The audit took over ${JOB_TIMEOUT_MINUTES} minutes.`,
    );
    worker.on('message', finish);
    worker.on('exit', (code, signal) => giveUp(`The audit's process ended (${signal ?? `exit code ${code}`}).`));
    worker.on('error', (error) => giveUp(`The audit's process failed: ${error.message}`));
    worker.send(job);
  });
}

/** Processes and not threads, so that a server that hangs the engine or exhausts its memory fails alone. */
export class Workers {
  private readonly idle: ChildProcess[] = [];
  private readonly busy = new Set<ChildProcess>();
  private readonly limit: LimitFunction;

  /** `command` is the script, with its arguments, that calls `serveJobs`. `flags` are for Node. */
  constructor(
    private readonly command: [string, ...string[]],
    size: number,
    private readonly flags: string[],
  ) {
    this.limit = pLimit(size);
    // A busy worker would not notice that its parent has gone.
    process.once('SIGTERM', () => process.exit(128 + constants.signals.SIGTERM));
    process.once('exit', () => this.busy.forEach((worker) => worker.kill('SIGKILL')));
  }

  run(job: Job): Promise<JobResult> {
    return this.limit(async () => {
      const [script, ...args] = this.command;
      const execArgv = [...process.execArgv, ...this.flags];
      const worker = this.idle.pop() ?? fork(script, args, { execArgv, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
      this.busy.add(worker);
      const reply = await ask(worker, job);
      this.busy.delete(worker);
      if (reply.memory < RETIRE_AT_BYTES) this.idle.push(worker);
      else if (worker.connected) worker.disconnect();
      if ('error' in reply) throw new Error(reply.error);
      return reply.result;
    });
  }

  close(): void {
    for (const worker of this.idle.splice(0)) if (worker.connected) worker.disconnect();
  }
}
