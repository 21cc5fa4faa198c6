import { cpSync, realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { catalogueHash } from '#generated/catalogue';
import { suites } from '#generated/suites';
import { version } from '#generated/version';
import { flatProfile, resolveProfile } from '../catalogue/resolve-profile.ts';
import type { SuppliedProfile } from '../catalogue/supplied-profile.ts';
import type { LiveFacts } from '../facts/live/live-facts.ts';
import { compareWithReadme } from '../facts/repo/documented-tools.ts';
import { maskSecrets } from '../facts/secrets/mask.ts';
import type { ServerFacts } from '../facts/server.ts';
import type { Target } from '../facts/target.ts';
import type { Policy } from '../model/audit-details.ts';
import { sha256 } from '../model/hash.ts';
import { InputError, messageOf } from '../model/input-error.ts';
import type { Report } from '../model/report.ts';
import { bySeverity } from '../model/severity.ts';
import { listSome } from '../model/text.ts';
import { applyAcceptances, loadAcceptances } from './acceptances.ts';
import { assembleReport, coverageOf, type Judged, judgedServer, masked } from './assemble.ts';
import { decide } from './decide.ts';
import { judge } from './judge.ts';
import { withLock } from './lock.ts';
import { awaitsReview, idsWhere } from './readiness.ts';
import { carryOver } from './review/verify.ts';
import { isInside, namedRunFolder, newRunFolder, refuseSymlinks, slugOf } from './run/folder.ts';
import { hashFiles, type Revision, revisionOf, subjectFiles } from './run/pin.ts';
import { publish, type Publisher } from './run/publish.ts';
import { previousTotals } from './run/recorded.ts';
import { type PinnedTarget, type Run, RUN_FILE, type RunTotals } from './run/run.ts';
import { isOurRun, loadRun, sealedRunsBefore } from './run/store.ts';
import { statePath } from './state-folder.ts';
import { worstVerdict } from './verdict.ts';

export interface AuditOptions extends Publisher {
  /** The fields that the user supplied for a server. The rest are inferred. */
  profileOf?: (server: ServerFacts) => SuppliedProfile;
  /** The run folder itself. With several servers, each gets a folder inside it. */
  runDir?: string;
  /** Where new run folders go, when not in the target's audits/. */
  runsParent?: string;
  policy?: Policy;
  /** An earlier run, for the trend. Naming it also trusts its reviews. */
  previous?: string;
  allowEmptyPrevious?: boolean;
  /** Carry no review over. */
  fresh?: boolean;
  /** Files that the command itself writes, which are no change to the target. */
  outputs?: string[];
  /** What git says of the target, when the caller has just asked. */
  revision?: Revision;
  live?: (server: ServerFacts) => Promise<LiveFacts | undefined>;
}

interface Previous {
  totals: RunTotals;
  run?: Run;
}

/** What the servers of one audit share. */
interface Audit {
  target: Target;
  servers: ServerFacts[];
  options: AuditOptions;
  previous?: Previous;
  started: string;
  pinned: Pick<PinnedTarget, 'label' | 'root' | 'own_paths'>;
  revision: Revision;
}

function readPrevious({ previous, allowEmptyPrevious }: AuditOptions): Previous | undefined {
  if (previous === undefined) return undefined;
  const totals = previousTotals(previous, allowEmptyPrevious);
  return { totals, run: isOurRun(previous) ? loadRun(previous).run : undefined };
}

/** A download is removed when the process ends, but a review has to quote it. */
async function keepSource({ label, repo }: Target, { warn }: AuditOptions): Promise<string> {
  const copy = statePath('sources', sha256(label).slice(0, 32));
  try {
    await withLock(copy, () => {
      rmSync(copy, { recursive: true, force: true });
      for (const file of repo.files) cpSync(join(repo.root, file), join(copy, file));
    });
  } catch (error) {
    warn(`Cannot keep the source for review: ${messageOf(error)}`);
  }
  return copy;
}

function folderFor(server: ServerFacts, { target, servers, options, started }: Audit): string {
  const { root } = target.repo;
  const slug = slugOf(server.name);
  if (options.runDir === undefined) {
    const parent = resolve(options.runsParent ?? join(target.remote ? '.' : root, 'audits'));
    refuseSymlinks(parent, root);
    const shown = isInside(parent, resolve('.')) ? relative('.', parent) : parent;
    return newRunFolder(shown, `${started.slice(0, 10)}-${slug}`);
  }
  const namesakes = servers.filter(({ name }) => slugOf(name).toLowerCase() === slug.toLowerCase());
  const place = namesakes.findIndex(({ surface }) => surface === server.surface);
  const own = place === 0 ? slug : `${slug}-${place + 1}`;
  const dir = servers.length === 1 ? options.runDir : join(options.runDir, own);
  refuseSymlinks(dir, root);
  return namedRunFolder(dir, root);
}

function unrelatedFolders(server: ServerFacts, servers: ServerFacts[]): string[] {
  const used = [server.folder, ...(server.code?.files ?? [])];
  return servers.map(({ folder }) => folder).filter((folder) => !used.some((path) => path.startsWith(folder)));
}

async function auditServer(server: ServerFacts, supplied: SuppliedProfile | undefined, audit: Audit): Promise<Report> {
  const { target, options, previous, started, pinned } = audit;
  const profile_fields = resolveProfile(server, supplied);
  const engine = await decide(server, flatProfile(profile_fields), await options.live?.(server));
  const dir = folderFor(server, audit);
  const scope = { ...pinned, folder: server.folder, unrelated: unrelatedFolders(server, audit.servers) };
  const run: Run = {
    format_version: 1,
    meta: {
      server_name: maskSecrets(server.name),
      run_id: `${started.slice(0, 19).replaceAll(':', '')}-Z-${slugOf(server.name)}`,
      started_at: started,
      timezone_offset: 'Z',
      skill_version: version,
      output_dir: resolve(dir),
      catalog_hash: catalogueHash,
      catalog_dir: 'checks',
      target_repo: target.remote ? pinned.label : pinned.root,
      ...audit.revision,
    },
    ...masked({ profile_fields, engine, coverage: coverageOf([server]), readme: compareWithReadme(server) }),
    target: { ...scope, files: hashFiles(target.repo, scope) },
    policy: options.policy ?? 'fail-or-partial',
    reviews: {},
    agent_runs: [],
    previous: previous?.totals,
  };
  if (!options.fresh) {
    const earlier = [...(previous?.run ? [previous.run] : []), ...sealedRunsBefore(run)];
    run.reviews = carryOver(run, earlier, { repo: target.repo, files: subjectFiles(target.repo, pinned.own_paths) });
    // Unless the user named the run, a check that code now decides would be named at every audit.
    const open = idsWhere(run.engine.server.results, awaitsReview);
    const lapsed = Object.keys(earlier[0]?.reviews ?? {}).filter(
      (id) => !run.reviews[id] && (previous?.run || open.includes(id)),
    );
    if (lapsed.length > 0) {
      options.warn(`Not carried over, as the check or its evidence has changed: the review of ${listSome(lapsed, 8)}.`);
    }
  }
  return withLock(join(dir, RUN_FILE), () => publish({ dir, run, sealed: true }, options).report);
}

async function beginAudit(target: Target, servers: ServerFacts[], options: AuditOptions): Promise<Audit> {
  const { repo } = target;
  const previous = readPrevious(options);
  const root = target.remote ? await keepSource(target, options) : realpathSync(repo.root);
  const own_paths = [options.runDir, options.runsParent, options.accepted, ...(options.outputs ?? [])]
    .flatMap((path) => (path === undefined ? [] : [resolve(path)]))
    .map((path) => (isInside(path, repo.root) ? join(root, relative(repo.root, path)) : path));
  const pinned = { label: maskSecrets(target.label), root, own_paths };
  return {
    target,
    servers,
    options,
    previous,
    pinned,
    started: new Date().toISOString(),
    revision: options.revision ?? revisionOf(repo.root, own_paths),
  };
}

/** The catalogue is about servers. A skill, or a folder where nothing was found, gets the threat suite alone. */
async function scanOnly(subject: ServerFacts): Promise<Judged> {
  const { server, findings } = judgedServer(subject, await judge(suites.threats, { server: subject }, subject.name));
  return { server: { ...server, production_ready: subject.origin === 'skill' ? undefined : false }, findings };
}

/** Leaves only what its neighbours look at, so that a monorepo's facts are freed server by server. */
function takeFacts(server: ServerFacts): ServerFacts {
  const whole = { ...server };
  server.code = undefined;
  return whole;
}

/** Audits every server of a target, writes a run folder for each, and gives the report on them all. It uses the target up. */
export async function auditTarget(target: Target, options: AuditOptions): Promise<Report> {
  const all = target.servers;
  if (all.some(({ origin }) => origin === 'list')) {
    throw new InputError(`${target.label} is a tool list, and an audit needs source. Use "mcp-audit scan" on it.`);
  }
  for (const server of all) server.neighbours = all.filter((other) => other !== server);
  const servers = all.filter(({ origin, language }) => origin !== 'skill' && language !== undefined);
  // Whatever the user got wrong is said before anything is written.
  const supplied = servers.map((server) => options.profileOf?.(server));
  const acceptances = loadAcceptances(options.accepted);
  const audit = await beginAudit(target, servers, options);

  const { files_analysed } = coverageOf(all);
  const reports: Report[] = [];
  for (const [index, server] of servers.entries())
    reports.push(await auditServer(takeFacts(server), supplied[index], audit));
  const others: Judged[] = [];
  for (const other of all) if (!servers.includes(other)) others.push(await scanOnly(other));
  if (servers.length === 0)
    options.warn('There is no server to audit, so only the threat suite ran and no run folder was written.');
  const scanned = assembleReport('audit', target.label, applyAcceptances(others, acceptances), {
    ...coverageOf(all),
    files_analysed,
  });
  const entries = [...reports, scanned].flatMap((report) => report.servers);
  return {
    ...scanned,
    verdict: worstVerdict(entries.map(({ verdict }) => verdict)),
    servers: entries,
    findings: [...reports, scanned].flatMap((report) => report.findings).sort(bySeverity),
  };
}
