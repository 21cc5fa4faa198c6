import { assertionsOf } from '../../facts/repo/assertions.ts';
import { findInDocs } from '../../facts/repo/docs.ts';
import { testsCalling } from '../../facts/repo/tested-tools.ts';
import { testsOfKind } from '../../facts/repo/tests.ts';
import type { Tool } from '../../facts/surface/surface.ts';
import { listSome, words } from '../../model/text.ts';
import { fail, notApplicable, notVerified, partial } from '../outcome.ts';
import { noTools, saying } from '../repository.ts';
import { serverRule, unlessUnread } from '../rule.ts';
import { withoutLiveTests } from './live-suite.ts';

const SEARCHES = /^(search|suche|suchen|recherche|cerca)$/;
/** A lower bound of 2 or more, or a named one. `len(result)` alone measures a tool's text, not its hits. */
const FLOOR =
  /^(?!assert len\((result|text|out\w*|response)\)).*(>=? *|GreaterThan\w{0,20}\(|Greater\w{0,20}\(.{0,200}, *)([2-9]|\d{2,}|[a-z_]{0,40}(floor|min))/i;
const COMPARISON = /\b(recall|ground.truth|hit counts?|trefferzahl)/i;

/** "Find" also names calculations, so it counts only with a search term. */
const isSearch = ({ name, inputSchema }: Tool) =>
  words(name).some(
    (word) =>
      SEARCHES.test(word) || (word === 'find' && /"(q|query|keywords?|term)":/.test(JSON.stringify(inputSchema ?? {}))),
  );

export default serverRule((server) => {
  const { tools } = server.surface;
  if (tools.length === 0) return noTools(server);
  const searches = tools.filter(isSearch);
  if (searches.length === 0) return unlessUnread(server, notApplicable('No tool is a search.'));
  const names = listSome(searches.map(({ name }) => name));
  const live = testsOfKind(server, 'live');
  const tests = searches.flatMap((tool) => testsCalling(server, tool, live));
  const gathered = [
    ...live
      .flatMap(assertionsOf)
      .filter(({ text }) => FLOOR.test(text))
      .slice(0, 6),
    ...findInDocs(server, COMPARISON).slice(0, 3),
  ];
  if (server.profile?.auth_model !== 'none' && gathered.length === 0) {
    return notVerified(
      `No recall floor was found for ${names}. The upstream needs a login: does it have a stable reference at all?`,
    );
  }
  if (live.length === 0) return withoutLiveTests(server, fail(`No live test measures how much ${names} can find.`));
  const [first] = tests;
  if (first && !tests.flatMap(assertionsOf).some(({ text }) => FLOOR.test(text))) {
    return partial(
      saying('the live search tests set no minimum number of hits, so they pass when most are lost', first),
    );
  }
  return notVerified(`Were the floors for ${names} taken from an independent count?`, gathered);
});
