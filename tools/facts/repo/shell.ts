/** One simple command of a shell script. */
export interface ShellCommand {
  /** Without quotes, and without the keywords of an enclosing `if` or loop. */
  words: string[];
  /** The keyword before it, such as `if`. */
  keyword?: string;
  /** What joins it to the next command: `&&`, `||`, `|`, or `;` for anything else. */
  joiner: string;
  heredoc?: string;
  /** Counted from 0 within the script. */
  line: number;
}

const WORD = String.raw`(?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\.|\$\{\{.{0,200}?\}\}|\$\([^)]{0,500}\)|>&|&>|[^\s;|&()'"\\])+`;
const TOKEN = String.raw`\\\n|#.*|(&&|\|\||[\n;|&()])|<<-?[ \t]*['"]?(\w+)['"]?|(${WORD})`;
const KEYWORD = /^(if|elif|then|else|while|until|do|!|\{)$/;

const unquote = (word: string) => word.replace(/'([^']*)'|(?<!\\)"((?:[^"\\]|\\[^])*)"/g, '$1$2');
const newlinesIn = (text: string) => text.split('\n').length - 1;

/** Splits a script into commands. Unlike a word splitter, it knows lines and here-documents. */
export function splitScript(script: string): ShellCommand[] {
  const text = `${script}\n`;
  const token = new RegExp(TOKEN, 'g');
  const commands: ShellCommand[] = [];
  let current: ShellCommand | undefined;
  let awaited: { command: ShellCommand; end: string } | undefined;
  let [line, counted] = [0, 0];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [, operator, end, word] = match;
    line += newlinesIn(text.slice(counted, match.index));
    counted = match.index;
    if (word !== undefined) {
      if (!current) commands.push((current = { words: [], joiner: ';', line }));
      if (current.words.length === 0 && KEYWORD.test(word)) current.keyword = word === '!' ? 'if' : word;
      else current.words.push(unquote(word));
    } else if (end && current) awaited = { command: current, end };
    if (!operator) continue;
    if (current && /^(&&|\|\|?)$/.test(operator)) current.joiner = operator;
    current = undefined;
    if (operator === '\n' && awaited) {
      const rest = text.slice(token.lastIndex);
      const length = rest.search(new RegExp(`^[ \\t]*${awaited.end}$`, 'm'));
      awaited.command.heredoc = length === -1 ? rest : rest.slice(0, length);
      token.lastIndex += awaited.command.heredoc.length;
      awaited = undefined;
    }
  }
  return commands.filter(({ words }) => words.length > 0);
}
