import { isAbsolute, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Sarif from 'sarif';
import { groupBy, unique } from '../model/collections.ts';
import type { Acceptance, Finding, TraceStep } from '../model/finding.ts';
import { sha256 } from '../model/hash.ts';
import { toJson } from '../model/json.ts';
import type { Location } from '../model/location.ts';
import type { ServerReport } from '../model/report.ts';
import { bySeverity, isAtLeast, type Severity } from '../model/severity.ts';
import { visible } from '../model/text.ts';
import { addsToFindings, type CheckRow, checkRows, isUndecided, shortFix } from './checks.ts';
import { acceptanceSentence, findingsOf, stepsOf } from './findings.ts';
import { type ComparedReport, isKnownFailure, isKnownFinding } from './new-since.ts';
import type { RenderOptions } from './render.ts';
import { skippedLines } from './summary.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note' } as const;
/** One score from each of the bands that GitHub code scanning shows as these severities. */
const SCORES: Record<Severity, string> = { critical: '9.5', high: '8.0', medium: '5.5', low: '2.0' };

/** A finding or an unmet check, in the terms that SARIF needs. */
interface Alert {
  rule: string;
  title: string;
  severity: Severity;
  level: Sarif.Result.level;
  text: string;
  fix: string;
  /** Only findings have any: GitHub lists a rule tagged `security` among the vulnerabilities. */
  tags: string[];
  at: Partial<Location> & { excerpt?: string };
  steps: TraceStep[];
  fingerprint: string;
  known: boolean;
  accepted?: Acceptance;
  properties: Sarif.PropertyBag;
}

/** In a SARIF message, square brackets make links and braces make placeholders. */
const message = (text: string) => ({
  text: visible(text)
    .replace(/[[\]]|\\(?=[[\]\\])/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const tagOf = (ref: string): string => (ref.startsWith('CWE-') ? `external/cwe/${ref.toLowerCase()}` : ref);

/** Code scanning refuses a result that has no place, so the server's own stands in. */
const anchorOf = (server: ServerReport): Partial<Location> => ({
  file: server.tools.find(({ file }) => file)?.file ?? server.path ?? '.',
});

function findingAlert(report: ComparedReport, server: ServerReport, finding: Finding): Alert {
  const { id, kind, severity, tool, checks, refs, capability } = finding;
  return {
    // A rule has one severity in code scanning, so what does not block has a rule of its own.
    rule: isAtLeast(severity, 'high') ? kind : `${kind}/${severity}`,
    title: kind,
    severity,
    level: LEVELS[severity],
    text: `${finding.message} Fix: ${finding.fix}`,
    fix: finding.fix,
    tags: ['security', ...refs.map(tagOf)],
    at: finding.file ? finding : anchorOf(server),
    steps: stepsOf(finding),
    fingerprint: id,
    known: isKnownFinding(report, finding),
    accepted: finding.accepted,
    properties: { server: server.name, kind, severity, tool, capability, checks },
  };
}

function checkAlert(report: ComparedReport, server: ServerReport, row: CheckRow): Alert {
  const { id, title, severity, status, adoption } = row;
  const [, file, line] = row.ownEvidence.map((item) => /^(\S+):([1-9]\d*): /.exec(item)).find(Boolean) ?? [];
  return {
    rule: id,
    title,
    severity,
    level: status === 'fail' && adoption !== 'advisory' ? LEVELS[severity] : 'note',
    text: `${status === 'fail' ? 'Not met' : 'Partly met'}: ${title}. ${row.evidence.join(' ')}`.trim(),
    fix: shortFix(row.fix ?? title),
    tags: [],
    at: file ? { file, line: Number(line) } : anchorOf(server),
    steps: [],
    fingerprint: sha256(`${server.name}\0${id}`).slice(0, 8),
    known: isKnownFailure(report, server.name, id),
    accepted: row.accepted,
    properties: { server: server.name, severity, status, adoption },
  };
}

function locationOf({ file = '.', line = 1, excerpt }: Alert['at'], base: string): Sarif.Location {
  const uri = isAbsolute(file)
    ? pathToFileURL(file).href
    : posix.join(base, Buffer.from(file).toString()).split('/').map(encodeURIComponent).join('/');
  const snippet = excerpt === undefined ? undefined : { text: excerpt };
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, snippet } } };
}

