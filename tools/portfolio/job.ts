// The work on one entry that needs the engine. It runs in a worker process.
import { existsSync, realpathSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { catalogueHash } from '#generated/catalogue';
import { version } from '#generated/version';
import { today } from '../audit/acceptances.ts';
import { auditTarget } from '../audit/audit.ts';
import { replaceFile } from '../audit/files.ts';
import { type Revision, targetState } from '../audit/run/pin.ts';
import { isOurRun, loadRun } from '../audit/run/store.ts';
import { validateRun } from '../audit/run/validate.ts';
import { parsedOrNothing, parseJson } from '../facts/parse-json.ts';
import { readText } from '../facts/read-text.ts';
import { loadTarget } from '../facts/target.ts';
import { refuseNewerFormat } from '../model/format-version.ts';
import { sha256 } from '../model/hash.ts';
import { asArray, asObject, asString, asStrings, canonicalJson, toJson } from '../model/json.ts';
import { findingsOf } from '../report/findings.ts';
import { renderRunDocuments } from '../report/run-documents.ts';
import { type Entry, isPackage } from './portfolio-file.ts';
import { type AuditOutcome, shareOf } from './rows.ts';
import { NO_COVERAGE, type Share } from './summary.ts';

export interface Job {
  entry: Entry;
  target: string;
  revision?: Revision;
  /** Outside the clone, where the repository cannot plant a run. */
  runsFolder: string;
  /** The paths of the repository's other entries. */
  listedElsewhere: string[];
  step: 'audit' | 'audit-again' | 'validate';
  accepted?: string;
}

export interface JobResult {
  share: Share;
  warnings: string[];
  /** What validation found, by run folder. */
  faults: Record<string, string[]>;
}

/** Written last, so that a killed audit leaves the earlier record standing. */
interface Latest extends AuditOutcome {
  format_version: 1;
  /** A hash of the day and of everything but the source that decides the results. */
  basis?: string;
}

const latestFile = (job: Job): string => join(job.runsFolder, 'latest.json');

const basisOf = ({ entry, target, listedElsewhere }: Job): string =>
  sha256(canonicalJson([today(), version, catalogueHash, entry.repo, target, entry.profile, listedElsewhere]));

function readLatest(job: Job): Latest {
  const file = latestFile(job);
  const data = asObject(existsSync(file) ? parsedOrNothing(parseJson, readText(file)) : undefined);
  refuseNewerFormat(file, data.format_version);
  const { basis, runs, earlier_runs, scanned } = data.format_version === 1 ? data : asObject({});
  return {
    format_version: 1,
    basis: asString(basis),
    runs: asStrings(runs),
    earlier_runs: asStrings(earlier_runs),
    scanned: asArray(scanned) as unknown as Latest['scanned'],
  };
}

function stillHolds(dir: string): boolean {
  try {
    const { run, sealed } = loadRun(dir);
    return sealed && targetState(run).status === 'unchanged';
  } catch {
    return false;
  }
}

async function audit(job: Job, earlier: Latest, warn: (message: string) => void): Promise<Latest> {
  const { entry, accepted, revision } = job;
  const target = await loadTarget(isPackage(job.target) ? job.target : realpathSync(job.target));
  const pathOf = (folder: string) => posix.join(entry.path, folder, '.').replace(/\/$/, '');
  const own = target.servers.filter(({ folder }) => !job.listedElsewhere.includes(pathOf(folder)));
  const report = await auditTarget(
    { ...target, servers: own.length > 0 ? own : target.servers },
    {
      render: renderRunDocuments,
      warn,
      accepted,
      revision,
      profileOf: () => entry.profile,
      runsParent: job.runsFolder,
    },
  );
  const runs = report.servers.flatMap((server) => (server.audit ? resolve(server.audit.run_dir) : []));
  const scanned = report.servers
    .filter((server) => !server.audit)
    .map((server, index) => ({
      server,
      findings: findingsOf(report, server),
      // The report has one coverage for all, which the runs, if there are any, repeat for their own files.
      coverage: index === 0 && runs.length === 0 ? report.coverage : NO_COVERAGE,
    }));
  const latest: Latest = {
    format_version: 1,
    basis: basisOf(job),
    runs,
    earlier_runs: earlier.runs.filter(isOurRun),
    scanned,
  };
  replaceFile(latestFile(job), toJson(latest));
  return latest;
}

export async function runJob(job: Job): Promise<JobResult> {
  const warnings: string[] = [];
  const faults: JobResult['faults'] = {};
  let latest = readLatest(job);
  // Only a run folder can show that its source is unchanged.
  const isDone = () =>
    latest.basis === basisOf(job) &&
    latest.scanned.length === 0 &&
    latest.runs.length > 0 &&
    latest.runs.every(stillHolds);
  const skipped = job.step === 'audit' && isDone();
  if (job.step === 'validate') {
    for (const dir of latest.runs) faults[dir] = (await validateRun(dir, { accepted: job.accepted })).errors;
  } else if (!skipped) latest = await audit(job, latest, (message) => warnings.push(message));
  const status = skipped ? 'skipped' : 'done';
  return { share: shareOf(job.entry, status, latest, job.accepted), warnings, faults };
}
