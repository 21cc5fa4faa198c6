import { join } from 'node:path';
import semver from 'semver';
import { gitTags } from '../../facts/repo/git.ts';
import { readManifests } from '../../facts/repo/manifest.ts';
import { Repo } from '../../facts/repo/repo.ts';
import type { Summary } from '../../model/audit-details.ts';
import { InputError } from '../../model/input-error.ts';
import { STATUSES } from '../../model/result.ts';
import { today } from '../acceptances.ts';
import type { PinnedTarget } from '../run/run.ts';
import { settle } from '../run/settle.ts';
import { loadRun } from '../run/store.ts';
import { validateRun } from '../run/validate.ts';

export const BUMPS = ['patch', 'minor', 'major'] as const;

export interface ReleaseOptions {
  bump: (typeof BUMPS)[number];
  nextVersion?: string;
  notes?: string;
  changelog?: string;
  /** Go on when the run is valid but not ready. */
  force?: boolean;
  accepted?: string;
}

export interface Refusal {
  ok: false;
  reason: 'validation_failed' | 'not_production_ready' | 'not_a_local_target';
  details: string[];
  blocking_findings: string[];
}

export interface Proposal {
  ok: true;
  production_ready: boolean;
  current_version: string;
  current_version_source: string;
  next_version: string;
  bump: string;
  /** The server's folder, where git runs. */
  folder: string;
  changelog_path: string;
  changelog_entry: string;
  tag_command: string;
  release_command: string;
  audit: Pick<Summary['audit_meta'], 'run_id' | 'skill_version' | 'catalog_hash' | 'target_sha' | 'target_dirty'> &
    Pick<Summary['totals'], 'by_status'>;
}

function currentVersion(target: PinnedTarget): { version: string; source: string } {
  const { root, folder } = target;
  const manifests = readManifests(new Repo(root), folder);
  for (const source of ['pyproject.toml', 'package.json']) {
    const version = manifests.find(({ file }) => file === folder + source)?.version;
    if (version) return { version, source };
  }
  const [tag] = semver.rsort((gitTags(target) ?? []).flatMap((name) => semver.valid(name) ?? []));
  return tag ? { version: tag, source: 'git tag' } : { version: '0.0.0', source: 'default' };
}

function nextVersion(current: string, { bump, nextVersion: named }: ReleaseOptions): string {
  const padded = /^\d+\.\d+$/.test(current) ? `${current}.0` : current;
  const next = named === undefined ? semver.inc(padded, bump) : semver.valid(named);
  if (!next)
    throw new InputError(`${named ?? current} is not a version of the form X.Y.Z. Give one with --next-version.`);
  if (semver.valid(padded) && semver.lt(next, padded))
    throw new InputError(`${next} is below the current version, ${current}.`);
  return next;
}

function changelogEntry(version: string, summary: Summary, notes: string | undefined): string {
  const { run_id, skill_version, catalog_hash } = summary.audit_meta;
  const list = (ids: string[]) => ids.join(', ') || 'none';
  const audit = [
    `Run ${run_id} of mcp-audit ${skill_version}, catalogue ${catalog_hash.slice(0, 12)}`,
    `Verdict ${summary.verdict}; ${summary.production_ready ? 'production-ready' : 'NOT production-ready, released with --force'}`,
    STATUSES.map((status) => `${summary.totals.by_status[status]} ${status}`).join(', '),
    `Not verified: ${list(summary.not_verified_findings)}`,
    `Blocking: ${list(summary.blocking_findings)}`,
    `Accepted: ${list(summary.accepted)}`,
  ];
  const parts = [
    `## [${version}] - ${today()}`,
    notes?.trim(),
    '### Audit',
    audit.map((line) => `- ${line}`).join('\n'),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

/** Changes nothing. No option gets past a run that is invalid, or whose target is not what was audited. */
export async function proposeRelease(dir: string, options: ReleaseOptions): Promise<Proposal | Refusal> {
  const stored = loadRun(dir);
  const { meta, target } = stored.run;
  const validation = await validateRun(dir, { accepted: options.accepted });
  const refuse = (reason: Refusal['reason'], details: string[]): Refusal => ({
    ok: false,
    reason,
    details,
    blocking_findings: validation.blocking_findings,
  });
  if (meta.target_repo !== target.root) return refuse('not_a_local_target', ['Audit a checkout to release from it.']);
  if (!validation.valid) return refuse('validation_failed', validation.errors);
  if (validation.target.status !== 'unchanged') return refuse('validation_failed', [validation.target.detail]);
  if (!validation.production_ready && !options.force)
    return refuse('not_production_ready', validation.not_ready_because);
  const { summary } = settle(stored, options.accepted);
  const current = currentVersion(target);
  const next = nextVersion(current.version, options);
  if (gitTags(target)?.includes(`v${next}`))
    throw new InputError(`The tag v${next} exists already. Choose another with --next-version.`);
  const folder = join(target.root, target.folder);
  const { run_id, skill_version, catalog_hash, target_sha, target_dirty } = meta;
  return {
    ok: true,
    production_ready: validation.production_ready,
    current_version: current.version,
    current_version_source: current.source,
    next_version: next,
    bump: options.nextVersion === undefined ? options.bump : 'explicit',
    folder,
    changelog_path: options.changelog ?? join(folder, 'CHANGELOG.md'),
    changelog_entry: changelogEntry(next, summary, options.notes),
    tag_command: `git tag -a v${next} -m "Release v${next}"`,
    release_command: `gh release create v${next} --draft --title v${next} --notes-from-tag`,
    audit: { run_id, skill_version, catalog_hash, target_sha, target_dirty, by_status: summary.totals.by_status },
  };
}
