import type { CodeFacts } from '../../facts/code/code-facts.ts';
import { resolveJavaScript } from '../../facts/code/js/resolve.ts';
import { resolvePython } from '../../facts/code/python/resolve.ts';
import { OWN_VERSION } from '../../facts/contract/versions.ts';
import { dottedName, type Import, importsOf, nameOf, written } from '../../facts/contract/written.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { groupBy } from '../../model/collections.ts';
import { allOf, fail, notApplicable, partial, pass } from '../outcome.ts';
import { underStrict } from '../repository.ts';
import { codeRule } from '../rule.ts';

type Edge = Import & { to: string };

function edgesOf(code: CodeFacts, { repo }: ServerFacts): Edge[] {
  return importsOf(code).flatMap((item) => {
    const { at, specifier } = item;
    const module = (code.language === 'python' ? resolvePython : resolveJavaScript)(repo, at.file, specifier);
    // `from package import name` may name a submodule.
    const isPackage = code.language === 'python' && item.imported && /(\/|__init__\.py)$/.test(module ?? '');
    const to = (isPackage ? resolvePython(repo, at.file, dottedName(item)) : undefined) ?? module;
    return to && to !== at.file ? [{ ...item, to }] : [];
  });
}

/** The shortest chain of load-time imports from one file to another. */
function chain(loads: Map<string, Edge[]>, from: string, to: string): Edge[] | undefined {
  const reached = new Map<string, Edge[]>([[from, []]]);
  for (const [file, steps] of reached)
    for (const edge of loads.get(file) ?? []) if (!reached.has(edge.to)) reached.set(edge.to, [...steps, edge]);
  return reached.get(to);
}

export default codeRule((code, server) => {
  if (code.language === 'go') return notApplicable("Go's compiler forbids import cycles.");
  const importsVersion = importsOf(code).some(({ imported = '' }) => OWN_VERSION.test(imported));
  const edges = importsVersion ? edgesOf(code, server) : [];
  const readers = edges.filter(({ imported = '' }) => OWN_VERSION.test(imported));
  if (readers.length === 0) return notApplicable('No module imports a version from another.');
  const loads = groupBy(
    edges.filter(({ eager }) => eager),
    ({ at }) => at.file,
  );
  const outcomes = readers.map(({ at, to, imported, eager }) => {
    const steps = eager ? chain(loads, to, at.file) : undefined;
    if (!steps?.[0]) return pass({ text: `${imported} comes from ${to}, with no cycle at load time.`, at });
    const [first] = steps;
    const cycle = [to, ...steps.map((step) => step.to), to].join(' -> ');
    const isSetFirst = written(code, 'declare').some(
      ({ node, at: place }) => place.file === to && nameOf(node.target) === imported && place.line < first.at.line,
    );
    const text = `Importing ${imported} closes a cycle: ${cycle}.`;
    return code.language === 'python' &&
      !isSetFirst &&
      to.endsWith('__init__.py') &&
      !readers.some((other) => other.at.file === to && other.at.line < first.at.line)
      ? fail({ text: `${text} The version is not set yet at that point.`, at })
      : partial({ text: `${text} Whether it works depends on the order of loading.`, at });
  });
  const shared = readers.filter(({ to }) => !/version[^/]{0,255}$|__about__\.py$|\.json$/i.test(to));
  return allOf([
    ...outcomes,
    underStrict(
      server,
      shared.map(({ to, at }) => ({ text: `The version has no module of its own: it is in ${to}.`, at })),
    ),
  ]);
});