function ruleOf(id: string, alerts: [Alert, ...Alert[]]): Sarif.ReportingDescriptor {
  const [{ title, fix, severity, level }] = alerts.sort(bySeverity);
  const tags = unique(alerts.flatMap((alert) => alert.tags));
  return {
    id,
    shortDescription: message(title),
    fullDescription: message(title),
    help: message(fix),
    defaultConfiguration: { level },
    properties: tags.length > 0 ? { tags, 'security-severity': SCORES[severity] } : undefined,
  };
}

function resultOf(alert: Alert, compared: boolean, base: string): Sarif.Result {
  const { accepted, steps } = alert;
  const flow = steps.map((step) => ({
    location: { ...locationOf(step, base), message: message(step.note ?? step.excerpt ?? step.file) },
  }));
  return {
    ruleId: alert.rule,
    level: alert.level,
    message: message(alert.text),
    locations: [locationOf(alert.at, base)],
    codeFlows: steps.length > 1 ? [{ threadFlows: [{ locations: flow }] }] : undefined,
    partialFingerprints: { 'mcpAuditId/v1': alert.fingerprint },
    baselineState: compared ? (alert.known ? 'unchanged' : 'new') : undefined,
    suppressions: accepted && [{ kind: 'external', justification: acceptanceSentence(accepted) }],
    properties: alert.properties,
  };
}

function notificationsOf(report: ComparedReport): Sarif.Notification[] {
  const notes = (level: Sarif.Notification.level, texts: string[]) =>
    texts.map((text) => ({ level, message: message(text) }));
  return [
    ...report.servers.flatMap((server) => {
      const open = checkRows(report, server)
        .filter(isUndecided)
        .map(({ id }) => id);
      return [
        ...notes(
          'error',
          server.incomplete.map((reason) => `${server.name}: ${reason}`),
        ),
        ...notes('note', open.length > 0 ? [`${server.name}: not decided: ${open.join(', ')}`] : []),
      ];
    }),
    ...notes('warning', skippedLines(report)),
  ];
}

export function renderSarif(report: ComparedReport, { base = '' }: RenderOptions): string {
  // Servers of several repositories have the same paths, and code scanning shows no properties.
  const named = (server: ServerReport, alert: Alert): Alert =>
    report.servers.length > 1 ? { ...alert, text: `${server.name}: ${alert.text}` } : alert;
  const alerts = report.servers.flatMap((server) =>
    [
      ...findingsOf(report, server).map((finding) => findingAlert(report, server, finding)),
      ...checkRows(report, server)
        .filter(addsToFindings)
        .map((row) => checkAlert(report, server, row)),
    ].map((alert) => named(server, alert)),
  );
  const rules = [...groupBy(alerts, ({ rule }) => rule)].map(([id, group]) => ruleOf(id, group));
  const complete = report.servers.length > 0 && report.servers.every(({ incomplete }) => incomplete.length === 0);
  const run: Sarif.Run = {
    tool: { driver: { name: 'mcp-audit', semanticVersion: report.tool_version, rules } },
    invocations: [{ executionSuccessful: complete, toolExecutionNotifications: notificationsOf(report) }],
    results: alerts.map((alert) => resultOf(alert, report.new_since !== undefined, base)),
    properties: { command: report.command, target: report.target, verdict: report.verdict },
  };
  return toJson({ $schema: SCHEMA, version: '2.1.0', runs: [run] } satisfies Sarif.Log);
}
