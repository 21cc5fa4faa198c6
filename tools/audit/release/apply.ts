import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gitProcess } from '../../facts/repo/git.ts';
import { decode } from '../../facts/read-text.ts';
import { InputError } from '../../model/input-error.ts';
import { isSymlink, replaceFile } from '../files.ts';
import type { Proposal } from './propose.ts';

/** Puts the entry after the Unreleased block, and before the earlier releases. */
export function withEntry(changelog: string, entry: string): string {
  const text = changelog.replaceAll('\r\n', '\n').trimEnd() || '# Changelog';
  const next = /^## (?!\[?unreleased)|^\[[^\]\n]{1,200}\]: /im.exec(text)?.index ?? text.length;
  const joined = `${[text.slice(0, next), entry, text.slice(next)]
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n\n')}\n`;
  return changelog.includes('\r\n') ? joined.replaceAll('\n', '\r\n') : joined;
}

/** The user's own git, with their identity, signing and hooks: this is their release, not a reading of the target. */
function git(folder: string, args: string[]): void {
  const { status, stderr, error } = spawnSync('git', ['-C', folder, ...args], { ...gitProcess(''), encoding: 'utf8' });
  if (status !== 0) throw new InputError(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
}

/** Commits the changelog and makes an annotated tag. It never pushes, and edits no manifest. */
export function applyRelease({ folder, changelog_path, changelog_entry, next_version }: Proposal): void {
  const path = resolve(changelog_path);
  if (isSymlink(path)) throw new InputError(`${path} is a symbolic link. Name the real file with --changelog.`);
  const before = existsSync(path) ? readFileSync(path) : undefined;
  const title = `Release v${next_version}`;
  replaceFile(path, withEntry(before ? decode(before) : '', changelog_entry));
  try {
    git(folder, ['add', '--intent-to-add', '--', path]);
    git(folder, ['commit', '--only', '-m', title, '--', path]);
  } catch (error) {
    if (before) writeFileSync(path, before);
    else {
      rmSync(path);
      git(folder, ['reset', '--quiet', '--', path]);
    }
    throw error;
  }
  git(folder, ['tag', '-a', `v${next_version}`, '--cleanup=whitespace', '-m', title, '-m', changelog_entry]);
}

/** A draft publishes nothing and creates no tag on the remote. */
export function draftGitHubRelease({ folder, next_version, changelog_entry }: Proposal): void {
  const tag = `v${next_version}`;
  const args = ['release', 'create', tag, '--draft', '--title', tag, '--notes-file', '-'];
  const { status, stderr, error } = spawnSync('gh', args, { cwd: folder, input: changelog_entry, encoding: 'utf8' });
  if (status !== 0)
    throw new InputError(`${tag} is tagged, but gh could not draft the release: ${error?.message ?? stderr.trim()}`);
}
