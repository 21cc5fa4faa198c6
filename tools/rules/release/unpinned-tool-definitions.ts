import { posix } from 'node:path';
import { ciOf } from '../../facts/repo/ci.ts';
import { changelogOf } from '../../facts/repo/docs.ts';
import { toolsMissingFrom } from '../../facts/repo/documented-tools.ts';
import { forgeNotesOf } from '../../facts/repo/releasing.ts';
import { findLines } from '../../facts/repo/search.ts';
import { testFiles } from '../../facts/repo/tests.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { HOLE, type Tool } from '../../facts/surface/surface.ts';
import { count, listSome, words } from '../../model/text.ts';
import { testsInCi } from '../ci/tests-in-ci.ts';
import { allOf, fail, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { ifAbsent, ifAbsentFromCi, ifAbsentHere, noTools, NOTHING, partialOn, underStrict } from '../repository.ts';
import { serverRule, unlessUnread } from '../rule.ts';

const SNAPSHOT =
  /\.(snap|ambr|golden)$|(snap|golden|baseline|tool|digest|hash).{0,500}\.(json|ya?ml|lock|sha256|txt)$/i;
const DIGEST = /\b[\da-f]{64}\b/;

/** Quoting, escaping and line wrapping differ between snapshot formats. */
const lettersOf = (text: string) => text.replace(/\\(u[\da-f]{4}|.)/gi, '').replace(/[^a-z\d]/gi, '');

const isCurrent = ({ description = '' }: Tool, letters: string) =>
  description.split(HOLE).every((part) => letters.includes(lettersOf(part)));

function enforcement(server: ServerFacts, file: string): Outcome {
  const isMentionedIn = (files: string[]) =>
    files.some((other) => server.repo.read(other)?.includes(posix.basename(file)));
  const { files, steps } = ciOf(server);
  if (isMentionedIn(files) || steps.some(({ script }) => script.includes('baseline diff')))
    return pass(`CI refers to ${file}.`);
  if (/\.(snap|ambr|golden)$/.test(file) || isMentionedIn(testFiles(server))) return testsInCi(server, partial);
  return ifAbsentFromCi(server, `use of ${file}`, partial(`Neither CI nor a test refers to ${file}.`));
}

export default serverRule((server) => {
  const { tools } = server.surface;
  if (tools.length === 0) return noTools(server);
  const textOf = (file: string) => server.repo.read(file) ?? '';
  const snapshots = server.files.filter(
    (file) =>
      SNAPSHOT.test(file) &&
      !/(^|\/)audits\//.test(file) &&
      toolsMissingFrom(textOf(file), server).length < tools.length &&
      (/schema/i.test(textOf(file)) || DIGEST.test(textOf(file))),
  );
  const [first] = snapshots;
  if (!first) {
    const inline = findLines(server.repo, testFiles(server), DIGEST).slice(0, 3);
    if (inline.length > 0)
      return notVerified('There is no snapshot file. Is this a digest of the tool definitions?', inline);
    return ifAbsentHere(
      server,
      'snapshot of the tools',
      fail(`No committed snapshot or digest covers the ${count(tools.length, 'tool definition')}.`),
    );
  }
  const text = snapshots.map(textOf).join('\n');
  const letters = lettersOf(text);
  const missing = toolsMissingFrom(text, server);
  const stale = /description/.test(text)
    ? tools.filter((tool) => !missing.includes(tool.name) && !isCurrent(tool, letters))
    : [];
  const generic = tools.filter(({ name }) => words(name).length === 1).map(({ name }) => name);
  const notes = changelogOf(server)?.file ?? forgeNotesOf(server)?.at.file;
  return allOf([
    missing.length > 0
      ? fail(`The snapshot lacks ${listSome(missing)}.`)
      : unlessUnread(
          server,
          pass({
            text: `with ${count(snapshots.length, 'file')} in all, pins ${count(tools.length, 'tool')}`,
            at: { file: first, line: 1 },
          }),
        ),
    partialOn(
      stale.map((tool) => ({ text: `the description of ${tool.name} differs from the snapshot`, at: tool.at })),
    ),
    enforcement(server, first),
    notes
      ? pass(`Changes are announced through ${notes}.`)
      : ifAbsent(server, 'changelog', partial('No changelog announces changed definitions.')),
    generic.length > 0 ? partial(`One-word tool names collide easily: ${listSome(generic)}.`) : NOTHING,
    underStrict(
      server,
      tools
        .filter(({ name }) => !name.includes('__'))
        .map(({ name, at }) => ({ text: `${name} is not of the form <server>__<tool>`, at })),
    ),
  ]);
});
