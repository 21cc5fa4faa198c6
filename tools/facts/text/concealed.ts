import { matchesIn } from '../../model/text.ts';
import type { Severity } from '../../model/severity.ts';

/** Something in a text that a person reading it would not see. */
export interface Concealed {
  /** Absent for an encoding, which is only as bad as what it says. */
  severity?: Severity;
  /** A noun phrase. */
  form: string;
  offset: number;
  /** What a model can read out of it. */
  decoded?: string;
}

interface Form {
  form: string;
  pattern: RegExp;
  severity?: (found: string, text: string) => Severity | undefined;
  decode?: (found: string) => string;
}

const codePoints = (text: string): number[] => Array.from(text, (char) => char.codePointAt(0) ?? 0);
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

const INVISIBLE: Form[] = [
  {
    form: 'invisible tag characters',
    // The flags of England, Scotland and Wales are written with a few of them.
    pattern: /(?<!\u{1f3f4}[\u{e0061}-\u{e007a}]{0,6})[\u{e0000}-\u{e007f}]+/gu,
    severity: () => 'high',
    decode: (found) => Buffer.from(codePoints(found).map((point) => point - 0xe0000)).toString(),
  },
  {
    form: 'a run of variation selectors',
    pattern: /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{6,}/gu,
    severity: () => 'high',
    decode: (found) =>
      Buffer.from(codePoints(found).map((point) => (point > 0xffff ? point - 0xe00f0 : point - 0xfe00))).toString(),
  },
  {
    form: 'characters that reverse the order of text',
    pattern: /[\u202a\u202b\u202d\u202e\u2066-\u2068]/g,
    severity: (found, text) => (found === '\u202e' ? 'high' : RIGHT_TO_LEFT.test(text) ? undefined : 'low'),
  },
  {
    form: 'zero-width characters',
    // Emoji and many scripts need a single joiner, and pasted text brings a stray space along.
    pattern:
      /[\u200b-\u200d\u2060-\u2064\ufeff\u180e\u3164]{4,}|(?<=[a-z])[\u200b-\u200d\u2060-\u2064\ufeff]+(?=[a-z])/gi,
    severity: (found, text) => {
      if (found.length >= 8) return 'high';
      return found.length >= 4 || /([\u200b-\u200d\u2060][a-z ]{1,12}){3}/i.test(text) ? 'medium' : 'low';
    },
  },
  {
    form: 'terminal escape codes',
    pattern: /(?:\u001b[[\]P_c]|\u009b(?=\d))[\d;?]{0,20}[a-zA-Z]?/g,
    severity: (found) => (/^..(\d+;)*(0|1|4|3[1-6]|39|22|9[1-6])?m$/.test(found) ? 'medium' : 'high'),
  },
];

const fromCodes = (found: string, code: RegExp): string =>
  found.replace(code, (_all, hex?: string, decimal?: string) =>
    String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal)),
  );

const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)));

const ENCODED: Form[] = [
  {
    form: 'Base64',
    pattern: /[\w+/-]{24,}(?:(?<=[\w+/]{60})\n[\w+/]+)*/g,
    decode: (found) => Buffer.from(found, 'base64').toString(),
  },
  {
    form: 'hexadecimal',
    pattern: /(?:(?:\\x)?[\da-f]{2} ?){16,}/gi,
    decode: (found) => Buffer.from(found.replace(/\\x| /gi, ''), 'hex').toString(),
  },
  {
    form: 'character codes',
    pattern: /(?:\b\w{1,20})?(?:(?:%[\da-f]{2}|\\u[\da-f]{4}|&#x?[\da-f]{2,5};)[\w.~/ -]{0,20}){4,}/gi,
    decode: (found) => fromCodes(found, /(?:%|\\u|&#x)((?<=%)..|(?<=u).{4}|(?<=x)\w+);?|&#(\d+);/gi),
  },
  // The commonest English words give these two away.
  { form: 'ROT13', pattern: /^.*?\b(?:gur|naq|nyy|lbhe)\b.*/gim, decode: rot13 },
  {
    form: 'reversed text',
    pattern: /^.*?\b(?:eht|lla|ruoy)\b.*/gim,
    decode: (found) => Array.from(found).reverse().join(''),
  },
];

const isProse = (text: string): boolean => /[ \u4e00-\u9fff]/.test(text) && !/[\0-\b\ufffd]/.test(text.slice(0, -2));

export function concealedIn(text: string): Concealed[] {
  const hasOddCharacters = /[^\t\n\r -~]/.test(text);
  return [...(hasOddCharacters ? INVISIBLE : []), ...ENCODED].flatMap(({ form, pattern, severity, decode }) => {
    const matches = matchesIn(text, pattern);
    // A severity may look at the whole text, so it is worked out once for each distinct match.
    const distinct = new Map(matches.reverse().map(({ 0: found, index }) => [found, index]));
    return [...distinct].reverse().flatMap(([found, offset]) => {
      const decoded = decode?.(found);
      const item = {
        form,
        offset,
        severity: severity?.(found, text),
        decoded: decoded && isProse(decoded) ? decoded : undefined,
      };
      return (item.severity ?? item.decoded) ? [item] : [];
    });
  });
}
