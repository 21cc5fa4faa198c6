import { matchesIn } from '../../model/text.ts';
import { FORMATS } from './formats.ts';
import { isSecretName } from './names.ts';
import { isPlaceholder, isTemplate, looksLikePassword, looksRandom } from './values.ts';

export interface Secret {
  /** What it is, to follow "a" or "an": `GitHub token`, `value of API_KEY`. */
  label: string;
  /** Where the passage begins that shows it to be a secret. Its line is safe to quote once it is masked. */
  from: number;
  /** The characters to hide. */
  start: number;
  end: number;
  /**
   * `certain`: its format says what it is. `likely`: a random value under a secret's name. `possible`: a chosen
   * password, or a kind of key that is often public. `sample`: masked, but not worth a finding.
   */
  confidence: 'certain' | 'likely' | 'possible' | 'sample';
}

/** An escaped line break, as in JSON, also ends the word before. */
const PREFIXED = new RegExp(
  String.raw`(?:\b|(?<=\\n|_|/bot))(?:${FORMATS.map(({ prefix, body }) => `(${prefix})${body}`).join('|')})`,
  'y',
);
/** Finding the prefixes alone is several times faster. */
const ANY_PREFIX = new RegExp(FORMATS.map(({ prefix }) => prefix).join('|'), 'g');

const claimsOf = (token: string): string => Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();

