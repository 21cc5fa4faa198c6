import { isObject, type Json } from '../../model/json.ts';
import { lineAt, type Location } from '../../model/location.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import type { Genre } from '../text/orders.ts';
import { definitionOf, type Primitive } from './surface.ts';

/** One string that reaches a model. */
export interface ModelText {
  text: string;
  /** A noun phrase: `the description of search`. */
  where: string;
  genre: Genre;
  tool?: string;
  /** Where its owner is defined. */
  at?: Location;
  /** The text is the whole of `at.file`. */
  isFile?: boolean;
}

/** Every key and string, at any depth, with its path. */
function stringsIn(root: Json): [path: string, text: string][] {
  const found: [string, string][] = [];
  const queue: [string, Json | undefined][] = [['', root]];
  for (const [path, value] of queue) {
    if (typeof value === 'string') found.push([path, value]);
    else if (Array.isArray(value)) for (const item of value) queue.push([path, item]);
    else if (isObject(value)) {
      for (const [key, item] of Object.entries(value)) {
        const inner = (path ? `${path}.${key}` : key).slice(-120);
        if (!/^[$a-zA-Z]{1,20}$/.test(key)) found.push([`key ${inner}`, key]);
        queue.push([inner, item]);
      }
    }
  }
  return found;
}

const textsOf = (owner: string, { at }: Primitive, fields: Json): ModelText[] =>
  stringsIn(fields).map(([path, text]) => ({
    // A model reads a long identifier as the sentence that it spells.
    text: /^[a-z]+([_-][a-z]+){3,}$/i.test(text) ? text.replace(/[_-]/g, ' ') : text,
    where: `the ${path} of ${owner}`,
    genre: 'definition',
    at,
  }));

export const modelTexts = derived(({ surface, skill, repo }: ServerFacts): ModelText[] => {
  const { instructions, tools, resources, prompts } = surface;
  const texts: ModelText[] = [
    ...(instructions ? [{ ...instructions, where: "the server's instructions", genre: 'definition' as const }] : []),
    ...tools.flatMap((tool) =>
      textsOf(tool.name, tool, definitionOf(tool)).map((text) => Object.assign(text, { tool: tool.name })),
    ),
    ...resources.flatMap((resource) => {
      const { name, title, description, uri } = resource;
      return textsOf(`the resource ${name}`, resource, { name, title, description, uri });
    }),
    ...prompts.flatMap((prompt) => {
      const { name, title, description, at } = prompt;
      return [
        ...textsOf(`the prompt ${name}`, prompt, { name, title, description, arguments: prompt.arguments }),
        ...prompt.texts.map((text) => ({ text, where: `the prompt ${name}`, genre: 'document' as const, at })),
      ];
    }),
    ...(skill?.documents ?? []).map((file) => ({
      text: repo.read(file) ?? '',
      where: file,
      genre: 'document' as const,
      at: { file, line: 1 },
      isFile: true,
    })),
  ];
  return texts.filter(({ text }) => text);
});

/** The line on which a place in a text is written, where that can be found, and else its owner's. */
export function placeOf({ repo }: ServerFacts, { text, at, isFile }: ModelText, offset: number): Location | undefined {
  if (!at) return undefined;
  if (isFile) return { file: at.file, line: lineAt(text, offset) };
  const source = repo.read(at.file) ?? '';
  const needle = /^[^\n"'\\]{12,40}/.exec(text.slice(offset))?.[0];
  const ownerStart = source.split('\n', at.line - 1).join('\n').length;
  const index = needle ? source.indexOf(needle, ownerStart) : -1;
  const found = index === -1 && needle ? source.indexOf(needle) : index;
  return found === -1 ? at : { file: at.file, line: lineAt(source, found) };
}
