import { posix } from 'node:path';
import { asObject, asString } from '../../model/json.ts';
import type { Location } from '../../model/location.ts';
import { readManifests } from './manifest.ts';
import { derived } from '../derived.ts';
import type { Repo } from './repo.ts';
import { escapeRegExp, locate, shorten } from './search.ts';
import { type ShellCommand, splitScript } from './shell.ts';

/** A program that a script runs, once package scripts, make targets and shell scripts are followed. */
export interface Invocation {
  /** Without its folder or version. */
  program: string;
  args: string[];
  /** The whole command, launchers and variables included. */
  words: string[];
  /** The same, fit to be shown. */
  text: string;
  /** The here-document that it is fed. */
  input?: string;
  /** What swallows its failure. */
  maskedBy?: string;
  /** The program that its output is piped into. */
  pipedTo?: string;
  /** It starts commands that could not be read. */
  opaque: boolean;
  /** The folder that it runs in: `''`, or a path that ends in a slash. */
  folder: string;
  at: Location;
}

export interface Script {
  text: string;
  /** Its first line. */
  at: Location;
  folder: string;
  pipefail?: boolean;
}

const MOST_SCRIPTS = 60;
const LONGEST_SCRIPT = 30_000;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const LAUNCHER =
  /^((uv|poetry|pdm|pipenv|pipx|coverage) run|uv tool run|(npm|pnpm|yarn) (exec|dlx)|go (run|tool)|(python[\d.]*|py) -m|g?timeout \S+|npx|uvx|bunx|cross-env|env|sudo|time|exec|xvfb-run|c8|nyc|dotenv) /;
const OPTION_WITH_VALUE =
  /^(--(with|python|extra|group|from|package|directory|project|prefix|filter|dir|cwd)|-[pCFe])$/;
const TASK_RUNNER =
  /^(tox|nox|just|task|mage|mise|turbo|nx|lerna|hatch|poe|invoke|bazel|run-[sp]|npm-run-all|concurrently)$/;

function withoutOptions(words: string[]): string[] {
  const start = words.findIndex(
    (word, index) => !/^(-|\w+=)/.test(word) && !OPTION_WITH_VALUE.test(words[index - 1] ?? ''),
  );
  return start === -1 ? [] : words.slice(start);
}

function withoutLaunchers(words: string[]): string[] {
  let rest = withoutOptions(words);
  for (let depth = 0; depth < 5; depth++) {
    const launcher = LAUNCHER.exec(`${rest.slice(0, 3).join(' ')} `)?.[1];
    if (!launcher) break;
    rest = withoutOptions(rest.slice(launcher.split(' ').length));
  }
  return rest;
}

export const joinFolder = (folder: string, path: string): string =>
  `${posix.join(folder, path, '.')}/`.replace(/^\.\/$/, '');

/** The value of `--name value` or `--name=value`; the last one counts. */
export function optionValue(args: string[], ...names: string[]): string | undefined {
  const index = args.findLastIndex((arg) => names.includes(arg.split('=')[0] ?? ''));
  return index === -1 ? undefined : (args[index]?.split(/=(.*)/s)[1] ?? args[index + 1]);
}

/** What a command stands for: scripts, or undefined when it is a program in its own right. */
type Expansion = Script[] | 'unreadable' | undefined;

function packageScript(repo: Repo, { program, args, folder: from }: Invocation): Expansion {
  const folder = joinFolder(from, optionValue(args, '--prefix', '--dir', '--cwd', '-C') ?? '');
  const [first = '', ...others] = withoutOptions(args);
  const isRun = /^run(-script)?$/.test(first);
  const [name = '', ...rest] = isRun ? withoutOptions(others) : [first, ...others];
  if (!isRun && (program === 'bun' || (program === 'npm' && name !== 'test'))) return undefined;
  if (args.some((arg) => /^(-[rwF]|--(recursive|workspaces?|filter)(=.*)?|workspaces?)$/.test(arg))) {
    return /^(i|install|add|publish)$/.test(name) ? undefined : 'unreadable';
  }
  const manifest = readManifests(repo, folder).find(({ ecosystem }) => ecosystem === 'npm');
  const scripts = asObject(manifest?.data.scripts);
  if (!manifest || !asString(scripts[name])) return isRun || name === 'test' ? 'unreadable' : undefined;
  const passed = rest.filter((arg) => arg !== '--').join(' ');
  return [`pre${name}`, name].flatMap((key) => {
    const body = asString(scripts[key]);
    const text = key === name ? `${body} ${passed}` : body;
    return text ? [{ text, folder, at: locate(repo, manifest.file, `"${key}":`) }] : [];
  });
}

