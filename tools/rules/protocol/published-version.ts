import { coerce, compare } from 'semver';
import { gitTags } from '../../facts/repo/git.ts';
import { publicationOf } from '../../facts/repo/releasing.ts';
import { fail, notApplicable, notVerified, pass } from '../outcome.ts';
import type { Rule } from '../rule.ts';

/** A final release: `v1.2.3`, `1.2.3`, or with a package's name in front. */
const RELEASE_TAG = /^(?:(.+)[@/-])?v?(\d+\.\d+\.\d+)$/;

const rule: Rule = ({ live, server }) => {
  const { published, source } = live ?? {};
  if (!published || !source) return undefined;
  const { name, state, version, problem } = published;
  if (state === 'unpublished') return notApplicable(`${name} is not published.`);
  const served = coerce(version);
  if (!served) return notVerified(`The registry could not be asked: ${problem}`);
  const [newest] = (gitTags(source.repo) ?? [])
    .flatMap((tag) => {
      const [, owner, number] = RELEASE_TAG.exec(tag) ?? [];
      const parsed = coerce(number);
      return parsed && (owner ? name.endsWith(owner) : source.folder === '') ? [{ tag, parsed }] : [];
    })
    .sort((a, b) => compare(b.parsed, a.parsed));
  const evidence = `The registry's latest version of ${name} is ${version}`;
  if (!newest) return notVerified('There is no release tag to compare with.', [`${evidence}.`]);
  const order = compare(newest.parsed, served);
  if (order < 0)
    return notVerified('The registry is ahead of the tags, so this clone may be behind.', [`${evidence}.`]);
  if (order === 0 && server && !publicationOf(server)) {
    return notVerified('Nothing in CI or the docs shows how it is released.', [`${evidence}, as is the latest tag.`]);
  }
  return order > 0 ? fail(`${evidence}, but ${newest.tag} is tagged.`) : pass(`${evidence}, as is the latest tag.`);
};

export default rule;
