import { requestsOf } from '../../facts/behaviour/requests.ts';
import { calleeName, termsIn } from '../../facts/behaviour/sites.ts';
import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { hostOf, urlsOf } from '../../facts/code/effects.ts';
import type { Expression } from '../../facts/code/ir.ts';
import { type Node, walk } from '../../facts/code/walk.ts';
import { HOLE } from '../../facts/surface/surface.ts';
import { groupBy, unique, uniqueBy } from '../../model/collections.ts';
import { formatLocation, type Location } from '../../model/location.ts';
import { count, listSome } from '../../model/text.ts';
import { allOf, type Evidence, notApplicable, notVerified, pass } from '../outcome.ts';
import { failOn, partialOn, underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';
import { NO_REQUESTS, unlessObjections } from './tool-code-rule.ts';

interface Template {
  text: string;
  /** The variable that it starts with. */
  base: string;
  at: Location;
}

function piecesOf(node: Expression): Expression[] {
  if (node.kind === 'concat') return node.parts.flatMap(piecesOf);
  if (node.kind === 'binary' && node.operator === '+') return [node.left, node.right].flatMap(piecesOf);
  return node.kind === 'literal' && node.value === '' ? [] : [node];
}

const NAMES_A_LINK = /website|homepage|^docs?(_?url)?$|documentation|^(href|src|referr?er|origin)$/i;

const SERVES = /^(Handle|HandleFunc|use|route|custom_route|Route|[mM]ount|startsWith|startswith|HasPrefix)$/;

const withoutQuery = (url: string): string =>
  (url.split(/[?#]/)[0] ?? '').replace(/%[sdv]/g, HOLE).replace(/…+/g, HOLE);

/** Every text in the source that starts like a URL or a path, with HOLE for its variables. */
function templatesIn(code: CodeFacts): Template[] {
  const found: Template[] = [];
  const links = new Set<Node>();
  for (const { file, body } of code.modules.values()) {
    let line = 1;
    const visit = (node: Node): boolean => {
      if ('line' in node && node.line) line = node.line;
      if (node.kind === 'object')
        for (const { key, value } of node.entries) if (NAMES_A_LINK.test(termsIn(key))) links.add(value);
      // A path that is served or compared is not one that is requested.
      if (node.kind === 'call' && (SERVES.test(calleeName(node)) || node.args[1]?.value.kind === 'function'))
        links.add(node.args[0]?.value ?? node);
      if (links.has(node) || (node.kind === 'binary' && node.operator === '==')) return false;
      if (node.kind !== 'literal' && node.kind !== 'concat' && !(node.kind === 'binary' && node.operator === '+'))
        return true;
      const pieces = piecesOf(node);
      const text = withoutQuery(
        pieces.map((piece) => (piece.kind === 'literal' ? String(piece.value) : HOLE)).join(''),
      );
      const [first] = pieces;
      const isUrl = /^(https?:\/\/|…?\/)[^\sa-z]*[a-z]\S*$/i.test(text.slice(0, 300));
      if (isUrl)
        found.push({
          text,
          base: first?.kind === 'name' || first?.kind === 'member' ? first.name : '',
          at: { file, line },
        });
      return !isUrl;
    };
    if (!file.endsWith('.json')) walk(body, visit);
  }
  return uniqueBy(found, ({ text, at }) => text + formatLocation(at));
}

const repeats = (groups: Template[][], what: (first: Template) => string): Evidence[] =>
  groups.flatMap(([first, ...others]) =>
    first && others.length > 0
      ? [
          {
            text: `${what(first)} here and at ${listSome(
              others.map(({ at }) => formatLocation(at)),
              3,
            )}`,
            at: first.at,
          },
        ]
      : [],
  );

export default codeRule((code, server) => {
  const requests = requestsOf(code);
  if (requests.length === 0) return notVerified(NO_REQUESTS);
  if (!requests.some(({ use }) => use)) return notApplicable("A service's client library builds all the URLs.");
  const sent = uniqueBy(
    requests.flatMap(({ use }) =>
      use ? urlsOf(use).map((url) => ({ url: withoutQuery(url), method: use.detail })) : [],
    ),
    ({ url, method }) => `${method} ${url}`,
  );
  const templates = templatesIn(code);
  // A link in a message may start like a request, so only the longest match counts as its source.
  const sources = new Set(
    sent.map(
      ({ url }) =>
        templates
          .map(({ text }) => text)
          .filter((text) => text.startsWith('http') && url.startsWith(text))
          .sort((a, b) => b.length - a.length)[0],
    ),
  );
  const origins = templates.filter(({ text }) => sources.has(text));
  const methodsFor = ({ text }: Template) =>
    unique(sent.filter(({ url }) => url.endsWith(text.replace(/^…/, ''))).map(({ method }) => method));
  const paths = templates.filter((template) => !template.text.startsWith('http') && methodsFor(template).length > 0);
  if (origins.length + paths.length === 0)
    return sent.every(({ url }) => url === HOLE) && code.flows.some(({ use }) => use.kind === 'url')
      ? notApplicable('The caller supplies every URL.')
      : notVerified('No request could be traced to the text that its URL is built from.');
  const sameText = [...groupBy(origins, ({ text }) => text).values()];
  const sameHost = [
    ...groupBy(
      sameText.map(([first]) => first),
      ({ text }) => hostOf(text),
    ).values(),
  ];
  const samePath = [...groupBy(paths, ({ base, text }) => base + text).values()].filter(
    (group) => group.length > methodsFor(group[0]).length,
  );
  return unlessObjections(
    allOf([
      failOn(
        repeats(
          sameText.filter((group) => group.length > methodsFor(group[0]).length),
          ({ text }) => `${text} is written out`,
        ),
      ),
      partialOn(repeats(sameHost, ({ text }) => `the base URL of ${hostOf(text)} is written out`)),
      partialOn(repeats(samePath, ({ text }) => `the path ${text} is put together`)),
      underStrict(server, [], 'does each URL builder have a doc comment?'),
    ]),
    pass([
      `${count(sameHost.length, 'base URL')} and ${count(paths.length, 'path')} of requests are each written in one place.`,
      ...[...origins, ...paths].slice(0, 3),
    ]),
  );
});
