import { isTestFile } from '../../facts/repo/shipping.ts';
import { type Location } from '../../model/location.ts';
import type { Secret } from '../../facts/secrets/find.ts';
import { gitTrackedFiles } from '../../facts/repo/git.ts';
import { ENV_FILE, searchedFiles, secretsInFiles } from '../../facts/secrets/in-files.ts';
import { count } from '../../model/text.ts';
import { type FindingDraft, fromFindings, notApplicable, pass } from '../outcome.ts';
import { serverRule } from '../rule.ts';

const SEVERITY = { certain: 'critical', likely: 'high', possible: 'medium', sample: 'low' } as const;
const PROSE = /\.(mdx?|rst|txt)$/i;
const API_DESCRIPTION = /(openapi|swagger)[^/]{0,255}\.(json|ya?ml)$/i;
const CALLED_PUBLIC = /\s(\/\/|#) .{0,80}\b(public|publishable|search[- ]only|not ?(a )?secret)\b/i;
/** Where developers keep their own credentials. */
const LOCAL_SETTINGS =
  /(^|\/)(\.?mcp\.json|\.npmrc|\.envrc|[^/]*\.local\.\w+|(credentials|token|secrets)\.json|[^/]*\.(pem|key))$/;

export default serverRule((server) => {
  if (server.files.length === 0) return notApplicable('There are no files.');
  const shipped = new Set(server.shipped);
  const isLocal = (file: string) =>
    (ENV_FILE.test(file) || LOCAL_SETTINGS.test(file)) && gitTrackedFiles(server.repo)?.has(file) === false;
  // Tests and manuals are full of invented values, so there it takes a provider's own format.
  const isInDocComment = (file: string, line: number) => /^\s*(\/\*)?\*/.test(server.repo.line(file, line) ?? '');
  const isInvented = ({ confidence, at }: Pick<Secret, 'confidence'> & { at: Location }, file: string) =>
    confidence !== 'certain' &&
    (!shipped.has(file) ||
      isTestFile(file) ||
      isInDocComment(file, at.line) ||
      API_DESCRIPTION.test(file) ||
      CALLED_PUBLIC.test(server.repo.line(file, at.line) ?? '') ||
      (PROSE.test(file) && (confidence === 'possible' || !server.skill)));
  const secrets = secretsInFiles(server).filter(({ at }) => !isLocal(at.file));
  const findings = secrets
    .filter((secret) => !isInvented(secret, secret.at.file))
    .map(({ label, confidence, at }): FindingDraft => ({
      kind: 'hardcoded-secret',
      severity: shipped.has(at.file) ? SEVERITY[confidence] : 'low',
      message: `${confidence === 'possible' ? 'A possible secret' : 'A secret'} is written into ${shipped.has(at.file) ? 'the file' : 'a file that does not ship'}: ${label}.`,
      fix: 'Revoke it, since it stays in history, and read its replacement from the environment.',
      refs: ['CWE-798', 'MCP01:2025'],
      at,
    }));
  const hints = secrets
    .filter((secret) => isInvented(secret, secret.at.file))
    .map(({ label, at }) => ({ text: `Taken for a sample: ${label}.`, at }));
  const searched = `${count(searchedFiles(server).length, 'file')} searched, without git history; none that ships holds a secret.`;
  const isMinor = findings.every(({ severity }) => severity === 'low');
  // A fixture is worth a look, and must not hold back a critical check.
  return isMinor ? { ...pass(searched, hints), findings } : fromFindings(findings, pass(searched));
});
