import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import type { Log } from 'sarif';
import { expect, test } from 'vitest';
import { type ComparedReport, compareWith } from '../../tools/report/new-since.ts';
import { renderSarif } from '../../tools/report/sarif.ts';
import { finding, hostileReport, report, server } from './sample.ts';

const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats(ajv);
const validate = ajv.compile(schema);

function validRun(judged: ComparedReport, base?: string) {
  const log: Log = JSON.parse(renderSarif(judged, { colour: false, verbose: false, base }));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const place = (uri: string, startLine: number) => ({
  physicalLocation: { artifactLocation: { uri }, region: { startLine } },
});

test('a finding has its place, its flow and its id, with paths from the working folder', () => {
  const run = validRun(report(), 'servers/my notes');
  const flow = [
    place('servers/my%20notes/src/tools.ts', 9),
    place('servers/my%20notes/src/tools.ts', 14),
    place('servers/my%20notes/src/search.ts', 40),
  ];
  expect(run.results).toMatchObject([
    {
      ruleId: 'command-injection',
      level: 'error',
      locations: [flow[2]],
      codeFlows: [{ threadFlows: [{ locations: flow.map((location) => ({ location })) }] }],
      partialFingerprints: { 'mcpAuditId/v1': '3f9c1a7e' },
    },
    { ruleId: 'OPS-001', locations: [place('servers/my%20notes/package.json', 7)] },
  ]);
  expect(run.tool.driver.rules?.map(({ properties }) => properties?.['security-severity'])).toEqual(['9.5', undefined]);
});

test('a capability does not take the severity of a defect of its kind', () => {
  const run = validRun(report({ findings: [finding(), finding({ id: 'b', severity: 'medium', capability: true })] }));
  expect(run.tool.driver.rules).toContainEqual(
    expect.objectContaining({ id: 'command-injection/medium', defaultConfiguration: { level: 'warning' } }),
  );
});

test('accepted, known and placeless findings are valid and marked', () => {
  const accepted = { as: 'false-positive', owner: 'Ana', reason: 'constant' } as const;
  const now = report({ findings: [finding(), finding({ id: 'b', file: undefined, trace: [], accepted })] });
  expect(validRun(compareWith(now, { source: 'old.json', ...report() })).results).toMatchObject([
    { baselineState: 'unchanged' },
    { baselineState: 'new', suppressions: [{ kind: 'external' }], locations: [place('src/tools.ts', 1)] },
    { baselineState: 'unchanged' },
  ]);
});

test('an incomplete run is not a successful one', () => {
  const run = validRun(report({ findings: [], servers: [server({ incomplete: ['Nothing parsed.'], results: {} })] }));
  expect(run.invocations).toMatchObject([
    {
      executionSuccessful: false,
      toolExecutionNotifications: [{ level: 'error', message: { text: 'notes: Nothing parsed.' } }],
    },
  ]);
});

test('hostile text stays valid and makes no link', () => {
  expect(validRun(hostileReport()).results?.[0].message.text).toContain('\\[a\\](b)');
});

test('among several servers, each message names its own', () => {
  const texts = (...servers: string[]) =>
    validRun(report({ servers: servers.map((name) => server({ name })) }))?.results?.map(({ message }) => message.text);
  expect(texts('notes', 'mail')).toContainEqual(expect.stringMatching(/^mail: Not met: Tests run in CI/));
  expect(texts('notes')).toContainEqual(expect.stringMatching(/^Not met: Tests run in CI/));
});
