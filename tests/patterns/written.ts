import { readFileSync } from 'node:fs';
import { parse } from '@babel/parser';
import { isCallExpression, isIdentifier, isMemberExpression, type Node, traverseFast } from '@babel/types';

export interface Written {
  file: string;
  /** By a call of `RegExp`. */
  isBuilt?: true;
  /** Missing where the whole pattern is computed. */
  pattern?: RegExp;
}

/** Stands for a computed part of a pattern, which is most often a name. */
const NAME = 'name';
const ESCAPED = 'escaped';

/** The regular expressions in a source file: literals, and calls of `RegExp` with the file's constants filled in. */
export function patternsWrittenIn(file: string): Written[] {
  const program = parse(readFileSync(file, 'utf8'), { sourceType: 'module', plugins: ['typescript'] });
  const constants = new Map<string, Node>();
  traverseFast(program, (node) => {
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init)
      constants.set(node.id.name, node.init);
  });

  function textOf(node: Node | undefined, form: 'raw' | 'cooked' = 'cooked'): string {
    if (node?.type === 'StringLiteral') return node.value;
    if (node?.type === 'RegExpLiteral') return node.pattern;
    if (node?.type === 'Identifier') return textOf(constants.get(node.name));
    if (node?.type === 'BinaryExpression' && node.operator === '+') return textOf(node.left) + textOf(node.right);
    if (node?.type === 'TaggedTemplateExpression') return textOf(node.quasi, 'raw');
    if (isMemberExpression(node) && isIdentifier(node.property, { name: 'source' })) return textOf(node.object);
    if (isCallExpression(node) && isIdentifier(node.callee, { name: 'escapeRegExp' })) return ESCAPED;
    if (node?.type !== 'TemplateLiteral') return NAME;
    return node.quasis.map(({ value, tail }, i) => value[form] + (tail ? '' : textOf(node.expressions[i]))).join('');
  }

  const written: Written[] = [];
  traverseFast(program, (node) => {
    if (node.type === 'RegExpLiteral') written.push({ file, pattern: new RegExp(node.pattern, node.flags) });
    if (node.type !== 'NewExpression' && node.type !== 'CallExpression') return;
    if (!isIdentifier(node.callee, { name: 'RegExp' })) return;
    const [source = NAME, flags] = node.arguments.map((argument) => textOf(argument));
    written.push({ file, isBuilt: true, pattern: source === NAME ? undefined : new RegExp(source, flags) });
  });
  return written;
}
