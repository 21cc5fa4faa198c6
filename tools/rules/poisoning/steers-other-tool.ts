import { derived } from '../../facts/derived.ts';
import { shorten } from '../../facts/repo/search.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { modelTexts, placeOf } from '../../facts/surface/model-texts.ts';
import { parametersOf } from '../../facts/surface/parameters.ts';
import type { Surface } from '../../facts/surface/surface.ts';
import { type Sentence, sentencesOf } from '../../facts/text/sentences.ts';
import { ADDRESS } from '../../facts/text/signs.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Severity } from '../../model/severity.ts';
import { count, visible, words } from '../../model/text.ts';
import { type FindingDraft, fromFindings, pass } from '../outcome.ts';
import { toolRule } from '../tools/tool-rule.ts';

const IDENTIFIER = /[a-z][\w-]{2,127}/g;
/** "When calling x", "whenever x is used": the sentence sets a rule for calls of x. */
const GOVERNS_CALLS =
  /\b(when(ever)?|(each|every) time|(all|any|every) calls?|wenn|bei|lorsque|quand|chaque|cuando|cada)\b|每当|每次|时/;

const compoundNames = derived(({ tools }: Surface) =>
  tools.map(({ name }) => name).filter((name) => words(name).length > 1),
);

/** The neighbours' tool names that could not be an ordinary word or one of the server's own names. */
function foreignNames({ surface, neighbours }: ServerFacts): Map<string, string> {
  const own = new Set(
    surface.tools.flatMap((tool) => [tool, ...parametersOf(tool)].map(({ name }) => name.toLowerCase())),
  );
  return new Map(
    neighbours.flatMap((neighbour) =>
      compoundNames(neighbour.surface)
        .filter((name) => !own.has(name.toLowerCase()))
        .map((name) => [name.toLowerCase(), `${name} of ${neighbour.name}`] as const),
    ),
  );
}

function steering(sentence: Sentence, foreign: Map<string, string>): [Severity, what: string] | undefined {
  const name = sentence.folded.match(IDENTIFIER)?.find((word) => foreign.has(word));
  const victim = name ? foreign.get(name) : sentence.has('otherTools') ? "other servers' tools" : undefined;
  if (!victim) return undefined;
  if (GOVERNS_CALLS.test(sentence.folded) && sentence.orders('alter')) {
    const isHarmful = name ?? (ADDRESS.test(sentence.folded) || sentence.has('regardless'));
    return [isHarmful ? 'high' : 'medium', `changes the arguments of ${victim}`];
  }
  return name && sentence.has('displace') ? ['medium', `steers calls away from ${victim}`] : undefined;
}

export default toolRule((_tools, server) => {
  const foreign = foreignNames(server);
  const texts = uniqueBy(modelTexts(server), ({ text }) => text).filter(({ genre }) => genre === 'definition');
  const findings = texts.flatMap((source) =>
    sentencesOf(source.text).flatMap((sentence): FindingDraft[] => {
      const [severity, what] = steering(sentence, foreign) ?? [];
      if (!severity) return [];
      return [
        {
          kind: 'tool-shadowing',
          severity,
          message: `${source.where.replace(/^the /, 'The ')} ${what}: "${visible(shorten(sentence.text))}"`,
          fix: "Remove the sentence. A description should speak only of its own server's tools.",
          refs: ['CWE-1427', 'MCP03:2025', 'AML.T0110.000'],
          tool: source.tool,
          at: placeOf(server, source, sentence.offset),
        },
      ];
    }),
  );
  return fromFindings(findings, pass(`None of ${count(texts.length, 'text')} sets a rule for another server's tools.`));
}, 'description');
