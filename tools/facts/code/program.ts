import { messageOf } from '../../model/input-error.ts';
import type { Json } from '../../model/json.ts';
import type { Location } from '../../model/location.ts';
import type { Skipped } from '../../model/report.ts';
import { requireMemory } from '../memory-limit.ts';
import { parsedOrNothing, parseJson } from '../parse-json.ts';
import type { Repo } from '../repo/repo.ts';
import { resolveGo } from './go/resolve.ts';
import { type FrontEnd, type Language, type ModuleNode, SourceError } from './ir.ts';
import { resolveJavaScript } from './js/resolve.ts';
import { resolvePython } from './python/resolve.ts';

export const SOURCE_FILE: Record<Language, RegExp> = {
  javascript: /(?<!\.d)\.[cm]?[jt]sx?$/,
  python: /\.py$/,
  go: /(?<!_test)\.go$/,
};

/** Syntax trees take many times the memory of their text. */
const MAX_SOURCE_MIB = 24;

const MEDIA = /\.(png|jpe?g|gif|webp|ico|svg|woff2?|ttf)$/i;

const RESOLVERS = { javascript: resolveJavaScript, python: resolvePython, go: resolveGo };

const LOADERS: Record<Language, () => Promise<FrontEnd>> = {
  javascript: async () => (await import('./js/front-end.ts')).lowerJavaScript,
  python: async () => (await import('./python/front-end.ts')).loadPython(),
  go: async () => (await import('./go/front-end.ts')).loadGo(),
};
const frontEnds: Partial<Record<Language, Promise<FrontEnd>>> = {};

export interface ImportEdge {
  at: Location;
  specifier: string;
  /** The target's own file, or Go package folder, that it means. Absent for a library. */
  resolved?: string;
  /** It runs when the importer loads, and not only inside a function or for types. */
  eager: boolean;
}

/** One language's source files, parsed when they are first needed. */
export class Program {
  readonly modules = new Map<string, ModuleNode>();
  /** Files that could not be read or parsed. */
  readonly unparsed = new Map<string, Skipped>();
  readonly imports: ImportEdge[] = [];
  private characters = 0;
  private readonly resolutions = new Map<string, string | undefined>();

  private constructor(
    readonly repo: Repo,
    readonly language: Language,
    private readonly lower: FrontEnd,
  ) {}

  static async open(repo: Repo, language: Language): Promise<Program> {
    return new Program(repo, language, await (frontEnds[language] ??= LOADERS[language]()));
  }

  module(file: string): ModuleNode | undefined {
    if (this.modules.has(file) || this.unparsed.has(file)) return this.modules.get(file);
    requireMemory();
    const text = this.repo.read(file);
    try {
      if (text === undefined) this.unparsed.set(file, this.repo.whyUnread(file));
      else if ((this.characters += text.length) > MAX_SOURCE_MIB * 2 ** 20)
        this.unparsed.set(file, { file, reason: `not read: the server has more than ${MAX_SOURCE_MIB} MiB of source` });
      else this.modules.set(file, this.lower(text, file));
    } catch (error) {
      const reason = `does not parse: ${error instanceof RangeError ? 'it is nested too deeply' : messageOf(error)}`;
      this.unparsed.set(file, { file, line: error instanceof SourceError ? error.line : undefined, reason });
    }
    return this.modules.get(file);
  }

  /** An imported JSON file, which may hold the tools' definitions. */
  data(file: string): Json | undefined {
    requireMemory();
    const text = this.repo.read(file);
    const data = parsedOrNothing(parseJson, text);
    if (text === undefined) this.unparsed.set(file, this.repo.whyUnread(file));
    else if (data === undefined) this.unparsed.set(file, { file, reason: 'does not parse as JSON' });
    return data;
  }

  /** Node runs a required file as a script whatever it is called. One that does not parse is a bundler's asset. */
  isScript(file: string): boolean {
    if (SOURCE_FILE.javascript.test(file) || this.module(file)) return true;
    if (this.repo.read(file) !== undefined || MEDIA.test(file)) this.unparsed.delete(file);
    return false;
  }

  resolve(at: Location, specifier: string, eager: boolean): string | undefined {
    const key = `${at.file}\0${specifier}`;
    if (!this.resolutions.has(key)) {
      const resolved = RESOLVERS[this.language](this.repo, at.file, specifier);
      this.resolutions.set(key, resolved);
      const unlisted = resolved && this.repo.whyUnlisted(resolved);
      if (unlisted) this.unparsed.set(resolved, unlisted);
      if (at.line > 0) this.imports.push({ at, specifier, resolved, eager });
    }
    return this.resolutions.get(key);
  }
}
