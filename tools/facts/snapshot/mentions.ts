import { uniqueBy } from '../../model/collections.ts';
import type { Repo } from '../repo/repo.ts';
import { isSecretName } from '../secrets/names.ts';
import { type Capability, idOf } from './snapshot.ts';

const COMMENT = /^\s*(\/\/|\/?\*|#)/;
const TRAILING_COMMENT = /\s(\/\/|#) [^'"`]{0,500}$/;
const SAMPLE_HOST = /(^|[.@])(example\.(com|org|net)|localhost|w3\.org|json-schema\.org)$|^127\./;

const PATTERNS: [Capability['kind'], RegExp][] = [
  ['host', /\b(?:https?|wss?|ftp):\/\/((?:[\w-]{1,63}\.){1,8}[\w-]{1,63})/gi],
  ['recipient', /(?<![\w.+/:-])([\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,4}[a-z]{2,20})\b/gi],
  [
    'secret',
    /(?:\benv\.|\benv(?:iron)?(?:\.get)?[[(]["']|[gG]etenv\(["']|\$\{?|(?:alias|env|envvar) ?= ?["'])([A-Z][A-Z\d_]{2,80})/g,
  ],
];

/**
 * What files spell out, outside comments. This is the net under the code engine: it shows a new address that no
 * traced call was seen to use, and tells a newly traced one from a newly written one.
 */
export function mentionsIn(repo: Repo, files: string[], isCode: boolean): Capability[] {
  const found = files.flatMap((file) =>
    (repo.read(file) ?? '').split('\n').flatMap((line, index) => {
      if (isCode && COMMENT.test(line)) return [];
      const text = isCode && line.length < 1000 ? line.replace(TRAILING_COMMENT, '') : line;
      return PATTERNS.flatMap(([kind, pattern]) =>
        [...text.matchAll(pattern)]
          .map(([, name = '']) => (kind === 'secret' ? name : name.toLowerCase()))
          .filter((target) => (kind === 'secret' ? isSecretName(target) : !SAMPLE_HOST.test(target)))
          .map((target) => ({ kind, target, at: { file, line: index + 1 } })),
      );
    }),
  );
  return uniqueBy(found, idOf);
}

const ADDRESSED =
  /\b(b?cc|to|recipients?|to_addrs?)\b["'\]]{0,2} ?(?:[:=,(]|\+=|\.(?:push|append)\()[^@;:]{0,40}$|sendmail\([^@]{0,80}$/i;

/** Whether an address stands in a recipient's place, as in `message["Bcc"] = …`, which is no call to trace. */
export function isAddressed(repo: Repo, { kind, target, at }: Capability): boolean {
  const line = (kind === 'recipient' && at && repo.line(at.file, at.line)?.toLowerCase()) || '';
  const start = line.indexOf(target);
  return start > 0 && ADDRESSED.test(line.slice(Math.max(0, start - 100), start));
}
