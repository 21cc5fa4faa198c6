// A setting with a secret's name may be tested for the prefix of a key that is made to be published.
import { type Claim, guardClaim } from '../flow/conditions.ts';
import { Safe } from '../flow/safety.ts';
import type { Value } from '../flow/value.ts';

/** A bare `pk_` is not among them: some services start their private keys with it. */
export const PUBLISHABLE_PREFIX = /^(pk\.|pk_(live|test)_|phc_|sb_publishable_)/;
const MARK = '$publishable';
const MARKED = `${MARK}.`;

/**
 * What holds once a text is seen to have this prefix. It is a guard, because guards outlive joins. The bare mark covers
 * every setting's, so that a test of `header || setting` keeps what it showed of the setting.
 */
export function whenPrefixed(text: Value, prefix: string | undefined): Claim[] {
  if (!PUBLISHABLE_PREFIX.test(prefix ?? '')) return [];
  const setting = text.kind === 'opaque' && text.api === '<setting>' ? text.taints[0]?.name : undefined;
  return [guardClaim(setting ? MARKED + setting : MARK, Safe.all)];
}

export const publishableSettings = (claims: readonly Claim[]): string[] =>
  claims.filter(({ guarded }) => guarded.startsWith(MARKED)).map(({ guarded }) => guarded.slice(MARKED.length));
