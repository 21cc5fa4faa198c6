import { auditChecks, riskOf } from '../../catalogue/lookup.ts';
import { derived } from '../../facts/derived.ts';
import type { CatalogueCheck } from '../../model/check.ts';
import type { CheckProse, RunView } from '../../model/audit-details.ts';
import type { Report } from '../../model/report.ts';
import type { CheckResult } from '../../model/result.ts';
import { applyAcceptances, loadAcceptances } from '../acceptances.ts';
import { assembleReport } from '../assemble.ts';
import { readinessOf, type Results } from '../readiness.ts';
import { describeCitation } from '../review/citation.ts';
import type { Review, Run } from './run.ts';
import { hasCurrentCatalogue, type StoredRun } from './store.ts';
import { summarise } from './summary.ts';

export interface SettledRun extends RunView {
  report: Report;
}

function reviewed(id: string, result: CheckResult, review: Review | undefined): CheckResult {
  if (!review) return result;
  const { status, reason, evidence, carried_from } = review;
  const cited = evidence.map(describeCitation);
  // A reviewer may add to a failure that code proved, and that proof stays.
  const proved = result.status === 'fail' || result.status === 'partial' ? result.evidence : [];
  const undecided = status === 'not_verified';
  return {
    ...result,
    status,
    decided_by: 'reviewer',
    evidence: [...proved, ...cited, `Reviewer: ${reason}`],
    gaps: undecided ? [reason] : [],
    fix: status === 'fail' || status === 'partial' ? auditChecks.get(id)?.remedy : undefined,
    needs: undecided ? result.needs : undefined,
    carried_from,
  };
}

export const resultsOf = ({ engine, reviews }: Run): Results =>
  Object.fromEntries(
    Object.entries(engine.server.results).map(([id, result]) => [id, reviewed(id, result, reviews[id])]),
  );

const checks = [...auditChecks.values()];

const fixedProse = derived((check: CatalogueCheck): CheckProse => {
  const { pass, remedy, question, effort, source_ref, rules } = check;
  const related = checks.filter((other) => other !== check && other.rules.some((rule) => rules.includes(rule)));
  return { pass, remedy, question, effort, source_ref, risk: riskOf(check), related: related.map(({ id }) => id) };
});

const proseOf = ({ reviews }: Run): Record<string, CheckProse> =>
  Object.fromEntries(checks.map((check) => [check.id, { reasoning: reviews[check.id]?.reason, ...fixedProse(check) }]));

/** Lays reviews and today's acceptances over the engine's results, and works out both answers. Any of `doubts` withholds readiness. */
export function settle({ dir, run, sealed }: StoredRun, acceptedFile?: string, doubts: string[] = []): SettledRun {
  // A folder that we cannot vouch for must not choose its own accepted risks.
  const acceptances = loadAcceptances(acceptedFile ?? (sealed ? run.accepted_file : undefined));
  const judged = { ...run.engine, server: { ...run.engine.server, results: resultsOf(run) } };
  const accepted = applyAcceptances([judged], acceptances, run.meta.target_repo);
  const assembled = assembleReport('audit', run.target.label, accepted, run.coverage);
  const [entry] = assembled.servers;
  if (!entry) throw new Error('A run has one server.');
  const readiness = readinessOf(entry.verdict, entry.results, auditChecks.keys());
  readiness.reasons.unshift(...doubts);
  const summary = summarise(run, entry, readiness);
  const audit = {
    run_dir: dir,
    readiness,
    profile_fields: run.profile_fields,
    trend: summary.catalog_epoch,
    other_catalogue: hasCurrentCatalogue(run) ? undefined : (true as const),
  };
  const server = { ...entry, production_ready: summary.production_ready, audit };
  const { findings, coverage } = assembled;
  const report = { ...assembled, servers: [server] };
  return { report, summary, server, findings, coverage, checks: proseOf(run), readme: run.readme };
}
