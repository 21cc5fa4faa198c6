import type { SpecVersion } from './profile.ts';
import type { Severity } from './severity.ts';

/** It judges our own results, not the server, so it is enforced on every run and scored in none. */
export const REPORT_INVARIANT = 'OPS-004';

/** A requirement that a person reads, with the rules that decide it. */
export interface Check {
  id: string;
  title: string;
  category: string;
  severity: Severity;
  source_ref: string;
  /** Paths under tools/rules, without the extension. */
  rules: string[];
  /** Those of the rules that see only part of the subject, so that they can object and never approve. */
  vetoes?: string[];
  /** A finding this severe fails the check. Without it, that takes a high one. */
  fails_on?: Severity;
  /** It does not apply to a server on stdio. */
  network?: boolean;
  /** The pass criteria, as Markdown. */
  pass: string;
  remedy: string;
}

export interface CatalogueCheck extends Check {
  applies_when: string;
  spec_baseline: SpecVersion | 'both';
  adoption: 'enforced' | 'advisory';
  mode: 'automated' | 'config_check' | 'documentation_check' | 'code_review' | 'runtime_test';
  decide: 'static' | 'static+live' | 'live' | 'assisted' | 'review';
  evidence_required: number;
  effort: 'S' | 'M' | 'L' | 'XL';
  /** What a reviewer is asked. */
  question: string;
  /** The whole Markdown body. */
  body: string;
  /** Changes with the check's file and with its rules' files. */
  hash: string;
}

/** `sec-20` and `SEC020` both name SEC-020. */
export const checkKey = (id: string): string => id.toUpperCase().replace(/-?0{0,9}(?=\d{1,9}$)/, '-');