function makeTargets(repo: Repo, { args, folder: from }: Invocation): Expansion {
  const folder = joinFolder(from, optionValue(args, '-C') ?? '');
  const file = `${folder}Makefile`;
  const makefile = repo.read(file) ?? '';
  if (makefile.length > LONGEST_SCRIPT) return 'unreadable';
  const valueOf = (name: string) => new RegExp(`^${name}[ \\t]*[:?]?=[ \\t]*(.{0,300})`, 'm').exec(makefile)?.[1];
  const named = withoutOptions(args).filter((arg) => !/^-|=/.test(arg));
  const targets = named.length > 0 ? named : [/^([\w-]+):(?!=)/m.exec(makefile)?.[1] ?? ''];
  const scripts = targets.slice(0, MOST_SCRIPTS).flatMap((target) => {
    const rule = new RegExp(`^${escapeRegExp(target)}:(?!=)([^#\\n]*).*((?:\\n(?:\\t.*|#.*)?)*)`, 'm');
    const [found, needs = '', recipe = ''] = rule.exec(makefile) ?? [];
    if (!found) return [];
    const text = `${needs.trim() && `make ${needs}`}${recipe}`
      .replace(/\$[({](\w+)[)}]/g, (whole, name: string) => (name === 'MAKE' ? 'make' : (valueOf(name) ?? whole)))
      .replace(/^\t@?-(?!-)(.*[^\\\n])$/gm, '$1 || true')
      .replace(/^\t@/gm, '');
    return [{ text, folder, at: locate(repo, file, rule) }];
  });
  return scripts.length > 0 ? scripts : 'unreadable';
}

function expansionOf(repo: Repo, invocation: Invocation, path: string): Expansion {
  const { program, args, folder } = invocation;
  if (PACKAGE_MANAGER.test(program)) return packageScript(repo, invocation);
  if (program === 'make') return makeTargets(repo, invocation);
  if (TASK_RUNNER.test(program)) return /^(build|publish|version)$/.test(args[0] ?? '') ? undefined : 'unreadable';
  if (program.startsWith('docker') && args.some((arg) => /^(run|exec|up)$/.test(arg))) return 'unreadable';
  const named = /^(ba|z)?sh$/.test(program) ? withoutOptions(args)[0] : path.includes('/') ? path : undefined;
  if (!named) return undefined;
  const file = posix.join(folder, named);
  const text = repo.read(file);
  if (text === undefined) return named.endsWith('.sh') ? 'unreadable' : undefined;
  return file.endsWith('.sh') || /^#!.*sh\b/.test(text) ? [{ text, folder, at: { file, line: 1 } }] : undefined;
}

function maskOf(commands: ShellCommand[], index: number, pipefail: boolean): string | undefined {
  const [command, next] = [commands[index], commands[index + 1]?.words.join(' ') ?? ''];
  if (command?.keyword === 'if') return undefined;
  if (command?.joiner === '||' && /^(true|:|exit 0)$/.test(next)) return `|| ${next}`;
  return command?.joiner === '|' && !pipefail ? 'a pipe without pipefail' : undefined;
}

/** The servers of a monorepo share its workflows. */
const followed = derived((_repo: Repo) => new Map<string, Invocation[]>());

/** Every command that a script comes to, in order. A command that starts a further script precedes its contents. */
export function invocationsOf(repo: Repo, start: Script): Invocation[] {
  let budget = MOST_SCRIPTS;
  function follow(script: Script, outerMask?: string): Invocation[] {
    const commands = splitScript(script.text);
    const pipefail = script.pipefail === true || /pipefail|PIPESTATUS/.test(script.text);
    let { folder } = script;
    return commands.flatMap(({ words, heredoc, line, joiner }, index) => {
      const [path = '', ...args] = withoutLaunchers(words);
      if (path === 'cd' && args[0] && !args[0].includes('$')) folder = joinFolder(folder, args[0]);
      const invocation: Invocation = {
        program: posix.basename(path).replace(/(?<=.)(@|==).*/, ''),
        args,
        words,
        text: shorten(words.map((word) => (/\s/.test(word) ? `"${word}"` : word)).join(' ')),
        input: heredoc,
        maskedBy: outerMask ?? maskOf(commands, index, pipefail),
        pipedTo: joiner === '|' ? commands[index + 1]?.words[0] : undefined,
        opaque: path.startsWith('$'),
        folder,
        at: { file: script.at.file, line: script.at.line + line },
      };
      const inner = budget > 0 ? expansionOf(repo, invocation, path) : 'unreadable';
      if (inner === 'unreadable' || inner?.some(({ text }) => text.length > LONGEST_SCRIPT))
        return [{ ...invocation, opaque: true }];
      if (inner) budget -= inner.length;
      return [invocation, ...(inner ?? []).flatMap((each) => follow(each, invocation.maskedBy))];
    });
  }
  const key = JSON.stringify(start);
  if (!followed(repo).has(key)) followed(repo).set(key, follow(start));
  return followed(repo).get(key) ?? [];
}
