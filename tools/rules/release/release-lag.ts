import { changelogOf, findInDocs } from '../../facts/repo/docs.ts';
import { type Commit, gitLog, gitTags } from '../../facts/repo/git.ts';
import { extentOf } from '../../facts/repo/nearby.ts';
import { publicationOf } from '../../facts/repo/releasing.ts';
import { linesOf, shorten } from '../../facts/repo/search.ts';
import { manifestVersion } from '../../facts/repo/version.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { count } from '../../model/text.ts';
import { type Evidence, fail, notApplicable, notVerified } from '../outcome.ts';
import { ifAbsent, saying } from '../repository.ts';
import { serverRule } from '../rule.ts';

const USUAL_WAIT_DAYS = 7;
const DAY_MS = 86_400_000;
const USER_FACING = /^(fix|feat|perf|revert)(\([^)]*\))?!?:/;
const INTERVAL = /\breleases? (?:\w+ ){0,4}(weekly|monthly|every week|every month)\b/i;

/** The wait is measured up to the newest commit, so that the same checkout always gives the same result. */
function longestWait(server: ServerFacts): { commit: Commit; days: number; waiting: number } | undefined {
  if (extentOf(server) === 'package' || !gitTags(server.repo)?.length) return undefined;
  const log = gitLog(server.repo.root, 300, [server.folder || '.'], true) ?? [];
  const unreleased = log.filter(({ subject }) => USER_FACING.test(subject));
  const [newest, commit] = [log[0], unreleased.at(-1)];
  if (!newest || !commit) return undefined;
  return {
    commit,
    days: Math.floor((Date.parse(newest.date) - Date.parse(commit.date)) / DAY_MS),
    waiting: unreleased.length,
  };
}

function unreleasedEntries(server: ServerFacts): Evidence[] {
  const sections =
    changelogOf(server)?.sections.filter(({ path }) => path.some((title) => /unreleased/i.test(title))) ?? [];
  const entries = sections.flatMap(({ text }) => linesOf(text).filter((line) => /^[-*] /.test(line)));
  return sections[0] && entries.length > 0
    ? [saying(count(entries.length, 'unreleased entry', 'unreleased entries'), sections[0])]
    : [];
}

export default serverRule((server) => {
  const publication = publicationOf(server);
  if (!publication)
    return ifAbsent(
      server,
      'sign of publication',
      notApplicable('Nothing in CI or the docs shows that the server is published.'),
    );
  const [stated] = findInDocs(server, INTERVAL);
  const limit = /month/i.test(INTERVAL.exec(stated?.text ?? '')?.[1] ?? '') ? 31 : USUAL_WAIT_DAYS;
  const wait = longestWait(server);
  const late =
    wait && wait.days > limit
      ? [
          `${count(wait.waiting, 'user-facing commit')} since the last tag; ${wait.commit.hash.slice(0, 8)} (${shorten(wait.commit.subject)}) has waited ${wait.days} days.`,
        ]
      : [];
  if (late.length > 0 && (stated || server.profile?.strict)) return fail(stated ? [...late, stated] : late);
  const manifest = manifestVersion(server);
  const [procedure] = findInDocs(server, /^#+ .{0,20}\b(releas(e|ing)|publishing)\b/i);
  const evidence = [
    saying(`published: ${publication.text}`, publication),
    ...(manifest ? [`${manifest.file} is at version ${manifest.version}.`] : []),
    ...unreleasedEntries(server),
    procedure ?? 'No heading in the docs describes the release procedure.',
  ];
  return {
    ...notVerified("The registry's latest version is not looked up. Compare it with the latest tag.", evidence),
    hints: late,
  };
});
