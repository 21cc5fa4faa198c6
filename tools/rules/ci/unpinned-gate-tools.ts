import { posix } from 'node:path';
import { ciOf } from '../../facts/repo/ci.ts';
import { type Gate, gatesOf, type Linter, runsPreCommit } from '../../facts/repo/gates.ts';
import { type Invocation, optionValue } from '../../facts/repo/invocations.ts';
import { lockedVersions } from '../../facts/repo/lockfiles.ts';
import { readManifests } from '../../facts/repo/manifest.ts';
import { nearestFiles } from '../../facts/repo/nearby.ts';
import { releaseOf } from '../../facts/repo/ranges.ts';
import { escapeRegExp, type Quote } from '../../facts/repo/search.ts';
import { readYaml } from '../../facts/repo/yaml-file.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { uniqueBy } from '../../model/collections.ts';
import { asArray, asObject, asString } from '../../model/json.ts';
import { allOf, fail, notApplicable, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { ifAbsentFromCi, NOTHING, partialOn, saying, underStrict } from '../repository.ts';
import { serverRule } from '../rule.ts';

/** How a tool's version comes about. Without a `version`, it floats. */
interface Source {
  version?: string;
  how: string;
}

const EXACT = /^(?:==|@|=)?v?(\d+\.\d+\.\d+)$/;
const LOCKFILE_INSTALLER = /^(npm|pnpm|yarn|bun|uv|poetry|pdm|pipenv)$/;
const INSTALLS_BY_NAME =
  /\b(pip[3x]? install|uv tool (install|run)|uvx|(pnpm|yarn) dlx|npm (i|install) (-g|--global)|go (install|run))\b/;

function usesLockfile({ words }: Invocation): boolean {
  const [installer = '', ...rest] = words.filter((word) => !/^\w+=/.test(word));
  if (!LOCKFILE_INSTALLER.test(installer) || rest.some((word) => /^(pip|tool|-g|--upgrade)$/.test(word))) return false;
  return (
    installer === 'yarn' ||
    rest.some((word) => /^(ci|i|install|sync)$/.test(word) || (installer === 'uv' && word === 'run'))
  );
}

function namedInstall(commands: Invocation[], name: string): Source | undefined {
  const specifier = new RegExp(`^(?:\\S{0,200}/)?${escapeRegExp(name)}(?:\\[[^\\]]*\\])?([@=<>~].*)?$`);
  for (const command of commands.toReversed()) {
    const line = command.words.join(' ');
    const [named, range = ''] = command.words.map((word) => specifier.exec(word)).find(Boolean) ?? [];
    if (named && (range || INSTALLS_BY_NAME.test(line))) {
      return { version: range.includes('$') ? range : EXACT.exec(range)?.[1], how: `\`${command.text}\`` };
    }
    if (command.pipedTo && line.includes(name) && line.includes('install.sh')) {
      const last = commands[commands.indexOf(command) + 1]?.words.at(-1) ?? '';
      return { version: EXACT.exec(last)?.[1], how: 'its install script' };
    }
  }
  return undefined;
}

function declaredInstall(
  server: ServerFacts,
  gate: Gate,
  commands: Invocation[],
  { ecosystem }: Linter,
  name: string,
): Source | undefined {
  const { repo } = server;
  const there = { ...server, folder: gate.command?.folder || server.folder };
  const [locked] = lockedVersions(there, ecosystem, name);
  if (locked && commands.some(usesLockfile)) {
    return { version: locked.version, how: locked.at.file };
  }
  for (const { args, folder } of commands) {
    const file = posix.join(folder, optionValue(args, '-r') ?? '');
    const [listed, range = ''] = new RegExp(`^${name}(?![\\w-])([^\\s;#]*)`, 'm').exec(repo.read(file) ?? '') ?? [];
    if (listed) return { version: EXACT.exec(range)?.[1], how: `${listed} in ${file}` };
  }
  for (const { file, dependencies } of [...readManifests(repo, there.folder), ...server.manifests]) {
    const range = dependencies.find((dependency) => dependency.name === name)?.range;
    if (range !== undefined)
      return { version: EXACT.exec(range)?.[1], how: `the requirement ${name} ${range} in ${file}` };
  }
  return undefined;
}

function sourceOf(server: ServerFacts, gate: Gate, linter: Linter): Source | undefined {
  if (!gate.command) {
    const version = asString(gate.step.inputs.version);
    // Without a version, some actions read one from the project.
    if (version === undefined)
      return linter.ecosystem === 'go' ? { how: `${gate.text}, without a version` } : undefined;
    return {
      version: /^v?\d+\.\d|\$/.test(version) ? version : undefined,
      how: `${gate.text} with version ${version}`,
    };
  }
  const inJob = ciOf(server).steps.flatMap(({ job, commands }) => (job === gate.step.job ? commands : []));
  const commands = inJob.slice(0, inJob.indexOf(gate.command) + 1);
  const name = linter.package ?? linter.program;
  return namedInstall(commands, name) ?? declaredInstall(server, gate, commands, linter, name);
}

/** The pre-commit hooks that come from a repository, each with its revision as the text. */
function hooksOf(server: ServerFacts): (Quote & { repository: string })[] {
  return nearestFiles(server, /^\.pre-commit-config\.yaml$/)
    .flatMap((file) => readYaml(server.repo, file))
    .flatMap(({ data, at }) =>
      asArray(data.repos).flatMap((entry, index) => {
        const { repo, rev } = asObject(entry);
        return typeof rev === 'string'
          ? [{ repository: asString(repo) ?? '', text: rev, at: at('repos', index, 'rev') }]
          : [];
      }),
    );
}

function judgeGate(server: ServerFacts, gate: Gate, linter: Linter): Outcome {
  const { program } = linter;
  const source = sourceOf(server, gate, linter);
  if (!source) return notVerified(`How CI installs ${program} was not recognised.`, [gate]);
  if (!source.version)
    return fail(saying(`${program} can fail CI, and its version floats: it comes from ${source.how}`, gate));
  const pinned = releaseOf(source.version);
  const differing = hooksOf(server).filter(
    ({ repository, text }) =>
      posix.basename(repository).split('-').includes(program) &&
      EXACT.test(text) &&
      pinned &&
      releaseOf(text) !== pinned,
  );
  return allOf([
    pass(saying(`${program} is ${source.version}, from ${source.how}`, gate)),
    partialOn(
      differing.map((hook) =>
        saying(`the pre-commit hook has ${program} ${hook.text}, but CI has ${source.version}`, hook),
      ),
    ),
    gate.command?.pipedTo === 'grep'
      ? partial(saying(`the verdict rests on the wording of ${program}'s output`, gate))
      : NOTHING,
  ]);
}

function judgeHooks(server: ServerFacts): Outcome[] {
  return (ciOf(server).steps.some(runsPreCommit) ? hooksOf(server) : []).map((hook) =>
    /^(main|master|HEAD|stable)$/.test(hook.text)
      ? fail(saying(`CI runs the hooks of ${hook.repository} from the branch ${hook.text}`, hook))
      : pass(saying(`CI runs the hooks of ${hook.repository} at ${hook.text}`, hook)),
  );
}

export default serverRule((server) => {
  const gates = gatesOf(server).filter(({ step, command }) => !step.mayFail && !command?.maskedBy?.startsWith('||'));
  const outcomes = [
    ...uniqueBy(gates, ({ step, linter }) => `${step.job} ${linter?.program}`).flatMap((gate) =>
      gate.linter ? [judgeGate(server, gate, gate.linter)] : [],
    ),
    ...judgeHooks(server),
  ];
  if (outcomes.length === 0) {
    return ifAbsentFromCi(
      server,
      'linter in CI',
      notApplicable('CI runs no separately installed formatter, linter or type checker.'),
    );
  }
  return allOf([
    ...outcomes,
    underStrict(server, [], 'is each pin in the workflow, explained, and compared by a CI step?'),
  ]);
});
