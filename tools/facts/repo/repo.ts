import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { InputError, messageOf } from '../../model/input-error.ts';
import type { Skipped } from '../../model/report.ts';
import { decode } from '../read-text.ts';

export const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_FILES = 200_000;
/** Every text is kept, so this caps memory. */
const MAX_TOTAL_CHARACTERS = 256 * 2 ** 20;

/** Other people's code and tools' caches. The target's own ignore files are not consulted: they could hide code. */
const NOT_THE_TARGETS = new Set([
  '.git',
  '.hg',
  '.svn',
  'node_modules',
  'site-packages',
  '__pycache__',
  '.mypy_cache',
  '.pytest_cache',
  '.ruff_cache',
  '.tox',
]);

const LINK = 'not read: it is a symbolic link';

/** The target's files. Paths are relative with forward slashes, and no symlink is followed. */
export class Repo {
  readonly files: string[] = [];
  readonly symlinks: string[] = [];
  readonly skipped: Skipped[] = [];
  private readonly known: Set<string>;
  /** The links and folders that were not entered, and why. */
  private readonly closed = new Map<string, string>();
  private characters = 0;
  private readonly split = new Map<string, string[]>();
  private readonly texts = new Map<string, string | undefined>();

  /** `only` limits the repo to the named files, for a target that is one file. */
  constructor(
    readonly root: string,
    only?: string[],
  ) {
    if (only) this.files.push(...only);
    else this.walk('');
    this.known = new Set(this.files.sort());
  }

  has(file: string): boolean {
    return this.known.has(file);
  }

  /** Undefined for a file that is absent, binary, unreadable or too large; the last two are listed in `skipped`. */
  read(file: string): string | undefined {
    if (!this.has(file)) return undefined;
    if (!this.texts.has(file)) this.texts.set(file, this.load(file));
    return this.texts.get(file);
  }

  /** Why there may be something at a path that is not in `files`. */
  whyUnlisted(path: string): Skipped | undefined {
    if (path.startsWith('../')) return { file: path, reason: 'not read: it is outside the target' };
    const steps = `${path}/`;
    for (let end = steps.indexOf('/'); end !== -1; end = steps.indexOf('/', end + 1)) {
      const file = path.slice(0, end);
      // A link that was checked out as text is known only once it is read.
      this.read(file);
      const reason = this.closed.get(file);
      if (reason) return { file, reason };
    }
    return undefined;
  }

  /** Why `read` gave nothing for a file that is there. */
  whyUnread(file: string): Skipped {
    const skipped = this.skipped.find((skip) => skip.file === file);
    return skipped ?? this.whyUnlisted(file) ?? { file, reason: 'not read: it is not text' };
  }

  line(file: string, line: number): string | undefined {
    return this.lines(file)[line - 1];
  }

  lines(file: string): readonly string[] {
    if (!this.split.has(file)) this.split.set(file, this.read(file)?.split('\n') ?? []);
    return this.split.get(file) ?? [];
  }

  get filesRead(): number {
    return this.texts.size;
  }

  private load(file: string): string | undefined {
    const path = join(this.root, file);
    try {
      if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
      if (this.characters > MAX_TOTAL_CHARACTERS)
        throw new Error(`the target holds more than ${MAX_TOTAL_CHARACTERS / 2 ** 20} MiB of text`);
      const text = decode(readFileSync(path));
      if (this.isLinkAsText(file, text)) this.closed.set(file, LINK);
      else if (!isBinary(text)) {
        this.characters += text.length;
        return text.replaceAll('\r\n', '\n');
      }
    } catch (error) {
      this.skipped.push({ file, reason: `not read: ${messageOf(error)}` });
    }
    return undefined;
  }

  /** Without symbolic links, git writes a link as a file that holds its destination. */
  private isLinkAsText(file: string, text: string): boolean {
    if (!/^[\w./@-]{1,255}$/.test(text)) return false;
    const destination = posix.join(posix.dirname(file), text, '/');
    return this.files.some((other) => other !== file && `${other}/`.startsWith(destination));
  }

  private walk(folder: string): void {
    for (const entry of this.entries(folder)) {
      const path = folder + entry.name;
      if (entry.isFile()) this.files.push(path);
      else if (entry.isSymbolicLink()) {
        this.symlinks.push(path);
        this.closed.set(path, LINK);
      } else if (NOT_THE_TARGETS.has(entry.name)) this.closed.set(path, 'not read: it holds dependencies or a cache');
      else if (entry.isDirectory()) this.walk(`${path}/`);
    }
    if (this.files.length > MAX_FILES) {
      throw new InputError(`${this.root} holds more than ${MAX_FILES} files. Name the server's own folder.`);
    }
  }

  private entries(folder: string) {
    try {
      return readdirSync(join(this.root, folder), { withFileTypes: true });
    } catch (error) {
      if (!folder) throw new InputError(`Cannot read ${this.root}: ${messageOf(error)}`);
      const reason = `not read: ${messageOf(error)}`;
      this.skipped.push({ file: folder, reason });
      this.closed.set(folder.slice(0, -1), reason);
      return [];
    }
  }
}

/** One stray NUL in a script must not hide it, so undecodable bytes have to be there as well. */
const isBinary = (text: string): boolean => text.includes('\0') && text.includes('\uFFFD');
