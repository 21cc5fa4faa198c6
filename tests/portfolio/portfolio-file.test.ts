import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { entriesFrom, readPortfolio, selectEntries } from '../../tools/portfolio/portfolio-file.ts';
import { writeTree } from '../support/tree.ts';

const read = (...servers: object[]) => entriesFrom(JSON.parse(JSON.stringify({ servers })), 'p.yaml', '/base');
const repo = 'https://example.invalid/a.git';

test('the example loads', () => {
  expect(readPortfolio('portfolio.example.yaml')).toMatchObject([
    { name: 'weather', path: '.', profile: {} },
    { name: 'notes', path: 'packages/notes', profile: { data_class: 'PII' }, ignore: ['examples', '**/fixtures', '.'] },
    { name: 'calendar' },
  ]);
});

test('names become safe folder names, and paths are tidied', () => {
  expect(
    read({ name: '@acme/notes', repo: '..\\notes', path: '.\\src\\' }, { name: '../_runs', repo, prio: 1 }),
  ).toMatchObject([
    { slug: 'acme-notes', repo: resolve('/notes'), path: 'src' },
    { slug: 'runs', repo },
  ]);
});

test.each([
  [[], 'lists no server'],
  [[{ name: 'a' }], 'p.yaml (a): repo is missing'],
  [[{ repo }], 'p.yaml (entry 1): name is missing'],
  [[{ name: 'a', repo, path: 'x/../..' }], 'path must lie inside'],
  [[{ name: 'a', repo, Path: 'x' }], 'write "Path" as "path"'],
  [
    [
      { name: 'a', repo },
      { name: 'A', repo },
    ],
    'a and A need distinct names',
  ],
])('refuses %j', (servers, message) => {
  expect(() => read(...servers)).toThrow(message);
});

test('every entry is validated, not only the first', () => {
  const wrong = (name: string) => ({ name, repo, profile: { transport: 'pigeon' } });
  expect(() => read({ name: 'a', repo }, wrong('b'), wrong('c'))).toThrow(/\(b\)[^]*pigeon[^]*\(c\)/);
});

test('an unknown name is an error and not an empty run', () => {
  expect(() => selectEntries(read({ name: 'a', repo }), ['b'])).toThrow('has no entry named b. It has a.');
  expect(() => selectEntries(read({ name: 'a', repo }), ['mine.yaml'])).toThrow('with --portfolio');
});

test('a missing portfolio is answered with one that loads', async () => {
  const message = await Promise.resolve('missing.yaml').then(readPortfolio).then(String, String);
  const [, example = ''] = message.split('like this:\n');
  expect(readPortfolio(join(writeTree({ 'p.yaml': example }), 'p.yaml'))).toMatchObject([{ name: 'notes' }]);
});
