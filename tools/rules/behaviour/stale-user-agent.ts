import { namedValues, requestsOf } from '../../facts/behaviour/requests.ts';
import { onePerLine, termsIn } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { allArguments, defaultsOf, madeFrom, spellings, stringOf } from '../../facts/code/flow/read.ts';
import { argumentTaints } from '../../facts/code/flow/taint.ts';
import type { LibraryCall, Value } from '../../facts/code/flow/value.ts';
import { nodesOf } from '../../facts/code/walk.ts';
import { findLines } from '../../facts/repo/search.ts';
import { manifestVersion } from '../../facts/repo/version.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { HOLE } from '../../facts/surface/surface.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Location } from '../../model/location.ts';
import { count, truncate } from '../../model/text.ts';
import { allOf, fail, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { partialOn, underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';
import { NO_REQUESTS } from './tool-code-rule.ts';

const HEADER = /^user[-_]?agent(_extra)?$/i;
const METADATA = /^(importlib[._]metadata|pkg_resources|runtime\/debug\.ReadBuildInfo|fs\b.*readFile|.*package\.json)/;
const RELEASE_TOOLING =
  /x-release-please-version|\bbump-?(my-)?version\b|\[tool\.(commitizen|semantic_release|hatch\.version|setuptools\.dynamic)|-X[ =]['"]?\S{0,200}[vV]ersion=/;

function agentsGiven(call: LibraryCall): Value[] {
  const [first, second] = allArguments(call.args);
  if (second && HEADER.test(stringOf(first) ?? '')) return [second];
  if (first && /^(With|Set|Option)UserAgent$/.test(call.name)) return [first];
  if (/^(zod|pydantic|JSON|json|Object|console|logging)\b|mcp/i.test(call.api)) return [];
  return namedValues(call).flatMap(([key, value]) => (HEADER.test(key) ? [value] : []));
}

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

function namesProduct(server: ServerFacts, product: string): boolean {
  const names = [server.name, ...server.manifests.map(({ name }) => name ?? '')].map(plain).filter(Boolean);
  const core = plain(product).replace(/mcp|server/g, '');
  return (
    core.length > 2 &&
    names.some((name) => name.replace(/mcp|server/g, '').includes(core) || plain(product).includes(name))
  );
}

/** The engine reads an imported package.json, so such a version looks like any other constant. */
function comesFromManifest({ modules }: CodeFacts, version: string): boolean {
  const sources = [...modules.values()].filter(({ file }) => !file.endsWith('.json')).flatMap(({ body }) => body);
  const isWrittenOut =
    nodesOf(sources, 'literal').some(({ value }) => String(value).includes(`/${version}`)) ||
    nodesOf(sources, 'declare').some(({ value }) => value?.kind === 'literal' && value.value === version);
  const specifiers = [...[...modules.values()].flatMap(({ imports }) => imports), ...nodesOf(sources, 'import')].map(
    ({ specifier }) => specifier,
  );
  return !isWrittenOut && [...specifiers, termsIn(sources)].some((text) => text.includes('package.json'));
}

function judge(
  code: CodeFacts,
  server: ServerFacts,
  { text, value, at }: { text: string; value: Value; at: Location },
): Outcome {
  const says = (verdict: string) => ({ text: `the User-Agent "${truncate(text, 80)}" ${verdict}`, at });
  if (/^Mozilla\/\d/.test(text) && !text.includes('compatible;'))
    return (server.profile?.strict ? fail : partial)(says('poses as a browser'));
  const tokens = [...text.matchAll(/([\w@.-]{1,80})\/v?([\w.+…-]{1,40})/g)];
  const [, product = text.split(/[\s/]/)[0] ?? '', version = ''] =
    tokens.find(([, name = '']) => namesProduct(server, name)) ?? tokens[0] ?? [];
  const isOwn = namesProduct(server, product);
  const declared = manifestVersion(server)?.version;
  const isRead = version.includes(HOLE)
    ? madeFrom(value, METADATA).length > 0
    : version === declared && comesFromManifest(code, version);
  if (isOwn && isRead) return pass(says("takes its version from the package's metadata"));
  if (isOwn && !version) return pass(says('names this product and claims no version'));
  const buildFiles = server.files.filter((file) =>
    /(^|\/)(pyproject\.toml|setup\.cfg|\.bumpversion\.\w+|Makefile|Dockerfile|\.goreleaser\.ya?ml|_*version_*\.\w+)$/.test(
      file,
    ),
  );
  const [tooling] = findLines(server.repo, [...buildFiles, at.file], RELEASE_TOOLING);
  if (isOwn && tooling && !version.includes(HOLE) && (declared === undefined || version === declared))
    return pass([says('has a version that the build or release tooling sets'), tooling]);
  if (!/^\d+(\.\d+)*$/.test(version))
    return notVerified('The product or the version in a User-Agent could not be worked out.', [says('is sent')]);
  if (declared === undefined || declared === version || declared.startsWith(`${version}.`))
    return isOwn
      ? partial(says('has its version written out, so a release can leave it behind'))
      : notVerified('A User-Agent has an unfamiliar product name.', [says('is sent')]);
  return isOwn
    ? fail(says(`is written out, and the package is at ${declared}`))
    : partial(says(`has neither this package's name nor its version, ${declared}`));
}

export default codeRule((code, server) => {
  const assigned = code.happenings.filter(
    ({ kind, api = '' }) => kind === 'set' && HEADER.test(api.split('.').at(-1) ?? ''),
  );
  const given = code.calls.flatMap((call) => agentsGiven(call).map((value) => ({ value, at: call.at })));
  const agents = [...assigned, ...given]
    .filter(({ value }) => argumentTaints(value).length === 0)
    .flatMap(({ value, at }) => {
      const texts = spellings(value, defaultsOf).filter(Boolean);
      // A literal beside a value that is read is the fallback for a source checkout.
      const text = texts.find((item) => item.includes(HOLE)) ?? texts[0];
      return text ? [{ text, value, at }] : [];
    });
  const distinct = uniqueBy(agents, ({ text }) => text);
  if (distinct.length === 0) {
    const requests = onePerLine(requestsOf(code).map(({ call }) => call));
    if (requests.length === 0) return notVerified(NO_REQUESTS);
    const mentions = findLines(server.repo, code.files, /["'`]User-Agent["'`]/);
    if (mentions.length > 0)
      return notVerified('The code names the header, but its value was not traced.', mentions.slice(0, 5));
    return pass(
      `${count(requests.length, 'request site')} followed; neither a request nor a client sets a User-Agent.`,
    );
  }
  const resolved = distinct.filter(({ text }) => !text.startsWith(HOLE));
  const variants = uniqueBy(resolved, ({ text }) => text.split(' ')[0]);
  return allOf([
    ...distinct.map((agent) => judge(code, server, agent)),
    partialOn(variants.slice(1).map(({ at }) => ({ text: 'this User-Agent differs from that of another client', at }))),
    underStrict(server, [], 'confirm the header on the package as installed from its registry.'),
  ]);
});
