import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { asObject, asString } from '../../model/json.ts';
import { parsedOrNothing, parseJson } from '../parse-json.ts';
import { readText } from '../read-text.ts';
import { connectionOf, folderVariables } from './connection.ts';
import type { ConfigEntry } from './entry.ts';
import { launchOf, programOf } from './launch.ts';
import { labelOf } from './package-spec.ts';
import { expandPlaceholders } from './placeholders.ts';

/** The target that holds an entry's code, or why there is none. `isMissing` marks code that should have been there. */
export type Implementation = { target: string } | { reason: string; isMissing?: true };

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go)$/;
const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'go.mod', 'requirements.txt'];
const RUNTIME = /^(node|bun|deno|python[\d.]*|py|uv|poetry|npm|pnpm|yarn|npx|go|tsx|ts-node|fastmcp|mcp)$/;
const OTHER_REGISTRY =
  /^(--(registry|(default-)?index|(extra-)?index-url|find-links)|-[if]|npm_config_registry|(UV|PIP)_\w*INDEX\w{0,100})$/i;

const isTooWide = (folder: string): boolean => folder === homedir() || folder === dirname(folder);
const hasManifest = (folder: string): boolean => MANIFESTS.some((file) => existsSync(join(folder, file)));

/** The package that a file belongs to. */
function packageAround(path: string): Implementation {
  const real = realpathSync(path);
  const start = statSync(real).isDirectory() ? real : dirname(real);
  const parents = ['.', '..', '../..', '../../..'].map((up) => resolve(start, up));
  const target = parents.find((folder) => isTooWide(folder) || hasManifest(folder));
  if (target && !isTooWide(target)) return { target };
  if (!isTooWide(start)) return { target: start };
  return { reason: `${path} has no folder of its own to scan`, isMissing: true };
}

function localCode(entry: ConfigEntry, environment: NodeJS.ProcessEnv): Implementation {
  const folders = folderVariables(entry);
  const fill = (text: string) =>
    expandPlaceholders(text, (name) => folders.get(name) ?? environment[name]).replace(/^~(?=\/)/, homedir());
  const words = launchOf(entry).words.map(({ text }) => fill(text));
  const after = (option: RegExp) => words.find((_word, index) => option.test(words[index - 1] ?? ''));
  const named = after(/^(cd|--directory|--project|--prefix|--cwd|--from|-C)$/);
  const cwd = resolve(connectionOf(entry, environment).cwd, named ?? '.');
  const [command = ''] = words;
  const file = words.find((word) => SOURCE_FILE.test(word) && !word.startsWith('-'));
  if (file ?? named) {
    const path = resolve(cwd, file ?? '.');
    return existsSync(path) ? packageAround(path) : { reason: `${file ?? named} does not exist`, isMissing: true };
  }
  if (RUNTIME.test(programOf(command))) {
    const operand = words.slice(1).find((word) => !/^(-|run$)/.test(word)) ?? '';
    const module = after(/^-m$/)?.split('.')[0] ?? operand;
    const candidates = [join('node_modules', operand), module, join('src', module), `${module}.py`];
    const path = candidates
      .map((candidate) => resolve(cwd, candidate))
      .find((candidate) => operand && existsSync(candidate));
    return path ? packageAround(path) : { reason: `the source that ${programOf(command)} runs was not found` };
  }
  const places = /[\\/]/.test(command) ? [cwd] : (environment.PATH ?? '').split(delimiter);
  const program = places.map((folder) => resolve(folder, command)).find((path) => existsSync(path));
  if (program && SOURCE_FILE.test(realpathSync(program))) return packageAround(program);
  return { reason: `${programOf(command)} is a program whose source is not at hand` };
}

export function implementationOf(entry: ConfigEntry, environment: NodeJS.ProcessEnv): Implementation {
  if (entry.transport === 'unknown') return { reason: 'the entry names neither a command nor a URL' };
  if (entry.transport !== 'stdio') return { reason: 'a remote server has no source to read' };
  const { package: spec, options } = launchOf(entry);
  if (!spec) return localCode(entry, environment);
  if (spec.ecosystem === 'oci') return { reason: 'container images are not unpacked' };
  if (!['npm', 'pypi', 'git'].includes(spec.ecosystem))
    return { reason: `${labelOf(spec)} is not from npm, PyPI or git` };
  if (spec.ecosystem === 'git' && !/^(github:|(git\+)?https:\/\/|\w[\w.-]*\/)/.test(spec.name)) {
    return { reason: 'only https git addresses are fetched for a config' };
  }
  // The package of that name in the default registry may be somebody else's.
  if ([...options, ...entry.env].some(({ name }) => OTHER_REGISTRY.test(name))) {
    return { reason: 'the entry takes its package from another registry' };
  }
  const label = expandPlaceholders(labelOf(spec), (name) => environment[name]);
  return { target: spec.ecosystem === 'git' && !label.includes(':') ? `github:${label}` : label };
}

/** The version that npx last ran, which is the one to pin when nothing is downloaded. */
export function cachedVersionOf(name: string): string | undefined {
  if (!/^(@\w[\w.-]{0,213}\/)?\w[\w.-]{0,213}$/.test(name)) return undefined;
  const { npm_config_cache, LOCALAPPDATA } = process.env;
  const cache = npm_config_cache ?? (LOCALAPPDATA ? join(LOCALAPPDATA, 'npm-cache') : join(homedir(), '.npm'));
  const [newest] = fastGlob
    .sync(`_npx/*/node_modules/${name}/package.json`, { cwd: cache, absolute: true, suppressErrors: true })
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  return newest && asString(asObject(parsedOrNothing(parseJson, readText(newest))).version);
}
