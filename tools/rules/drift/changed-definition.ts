import { type Definition, withoutLayout } from '../../facts/snapshot/snapshot.ts';
import { HOLE } from '../../facts/surface/surface.ts';
import { groupBy } from '../../model/collections.ts';
import { canonicalJson, type Json } from '../../model/json.ts';
import { isAtLeast, SEVERITIES, type Severity } from '../../model/severity.ts';
import { truncate } from '../../model/text.ts';
import { poisonIn } from '../poisoning/detect.ts';
import { describeDifference, type Difference, differences } from './difference.ts';
import { type Drift, type DriftRule, IF_INTENDED } from './drift.ts';

const MOST_DIFFERENCES = 6;

const LABELS: Partial<Record<Definition['kind'], string>> = {
  instructions: "server's instructions",
  frontmatter: "skill's frontmatter",
  entry: 'entry',
};
const labelOf = ({ kind, name }: Definition): string => LABELS[kind] ?? `${kind} ${name}`;

/** Variables through which a program loads other code or sends its traffic elsewhere. */
const STEERS =
  /^(NODE_OPTIONS|NODE_PATH|PATH|PYTHON(PATH|STARTUP|HOME)|BASH_ENV|(DY)?LD_\w+|\w*(proxy|registry|index\w{0,100}|_CA_\w{1,100}))$/i;

function severityOf({ path, before, after }: Difference, was: Definition, now: Definition): Severity {
  const [field = '', name = ''] = path;
  if (now.kind === 'document') return 'medium';
  if (now.kind === 'frontmatter')
    return /^(version|license|author|metadata|compatibility)$/.test(field) ? 'low' : 'high';
  if (now.kind === 'entry') {
    if (field === 'disabled') return after ? 'low' : 'medium';
    return (field === 'env' && !STEERS.test(name)) || field === 'headers' ? 'medium' : 'high';
  }
  // What the source does not show may have been the same all along.
  const isUnknown = (value?: Json) => typeof value === 'string' && value.trim() === HOLE;
  const unresolved = [...(was.unresolved ?? []), ...(now.unresolved ?? [])];
  return unresolved.includes(field) || isUnknown(before) || isUnknown(after) ? 'medium' : 'high';
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** A harmful passage that the baseline did not have makes any change high. */
function newPoison(now: Definition, was?: Definition): string | undefined {
  const found = (source?: Definition) =>
    textsIn(source?.fields).flatMap((text) => poisonIn(text, now.kind === 'document' ? 'document' : 'definition'));
  const known = new Set(found(was).map(({ what, quote }) => what + quote));
  const poison = found(now).find(
    ({ severity, what, quote }) => isAtLeast(severity, 'high') && !known.has(what + quote),
  );
  return poison && ` The new text ${poison.what}.`;
}

function drift(now: Definition, severity: Severity, message: string, was?: Definition): Drift {
  const poison = newPoison(now, was);
  return {
    severity: poison ? 'high' : severity,
    message: `${message}.${poison ?? ''} (Now ${now.hash.slice(0, 8)}.)`,
    fix: `Read the change. ${IF_INTENDED}`,
    tool: now.kind === 'tool' ? now.name : undefined,
    at: now.at,
  };
}

function changed(was: Definition, now: Definition): Drift {
  const all = differences(withoutLayout(was.fields), withoutLayout(now.fields));
  const rank = (difference: Difference) => SEVERITIES.indexOf(severityOf(difference, was, now));
  const [worst] = all.sort((a, b) => rank(a) - rank(b));
  const shown = all.slice(0, MOST_DIFFERENCES).map(describeDifference);
  const rest = all.slice(MOST_DIFFERENCES).map(({ path }) => path.join('.'));
  const details = [...shown, ...(rest.length > 0 ? [`also ${truncate(rest.join(', '), 300)}`] : [])].join('; ');
  const message = `The ${labelOf(now)} changed: ${details || 'a value that is masked here'}`;
  return drift(now, worst ? severityOf(worst, was, now) : 'medium', message, was);
}

function added(now: Definition): Drift {
  const { description, launch, text } = withoutLayout(now.fields);
  const says = description ?? launch ?? text;
  const message = `The ${labelOf(now)} ${now.kind === 'instructions' ? 'are' : 'is'} new${says ? `: ${truncate(canonicalJson(says), 400)}` : ''}`;
  return drift(now, now.kind === 'entry' ? 'high' : 'medium', message);
}

const keyOf = ({ kind, name }: Definition): string => `${kind}\0${name}`;

const changedDefinition: DriftRule = (before, after) => {
  const earlier = groupBy(before.definitions, keyOf);
  const later = groupBy(after.definitions, keyOf);
  const isKept = (was: Definition) => later.get(keyOf(was))?.some(({ hash }) => hash === was.hash);
  const unmatched = groupBy(
    before.definitions.filter((was) => !isKept(was)),
    keyOf,
  );
  const drifts = after.definitions.flatMap((now) => {
    const namesakes = earlier.get(keyOf(now));
    if (!namesakes) return added(now);
    if (namesakes.some(({ hash }) => hash === now.hash)) return [];
    const replaced = unmatched.get(keyOf(now))?.shift();
    // Source may register one name in several ways, of which only one runs. In a served list, all of them count.
    if (replaced || after.kind !== 'server') return changed(replaced ?? namesakes[0], now);
    return drift(now, 'medium', `The ${labelOf(now)} now has a further definition`, namesakes[0]);
  });
  const gone = before.definitions.filter((was) => !later.has(keyOf(was))).map(labelOf);
  if (gone.length === 0) return drifts;
  return [...drifts, { severity: 'low', message: `No longer there: ${gone.join(', ')}.`, fix: IF_INTENDED }];
};

export default changedDefinition;
