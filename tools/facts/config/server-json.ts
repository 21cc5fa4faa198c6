import { asArray, asObject, asString, isObject, type JsonObject } from '../../model/json.ts';
import { OTHER_CLIENT } from './clients.ts';
import { type ConfigDocument, type Path, valueAt } from './document.ts';
import { type ConfigEntry, type ConfigSource, readEntry, type Setting, settingsOf } from './entry.ts';

const MCP_REGISTRY = { ...OTHER_CLIENT, name: 'MCP Registry' };

/** How a client starts each type of package, and what joins its name and version. */
const RUNTIMES: Record<string, [command: string, separator: string]> = {
  npm: ['npx', '@'],
  pypi: ['uvx', '=='],
  oci: ['docker run', ':'],
  docker: ['docker run', ':'],
  nuget: ['dnx', '@'],
  cargo: ['cargo install', '@'],
  mcpb: ['mcpb', '#sha256='],
};

export const isServerJson = ({ data }: ConfigDocument): boolean =>
  isObject(data) && typeof data.name === 'string' && (Array.isArray(data.packages) || Array.isArray(data.remotes));

/** Early revisions of the schema spell their keys in snake case. */
const keyIn = (item: JsonObject, key: string): string =>
  key in item ? key : key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function settingsFor(document: ConfigDocument, base: Path): Setting[] {
  const item = asObject(valueAt(document.data, base));
  const field = (key: string) => asString(item[keyIn(item, key)]);
  const setting = (role: Setting['role'], name: string, value: string, path: Path): Setting => ({
    role,
    name,
    value: value.replace(/(?<!\$)\{([\w-]+)\}/g, '${$1}'),
    path,
    at: document.locate([...base, ...path]),
  });
  const inputs = (key: string, role: Setting['role']) =>
    asArray(item[keyIn(item, key)]).flatMap((element, index) => {
      const input = asObject(element);
      const name = asString(input.name) ?? '';
      const valueKey = 'value' in input ? 'value' : 'default';
      const value = asString(input[valueKey]);
      const path = [keyIn(item, key), index, valueKey];
      if (role !== 'arg' || !name) return value === undefined ? [] : setting(role, name, value, path);
      return setting(role, '', value === undefined ? `${name}=` : `${name}=${value}`, path);
    });
  if (base[0] === 'remotes')
    return [setting('url', 'url', field('url') ?? '', ['url']), ...inputs('headers', 'header')];
  const type = field('registryType') ?? field('registryName') ?? '';
  const [command, separator] = (Object.hasOwn(RUNTIMES, type) && RUNTIMES[type]) || [type, '@'];
  const identifier = field('identifier') ?? field('name') ?? '';
  const version = type === 'mcpb' ? field('fileSha256') : field('version');
  const isTagged = type === 'oci' && /[:@][^/:@]*$/.test(identifier);
  return [
    setting('command', '', command, [keyIn(item, 'registryType')]),
    ...inputs('runtimeArguments', 'arg').filter(({ value }) => value.startsWith('-')),
    setting('arg', '', version && !isTagged ? identifier + separator + version : identifier, ['identifier']),
    ...inputs('packageArguments', 'arg'),
    ...inputs('environmentVariables', 'env'),
  ];
}

/** One entry for each package and each remote of a `server.json`. */
export function readServerJson(document: ConfigDocument, found: ConfigSource): ConfigEntry[] {
  const data = asObject(document.data);
  const source: ConfigSource = { ...found, client: MCP_REGISTRY, scope: 'registry' };
  const paths = ['packages', 'remotes'].flatMap((key) => asArray(data[key]).map((_item, index): Path => [key, index]));
  const prose = settingsOf(document, [], () => 'other').filter(({ name }) => /^(title|description)$/.test(name));
  return paths.map((path, index) => ({
    ...readEntry(asString(data.name) ?? '', source, document, path, [
      ...settingsFor(document, path),
      ...(index === 0 ? prose : []),
    ]),
    isDerived: true,
  }));
}
