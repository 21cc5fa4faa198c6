import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { urlsOf } from '../../facts/code/effects.ts';
import { argument, defaultsOf, field, option, partsOf } from '../../facts/code/flow/read.ts';
import type { Site, Value } from '../../facts/code/flow/value.ts';
import type { Expression } from '../../facts/code/ir.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import type { Repo } from '../../facts/repo/repo.ts';
import { isLoopback } from '../../facts/serving/address.ts';
import { branchesAround } from '../../facts/serving/branches.ts';
import { needsOf, plainestAtEachPlace } from '../../facts/serving/paths.ts';
import { uniqueBy } from '../../model/collections.ts';
import { count } from '../../model/text.ts';
import { type FindingDraft, fromFindings, pass } from '../outcome.ts';
import { codeRule } from '../rule.ts';

/** Each option, with the value that switches verification off. */
const OFF: Record<CodeFacts['language'], Record<string, boolean | string>> = {
  javascript: { rejectUnauthorized: false, strictSSL: false, NODE_TLS_REJECT_UNAUTHORIZED: '0' },
  python: {
    verify: false,
    verify_ssl: false,
    ssl_verify: false,
    verify_certs: false,
    verify_mode: 'ssl.CERT_NONE',
    cert_reqs: 'ssl.CERT_NONE',
  },
  go: { InsecureSkipVerify: true },
};
/** These have a `verify` that is not about TLS. */
const NOT_TLS = /^(jwt|jose|\?|<)/;
const OWN_VERIFICATION = ['VerifyPeerCertificate', 'VerifyConnection', 'checkServerIdentity'];

interface Switch {
  name: string;
  value: Value | undefined;
  site: Site;
}

/** Options objects, and those nested in them, such as `{ ssl: { rejectUnauthorized } }`. */
function optionObjects(values: Value[], site: Site, depth = 0): Value[] {
  const objects = values
    .flatMap((value) => defaultsOf(value, site.conditions))
    .filter((value) => value.kind === 'aggregate' && !value.type);
  return depth > 1 ? objects : [...objects, ...optionObjects(objects.flatMap(partsOf), site, depth + 1)];
}

function switchesIn(code: CodeFacts, repo: Repo): Switch[] {
  const isWritten = (name: string) => code.files.some((file) => repo.read(file)?.includes(name));
  const names = Object.keys(OFF[code.language]).filter(isWritten);
  if (names.length === 0) return [];
  const given = code.calls.flatMap((site) => {
    if (NOT_TLS.test(site.api) || option(site.args, ...OWN_VERIFICATION)) return [];
    if (code.language === 'python') return names.map((name) => ({ name, value: argument(site.args, -1, name), site }));
    if (!site.args.positional.some(({ value }) => value.kind === 'aggregate' || value.kind === 'choice')) return [];
    const objects = optionObjects(
      site.args.positional.map(({ value }) => value),
      site,
    );
    return objects.flatMap((object) =>
      names.map((name) => ({
        name,
        value: field(object, name),
        site: { ...site, at: ('at' in object && object.at) || site.at },
      })),
    );
  });
  const assigned = code.happenings.flatMap((site) =>
    names.flatMap((name) => (site.api?.endsWith(`.${name}`) ? [{ name, value: site.value, site }] : [])),
  );
  return [...given, ...assigned].filter(({ value }) => value);
}

function isOff(code: CodeFacts, { name, value, site }: Switch): boolean {
  const off = OFF[code.language][name];
  const usual = defaultsOf(value, site.conditions);
  const matches = (item: Value) =>
    item.kind === 'opaque'
      ? item.api === off
      : item.kind === 'const' && (item.value === off || (off === '0' && item.value === 0));
  return usual.length > 0 && usual.every(matches);
}

const NEAR_LINES = 20;
const SPELLED_OFF = /(verify\w{0,60}|ssl|unauthorized|cert_reqs)\W{1,6}(false|true|0|ssl\.CERT_NONE)\b/i;
const ABOUT_TLS = /tls|ssl|insecure|verif|cert|unauthori[sz]ed|self.?signed/i;
const namesIn = (test: Expression): string[] =>
  [...nodesOf(test, 'name'), ...nodesOf(test, 'member')].map(({ name }) => name);

/** A request whose default address is this machine crosses no network. */
const staysLocal = (code: CodeFacts, site: Site): boolean =>
  code.uses
    .filter(({ kind, call }) => kind === 'url' && call === site)
    .flatMap(urlsOf)
    .some((url) => isLoopback(/^\w+:\/\/([^/:]+)/.exec(url)?.[1] ?? ''));

export default codeRule((code, { repo }) => {
  const unverified = code.calls.filter(({ api }) => api === 'ssl._create_unverified_context');
  const off = [
    ...switchesIn(code, repo).filter((item) => isOff(code, item)),
    ...unverified.map((site) => ({ name: site.api, value: undefined, site })),
  ];
  const findings = plainestAtEachPlace(off, ({ site }) => site).flatMap(({ name, value, site }): FindingDraft[] => {
    if (needsOf(site).some((setting) => ABOUT_TLS.test(setting)) || site.entry.kind === 'unreached') return [];
    // Under a test of something that could not be worked out, such as a configuration file's field, it is a choice.
    const choices = branchesAround(code, site.at);
    const isAskedFor = choices.some(({ test }) => namesIn(test).some((word) => ABOUT_TLS.test(word)));
    if (isAskedFor) return [];
    // A constant that is passed in was chosen by a caller, under tests that are not seen from here.
    const nearby = repo.lines(site.at.file).slice(site.at.line - 1, site.at.line + NEAR_LINES);
    const isPassedIn = value?.kind === 'const' && !nearby.some((line) => SPELLED_OFF.test(line));
    const isCertain =
      !isPassedIn && choices.length === 0 && site.region?.kind !== 'catch' && needsOf(site).length === 0;
    return [
      {
        kind: 'tls-verification-off',
        severity: isCertain && !staysLocal(code, site) ? 'high' : 'medium',
        at: site.at,
        message: `Certificate verification is switched off (${name}) without the operator asking for it, so anyone on the network path can read and change this traffic.`,
        fix: 'Leave verification on, and let the operator name a private certificate authority instead.',
        refs: ['CWE-295'],
      },
    ];
  });
  // One client's option is often repeated in each of its calls.
  return fromFindings(
    uniqueBy(findings, ({ at, severity, message }) => [at?.file, severity, message].join()),
    pass(`None of ${count(code.calls.length, 'library call')} switches certificate verification off by default.`),
  );
});
