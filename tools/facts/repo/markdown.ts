import markdownIt from 'markdown-it';
import type { Location } from '../../model/location.ts';
import { linesOf } from './search.ts';

export interface Section {
  /** Empty for the text above the first heading. */
  title: string;
  depth: number;
  /** The titles of the headings above it, outermost first, then its own. */
  path: string[];
  /** From the heading's line up to the next heading of any depth. */
  text: string;
  /** Whether anything stands under it, in its subsections too. */
  filled: boolean;
  at: Location;
}

export interface CodeBlock {
  language: string;
  text: string;
  section: Section;
  /** The paragraph just above it. */
  lead: string;
  /** Its first line of code. */
  at: Location;
}

export interface Page {
  file: string;
  text: string;
  /** The text with its code blocks blanked, line for line. */
  prose: string;
  sections: Section[];
  blocks: CodeBlock[];
}

/** Only headings and fences are wanted. Nesting and inline markup are what makes hostile Markdown slow to parse. */
const parser = markdownIt('zero').enable(['fence', 'heading', 'hr', 'lheading']).disable('inline');

const MOST_LINES = 10_000;

/** The lines of a fenced block, without the indent of its fence. */
function codeOf([fence = '', ...rest]: string[], content: string): string {
  const indent = fence.search(/\S/);
  const code = content ? rest.slice(0, content.replace(/\n$/, '').split('\n').length) : [];
  return code.map((line) => line.slice(0, indent).trimStart() + line.slice(indent)).join('\n');
}

export function parsePage(file: string, text: string): Page {
  const lines = linesOf(text).slice(0, MOST_LINES);
  // A fence in a list is indented. A lone carriage return must not count as a line.
  const tokens = parser.parse(lines.map((line) => line.trimStart().replaceAll('\r', ' ')).join('\n'), {});
  const prose = [...lines];
  let section: Section = { title: '', depth: 0, path: [], text: '', filled: false, at: { file, line: 1 } };
  let open: Section[] = [];
  let lead = '';
  const sections = [section];
  const blocks: CodeBlock[] = [];
  for (const { type, tag, map, level, info, content } of tokens) {
    if (!map || level > 0) continue;
    const [first, last] = [map[0] + 1, map[1]];
    const source = lines.slice(first - 1, last).join('\n');
    // With lists off, a list above a rule would read as an underlined heading.
    if (type === 'heading_open' && last - first < 2 && !/^\s*[-*|>]/.test(source)) {
      const title = (lines[first - 1] ?? '').replace(/^[\s#]+/, '').trim();
      const depth = Number(tag.slice(1));
      open = open.filter((above) => above.depth < depth);
      const path = [...open.map((above) => above.title), title];
      section = { title, depth, path, text: '', filled: false, at: { file, line: first } };
      open.push(section);
      sections.push(section);
      lead = '';
      continue;
    }
    if (type === 'hr') continue;
    for (const above of [section, ...open]) above.filled = true;
    if (type === 'fence') {
      const [language = ''] = info.trim().toLowerCase().split(/\s/);
      const code = codeOf(lines.slice(first - 1, last), content);
      blocks.push({ language, text: code, section, lead, at: { file, line: first + 1 } });
      prose.fill('', first - 1, last);
    } else lead = source;
  }
  for (const [index, each] of sections.entries()) {
    each.text = lines.slice(each.at.line - 1, (sections[index + 1]?.at.line ?? Infinity) - 1).join('\n');
  }
  return { file, text: lines.join('\n'), prose: prose.join('\n'), sections, blocks };
}
