import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { readWasm } from '#generated/grammars';
import { SourceError } from './ir.ts';

const NO_CHILDREN: readonly Syntax[] = [];

/** A plain copy of a tree-sitter node: each question to the original is a call into WebAssembly. */
export class Syntax {
  children = NO_CHILDREN;

  constructor(
    readonly type: string,
    readonly role: string | null | undefined,
    readonly start: number,
    readonly end: number,
    private readonly source: { text: string; lineStarts: number[] },
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.lineOf(this.start);
  }

  get endLine(): number {
    return this.lineOf(this.end - 1);
  }

  field(role: string): Syntax | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): Syntax[] {
    return this.children.filter((child) => child.role === role);
  }

  /** The children that have no field name. */
  get rest(): Syntax[] {
    return this.children.filter((child) => !child.role);
  }

  child(type: string): Syntax | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The source between two offsets. */
  slice(from: number, to: number): string {
    return this.source.text.slice(from, to);
  }

  private lineOf(offset: number): number {
    const { lineStarts } = this.source;
    let [low, high] = [0, lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

/** Nodes whose text says everything, so their inside is not copied. */
const LEAVES =
  /identifier$|^(string_content|string_start|string_end|integer|float|interpreted_string_literal|raw_string_literal|int_literal)$/;

/** So does that of a Python string with no prefix. */
const QUOTES = `'"`;

function copier(language: Language): (cursor: TreeCursor, text: string) => Syntax {
  const { types, fields } = language;
  const named = types.map(
    (type, id) => language.nodeTypeIsNamed(id) && type !== 'comment' && type !== 'line_continuation',
  );
  const leaf = types.map((type) => LEAVES.test(type));
  return (cursor, text) => {
    const lineStarts = [0];
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
    const source = { text, lineStarts };
    const copy = (id: number): Syntax => {
      const start = cursor.startIndex;
      const node = new Syntax(types[id] ?? '', fields[cursor.currentFieldId], start, cursor.endIndex, source);
      if (leaf[id] || (node.type === 'string' && QUOTES.includes(text.charAt(start))) || !cursor.gotoFirstChild())
        return node;
      const children: Syntax[] = [];
      do {
        const childId = cursor.nodeTypeId;
        if (named[childId]) children.push(copy(childId));
      } while (children.at(-1)?.end !== node.end && cursor.gotoNextSibling());
      cursor.gotoParent();
      node.children = children;
      return node;
    };
    return copy(cursor.nodeTypeId);
  };
}

/** Three times what usual code has at the largest size of a file. */
const MOST_NODES = 1_000_000;

let runtimeReady: Promise<void> | undefined;

export async function loadParser(grammar: 'python' | 'go'): Promise<(text: string) => Syntax> {
  await (runtimeReady ??= Parser.init({ wasmBinary: readWasm('runtime'), locateFile: () => '' }));
  const language = await Language.load(readWasm(grammar));
  const parser = new Parser().setLanguage(language);
  const copy = copier(language);
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new SourceError('the parser gave up', 1);
    const cursor = tree.walk();
    try {
      if (tree.rootNode.descendantCount > MOST_NODES)
        throw new SourceError(`it has over ${MOST_NODES} syntax nodes`, 1);
      if (!tree.rootNode.hasError) return copy(cursor, text);
      let node = tree.rootNode;
      for (let next: typeof node | undefined = node; next; next = next.children.find((child) => child.hasError))
        node = next;
      throw new SourceError('syntax error', node.startPosition.row + 1);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** The operator or keyword between two children, which the copy leaves out. */
export const between = (left: Syntax, right: Syntax): string =>
  left
    .slice(left.end, right.start)
    .replace(/(^|\s)#.*|\/\/ .*|\/\*[^]*?(\*\/|$)|\\\n/g, ' ')
    .trim()
    .replace(/\s+/g, ' ');

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '' };

/** Resolves the backslash escapes that Python and Go share. */
export const unescape = (text: string): string =>
  text.replace(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|[\\'"ntrabfv\n])/g,
    (_all, code: string) => {
      if (/^[xuU]/.test(code)) return String.fromCodePoint(parseInt(code.slice(1), 16));
      return /^\d/.test(code) ? String.fromCodePoint(parseInt(code, 8)) : (ESCAPES[code] ?? code);
    },
  );
