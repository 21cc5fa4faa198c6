import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitHead, gitIsDirty, gitLog, gitTags, gitTopLevel, gitTrackedFiles } from '../../../tools/facts/repo/git.ts';
import { type Tree, writeTree } from '../../support/tree.ts';

const plainGit = (root: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.invalid', ...args], {
    cwd: root,
    encoding: 'utf8',
    stdio: 'pipe',
  });

function checkout(files: Tree) {
  const root = writeTree(files);
  plainGit(root, 'init', '--initial-branch=trunk');
  plainGit(root, 'add', '.');
  plainGit(root, 'commit', '-m', 'Start the notes');
  return root;
}

test('reads the head, branch, top level, files, tags and log', () => {
  const root = checkout({ 'a.txt': 'a', 'src/ü b.txt': 'b' });
  plainGit(root, 'tag', 'v1.0.0');
  const hash = plainGit(root, 'rev-parse', 'HEAD').trim();
  expect([gitHead(root), gitTopLevel(join(root, 'src'))]).toEqual([{ hash, branch: 'trunk' }, root]);
  expect(gitTrackedFiles({ root: join(root, 'src') })).toEqual(new Set(['ü b.txt']));
  expect(gitTags({ root })).toEqual(['v1.0.0']);
  expect(gitLog(root)).toMatchObject([{ hash, subject: 'Start the notes' }]);
  expect(gitLog(root, 5, [], true)).toEqual([]);
  plainGit(root, 'checkout', '--detach');
  expect(gitHead(root)).toEqual({ hash });
});

test('knows nothing outside a checkout', () => {
  const root = writeTree({ 'a.txt': 'a' });
  expect([gitHead(root), gitIsDirty(root), gitTrackedFiles({ root }), gitLog(root)]).toEqual(Array(4).fill(undefined));
});

test('leaves an excluded path out of dirtiness', () => {
  const root = checkout({ 'a.txt': 'a' });
  expect(gitIsDirty(root)).toBe(false);
  mkdirSync(join(root, 'audits/run'), { recursive: true });
  writeFileSync(join(root, 'audits/run/report.md'), '');
  expect(gitIsDirty(root)).toBe(true);
  expect(gitIsDirty(root, join(root, 'audits/run'), writeTree())).toBe(false);
  writeFileSync(join(root, 'a.txt'), 'b');
  expect(gitIsDirty(root, 'audits')).toBe(true);
});

test('a path never becomes an option', () => {
  const markers = writeTree();
  expect(gitLog(checkout({ 'a.txt': 'a' }), 5, [`--output=${markers}/log`])).toEqual([]);
  expect(readdirSync(markers)).toEqual([]);
});

test.each(['mark', 'a=b'])('runs no program that the config names (filter %s)', (filter) => {
  const markers = writeTree().replaceAll('\\', '/');
  const root = checkout({ 'a.txt': 'a', '.gitattributes': `*.txt filter=${filter} diff=mark\n` });
  const mark = (name: string) => `"touch '${markers}/${name}'; cat"`;
  appendFileSync(
    join(root, '.git/config'),
    `[core]\nfsmonitor = "touch '${markers}/fsmonitor'; false"\npager = ${mark('pager')}
[filter "${filter}"]\nclean = ${mark('clean')}\nrequired = true\n[diff "mark"]\ntextconv = ${mark('textconv')}\n`,
  );
  mkdirSync(join(root, '.git/hooks'), { recursive: true });
  writeFileSync(join(root, '.git/hooks/post-index-change'), `#!/bin/sh\ntouch '${markers}/hook'\n`, { mode: 0o755 });
  // With another date, git has to read the file again, through its filter.
  utimesSync(join(root, 'a.txt'), 1, 1);

  for (const read of [gitHead, gitTopLevel, gitLog]) expect(read(root)).toBeDefined();
  for (const read of [gitTrackedFiles, gitTags]) expect(read({ root })).toBeDefined();
  expect(gitIsDirty(root)).toBe(filter === 'mark' ? false : undefined);
  expect(readdirSync(markers)).toEqual([]);

  plainGit(root, 'status');
  expect(readdirSync(markers)).toEqual(expect.arrayContaining(['clean', 'fsmonitor', 'hook']));
});
