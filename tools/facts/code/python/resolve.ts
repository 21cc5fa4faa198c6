import { posix } from 'node:path';
import { groupBy, unique } from '../../../model/collections.ts';
import { derived } from '../../derived.ts';
import type { Repo } from '../../repo/repo.ts';

/** Every folder with Python below it, and the folders that projects are installed from. */
const layout = derived((repo: Repo) => {
  const folders = new Set<string>();
  for (const file of repo.files.filter((path) => path.endsWith('.py'))) {
    for (let folder = posix.dirname(file); folder !== '.' && !folders.has(folder); folder = posix.dirname(folder))
      folders.add(folder);
  }
  const projects = repo.files
    .filter((file) => posix.basename(file) === 'pyproject.toml')
    .map((file) => posix.dirname(file));
  // A project is only searched for the names that it, or its src folder, has at the top.
  const isBelow = (project: string) => (path: string) => project === '.' || path.startsWith(`${project}/`);
  const tops = projects.flatMap((project) =>
    unique(
      repo.files.filter(isBelow(project)).flatMap((file) =>
        file
          .slice(project === '.' ? 0 : project.length + 1)
          .replace(/\.py$/, '')
          .split('/', 2),
      ),
    ).map((name) => ({ name, project })),
  );
  return { folders, projects: groupBy(tops, ({ name }) => name) };
});

/** A module's file, or a package's folder with a slash at its end when it has no `__init__.py`. */
function moduleAt(repo: Repo, path: string): string | undefined {
  const candidates = [path === '.' ? '__init__.py' : `${path}/__init__.py`, `${path}.py`];
  const file = candidates.find((candidate) => repo.has(candidate));
  return file ?? (layout(repo).folders.has(path) ? `${path}/` : candidates.find((other) => repo.whyUnlisted(other)));
}

/** A module in a folder that the importer names while it changes `sys.path`. */
function onAddedPath(repo: Repo, importer: string, path: string): string | undefined {
  const text = repo.read(importer) ?? '';
  if (!/\bsys\.path\.(insert|append)\(/.test(text)) return undefined;
  const names = new Set(text.match(/(?<=["'/])[\w.-]+(?=\/?["'])/g));
  return [...layout(repo).folders]
    .filter((folder) => names.has(posix.basename(folder)))
    .map((folder) => moduleAt(repo, posix.join(folder, path)))
    .find((file) => file?.endsWith('.py') && file !== importer);
}

/** Libraries whose names projects also give to their own folders. */
const LIBRARY = /^(mcp|fastmcp|os|json|logging|typing|types|http|time|re|asyncio)(\.|$)/;

/** The module that an import means, when it is one of the target's. */
export function resolvePython(repo: Repo, importer: string, specifier: string): string | undefined {
  const [, dots = '', dotted = ''] = /^(\.*)(.*)$/s.exec(specifier) ?? [];
  const path = dotted.replaceAll('.', '/');
  const home = importer.endsWith('/') ? importer.slice(0, -1) || '.' : posix.dirname(importer);
  if (dots) return moduleAt(repo, posix.join(home, '../'.repeat(dots.length - 1), path).replace(/\/$/, ''));
  if (LIBRARY.test(dotted)) return undefined;
  const above = [home];
  while (above.at(-1) !== '.') above.push(posix.dirname(above.at(-1) ?? '.'));
  const roots = [
    ...above.filter((folder) => folder === '.' || !repo.has(`${folder}/__init__.py`)),
    ...(dotted.includes('_')
      ? (layout(repo).projects.get(dotted.split('.')[0] ?? '') ?? []).map(({ project }) => project)
      : []),
  ];
  for (const root of roots
    .map((folder) => (folder === '.' ? '' : `${folder}/`))
    .flatMap((top) => [top, `${top}src/`])) {
    const found = moduleAt(repo, root + path);
    if (found && found !== importer) return found;
  }
  const added = onAddedPath(repo, importer, path);
  if (added) return added;
  // The target itself may be the package, or a script may sit in one beside what it imports.
  const [first, ...rest] = path.split('/');
  if (first === posix.basename(repo.root) && repo.has('__init__.py')) return moduleAt(repo, rest.join('/') || '.');
  return repo.has(posix.join(home, `${path}.py`)) &&
    /__name__\s*==/.test(repo.read(importer) ?? '') &&
    !importer.endsWith(`${path}.py`)
    ? posix.join(home, `${path}.py`)
    : undefined;
}