function* prefixed(text: string): Generator<Secret> {
  for (let next = 0; ;) {
    ANY_PREFIX.lastIndex = next;
    const start = ANY_PREFIX.exec(text)?.index;
    if (start === undefined) return;
    PREFIXED.lastIndex = start;
    const match = PREFIXED.exec(text);
    next = start + (match?.[0].length ?? 1);
    if (!match) continue;
    const index = match.findIndex((group, at) => at > 0 && group !== undefined);
    const { label = '', oftenPublic } = FORMATS[index - 1] ?? {};
    const body = match[0].slice(match[index]?.length);
    // `sk-learn-pipeline-for-text` is a name.
    if (/^[a-z]+([-_][a-z]+)+$/.test(body)) continue;
    const isSample =
      isPlaceholder(body) ||
      (body.length > 16 && /[-_]/.test(body) && !looksRandom(body)) ||
      (match[index] === 'eyJ' && /"anon"|John Doe|1234567890|example|test/i.test(claimsOf(body)));
    const end = match.index + match[0].length;
    const confidence = isSample ? 'sample' : oftenPublic ? 'possible' : 'certain';
    yield { label, from: match.index, start: end - body.length, end, confidence };
  }
}

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)((?:[\w\s+/=\\"'`,:.]|-(?!--)){0,20000})/g;

function* privateKeys(text: string): Generator<Secret> {
  for (const { 0: whole, 1: header = '', 2: body = '', index } of matchesIn(text, PRIVATE_KEY)) {
    const line = /[A-Za-z0-9+/]{40,}/.exec(body)?.[0];
    if (!line) continue;
    const confidence = /\.{3}/.test(body.slice(0, 200)) || isPlaceholder(line) ? 'sample' : 'certain';
    yield { label: 'private key', from: index, start: index + header.length, end: index + whole.length, confidence };
  }
}

const URL_WITH_PASSWORD = /:\/\/([^\s:/@"'`]{0,100}):([^\s/"'`]{1,200})@([\w.-]{1,200})/g;
const STOCK_PASSWORD = /pass|pwd|^pw$|secret|token|key|^(admin|root|guest|user|postgres|mysql|redis|x-oauth-basic)$/i;
const NOT_A_REAL_HOST = /^[^.]*$|^127\.|^0\.0\.0\.0$|example|\.(test|invalid|local|localhost)$|^host\./;

function* urlPasswords(text: string): Generator<Secret> {
  for (const { 1: user = '', 2: password = '', 3: host = '', index } of matchesIn(text, URL_WITH_PASSWORD)) {
    if (isTemplate(password)) continue;
    const isStrong = looksRandom(password) || looksLikePassword(password);
    const isStock = password.length < 6 || password === user || STOCK_PASSWORD.test(password);
    const isSample = isPlaceholder(password) || (!isStrong && (isStock || NOT_A_REAL_HOST.test(host)));
    const start = index + user.length + 4;
    const confidence = isSample ? 'sample' : isStrong ? 'likely' : 'possible';
    yield { label: 'password in a URL', from: index, start, end: start + password.length, confidence };
  }
}

const NAME_END = /(?:key|token|secret|pass|pwd|credential|authorization|_pat)\w{0,20}/gi;
const QUOTE = String.raw`\\?["'\`]`;
/** From the end of a name to its value: an assignment, a fallback, a second argument, a flag, or a `value:` line. */
const BINDING = new RegExp(
  String.raw`(?:${QUOTE})?[\])]?(?:(?::? ?(?:str|string|SecretStr))? {0,40}(?::=|=>|={1,3}|:-?|\|\||\?\?|or )|(?<loose>,| )|\s{1,40}value:)` +
    String.raw`\s{0,40}(?:(?:SecretStr|Field)\((?:default=)?)?(?<quote>${QUOTE})?(?:(?:Bearer|Basic|[Tt]oken) )?(?<value>[^\s"'\`\\]{6,4096})`,
  'y',
);
const LONG_VALUE = 1000;
/** Now and then a generated key reads like words. It is masked all the same. */
const MIXED = /^(?=.*\d)(?=.*[A-Z]{2})(?=.*[a-z])[A-Za-z\d]{24,}$/;
const NOT_A_LITERAL = /^(https?:|arn:|op:|\.{0,2}\/\w+\/|~\/|sha\d+[-:]|\$2[aby]\$|\$argon)|^[A-Z]+(_[A-Z\d]+)+$/;
const PUBLISHABLE = /^(pk[_.-]|phc_|pub|sb_publishable_|0x[\da-fA-F]{40}$)/;
const SHIPS_IN_CLIENTS = /segment|posthog|amplitude|mixpanel|algolia|firebase|telemetry|analytics|^VITE_|^REACT_APP_/i;

function* boundValues(text: string): Generator<Secret> {
  let skipTo = 0;
  for (const { 0: tail, index } of matchesIn(text, NAME_END)) {
    if (index < skipTo) continue;
    BINDING.lastIndex = index + tail.length;
    const { loose, quote, value: raw } = BINDING.exec(text)?.groups ?? {};
    if (!raw) continue;
    const start = BINDING.lastIndex - raw.length;
    let from = index;
    while (index - from < 60 && /[\w-]/.test(text[from - 1] ?? '')) from--;
    const name = text.slice(from, index) + tail;
    const before = text.slice(Math.max(0, from - 5), from);
    // A comma or a space binds only after a flag, in `ENV NAME value`, and in `getenv("NAME", "value")`.
    if (loose && !name.startsWith('--') && !/(ENV |\(["'])$/.test(before)) continue;
    const isInQuery = /[?&]$/.test(before);
    const value = quote ? raw : (/^[^&,;)\]}]*/.exec(raw)?.[0] ?? '');
    // Reading a long value again from each name inside it would take quadratic time.
    if (value.length > LONG_VALUE) skipTo = start + value.length;
    // Unquoted, these are expressions.
    if (!quote && /[([]|^[a-z_$]+\.[a-z_]/i.test(value)) continue;
    if (isTemplate(value) || NOT_A_LITERAL.test(value) || PUBLISHABLE.test(value)) continue;
    const isRandom = /^[\w+/=.~:%!@#$*-]+$/.test(value) && looksRandom(value) && Boolean(quote ?? /\d/.test(value));
    const isSecret = isRandom || (/pass|pwd/i.test(tail) && looksLikePassword(value));
    if (!isSecret && !MIXED.test(value)) continue;
    const isNamed = isSecretName(name) || (isInQuery && name === 'key');
    if (!isNamed && !/^[A-Z\d_]+_KEY$/.test(name)) continue;
    const isDoubtful = !isRandom || !isNamed || SHIPS_IN_CLIENTS.test(name);
    const confidence = !isSecret || isPlaceholder(value) ? 'sample' : isDoubtful ? 'possible' : 'likely';
    yield { label: `value of ${name}`, from, start, end: start + value.length, confidence };
  }
}

const BEARER = /Bearer (?<=\bBearer )([\w.~+/=-]{20,})/g;

function* bearerTokens(text: string): Generator<Secret> {
  for (const { 0: whole, 1: value = '', index } of matchesIn(text, BEARER)) {
    if (!looksRandom(value)) continue;
    const end = index + whole.length;
    const confidence = isPlaceholder(value) ? 'sample' : 'likely';
    yield { label: 'bearer token', from: index, start: end - value.length, end, confidence };
  }
}

/** What every finder needs. Most short texts lack it. */
const TELLING = new RegExp(`PRIVATE KEY|://|Bearer |${NAME_END.source}|${ANY_PREFIX.source}`, 'i');
const SHORT = 1000;

/** Everything that has a secret's shape, samples included, in order. The most specific finder comes first. */
export function secretShapes(text: string): Secret[] {
  if (text.length < SHORT && !TELLING.test(text)) return [];
  return [privateKeys, prefixed, urlPasswords, boundValues, bearerTokens]
    .flatMap((finder) => [...finder(text)])
    .sort((a, b) => a.end - b.end);
}

/** The secrets in a text, without placeholders, documented samples, hashes and publishable keys. */
export const findSecrets = (text: string): Secret[] =>
  secretShapes(text).filter(
    (secret, index, all) => secret.confidence !== 'sample' && secret.start >= (all[index - 1]?.end ?? 0),
  );
