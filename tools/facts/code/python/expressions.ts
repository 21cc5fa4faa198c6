import type { Argument, Entry, Expression, Item, Parameter, Statement, Target } from '../ir.ts';
import {
  assign,
  call,
  declare,
  infix,
  lambda,
  list,
  literal,
  member,
  name,
  not,
  opaque,
  statement,
  temporary,
} from '../ir-builders.ts';
import { between, type Syntax, unescape } from '../syntax-tree.ts';

const CONSTANTS: Record<string, boolean | null> = { true: true, false: false, none: null };

function stringParts(node: Syntax): Expression[] {
  if (node.children.length === 0) {
    const quotes = /^('''|""")/.test(node.text) ? 3 : 1;
    return [literal(unescape(node.text.slice(quotes, -quotes)))];
  }
  const prefix = node.child('string_start')?.text.toLowerCase() ?? '';
  return node.children.flatMap((part) => {
    if (part.type === 'interpolation') {
      const value = expression(part.field('expression'));
      return [part.child('type_conversion')?.text === '!r' ? call(name('repr'), [value], part.line) : value];
    }
    if (part.type !== 'string_content') return [];
    const text = prefix.includes('f') ? part.text.replace(/([{}])\1/g, '$1') : part.text;
    return [literal(prefix.includes('r') ? text : unescape(text))];
  });
}

function joined(parts: Expression[], line: number): Expression {
  const texts = parts.flatMap((part) =>
    part.kind === 'literal' && typeof part.value === 'string' ? [part.value] : [],
  );
  return texts.length === parts.length ? literal(texts.join('')) : { kind: 'concat', parts, line };
}

const item = (node: Syntax): Item =>
  node.type === 'list_splat' ? { value: expression(node.children[0]), spread: true } : { value: expression(node) };

function entry(node: Syntax): Entry {
  if (node.type !== 'pair') return { value: expression(node.children[0]), line: node.line };
  return { key: expression(node.field('key')), value: expression(node.field('value')), line: node.line };
}

function argument(node: Syntax): Argument {
  if (node.type === 'keyword_argument')
    return { name: node.field('name')?.text, value: expression(node.field('value')) };
  if (node.type === 'dictionary_splat') return { value: expression(node.children[0]), spread: 'keywords' };
  return node.type === 'list_splat'
    ? { value: expression(node.children[0]), spread: 'list' }
    : { value: expression(node) };
}

function callOf(node: Syntax): Expression {
  const callee = expression(node.field('function'));
  const written = node.field('arguments');
  const args = written?.type === 'argument_list' ? written.children.map(argument) : [{ value: expression(written) }];
  if (callee.kind === 'name' && callee.name === 'super') return callee;
  return { kind: 'call', callee, args, line: callee.kind === 'member' ? callee.line : node.line };
}

/** A comprehension is a function that fills a collection in a loop. */
function comprehension(node: Syntax): Expression {
  const { line, endLine } = node;
  const result = temporary('result', node.start);
  const element = node.field('body');
  const isDictionary = element?.type === 'pair';
  const add = isDictionary
    ? assign(
        { kind: 'index', object: name(result), key: expression(element.field('key')), line },
        expression(element.field('value')),
        line,
      )
    : call(member(name(result), 'append', line), [expression(element)], line);
  const loops = node.rest.reduceRight<Statement[]>(
    (body, clause) => [
      clause.type === 'if_clause'
        ? { kind: 'if', test: expression(clause.children[0]), whenTrue: body, whenFalse: [], line, endLine }
        : {
            kind: 'each',
            over: 'values',
            target: target(clause.field('left')),
            source: expression(clause.field('right')),
            body,
            line,
            endLine,
          },
    ],
    [statement(add)],
  );
  const empty: Expression = isDictionary ? { kind: 'object', entries: [], line } : list([], line);
  return call(
    lambda([declare(result, empty, line), ...loops, { kind: 'return', value: name(result), line }], line, endLine),
    [],
    line,
  );
}

function subscript(node: Syntax): Expression {
  const object = expression(node.field('value'));
  const keys = node.fields('subscript');
  const [first] = keys;
  if (first?.type === 'slice') {
    const [a, b] = first.children.map(expression);
    return first.text.startsWith(':') ? { kind: 'slice', object, to: a } : { kind: 'slice', object, from: a, to: b };
  }
  return {
    kind: 'index',
    object,
    key: keys.length === 1 ? expression(first) : list(keys.map(expression), node.line),
    line: node.line,
  };
}

/** `a < b < c` is `a < b and b < c`. */
function operatorChain({ children, line }: Syntax): Expression {
  const links = children.flatMap((right, index) => {
    const left = children[index - 1];
    return left ? [infix(between(left, right), expression(left), expression(right), line)] : [];
  });
  return links.reduce((left, right) => infix('and', left, right, line));
}

export function expression(node: Syntax | undefined): Expression {
  if (!node) return literal(null);
  const [first, second, third] = node.children;
  switch (node.type) {
    case 'identifier':
      return name(node.text);
    case 'true':
    case 'false':
    case 'none':
      return literal(CONSTANTS[node.type]);
    case 'integer':
    case 'float':
      return literal(Number(node.text.replaceAll('_', '')));
    case 'string':
      return joined(stringParts(node), node.line);
    case 'concatenated_string':
      return joined(node.children.flatMap(stringParts), node.line);
    case 'attribute':
    case 'member_type':
      return member(expression(first), second?.text ?? '', second?.line ?? node.line);
    case 'dotted_name':
      return node.children
        .slice(1)
        .reduce<Expression>((object, part) => member(object, part.text, part.line), expression(first));
    case 'subscript':
      return subscript(node);
    case 'generic_type':
      return {
        kind: 'index',
        object: expression(first),
        key: list(second?.children.map(expression) ?? [], node.line),
        line: node.line,
      };
    case 'call':
      return callOf(node);
    case 'await': {
      const operand = expression(first);
      return operand.kind === 'call' ? Object.assign(operand, { awaited: true }) : operand;
    }
    case 'type':
    case 'parenthesized_expression':
    case 'yield':
      return expression(first);
    case 'binary_operator':
    case 'boolean_operator':
    case 'comparison_operator':
    case 'union_type':
      return operatorChain(node);
    case 'not_operator':
      return not(expression(first));
    case 'unary_operator':
      return node.text.startsWith('-')
        ? infix('-', literal(0), expression(first), node.line)
        : opaque(expression(first));
    case 'conditional_expression':
      return {
        kind: 'conditional',
        test: expression(second),
        whenTrue: expression(first),
        whenFalse: expression(third),
        line: node.line,
      };
    case 'named_expression':
      return assign(target(first), expression(second), node.line);
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
    case 'pattern_list':
      return { kind: 'list', items: node.children.map(item), line: node.line };
    case 'dictionary':
      return { kind: 'object', entries: node.children.map(entry), line: node.line };
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return comprehension(node);
    case 'lambda': {
      const body: Statement[] = [{ kind: 'return', value: expression(node.field('body')), line: node.line }];
      return { ...lambda(body, node.line, node.endLine), parameters: parameters(node.field('parameters')) };
    }
    case 'ellipsis':
      return name('Ellipsis');
    default:
      return opaque();
  }
}

export function target(node: Syntax | undefined): Target {
  if (node?.type === 'as_pattern_target') return node.children[0] ? target(node.children[0]) : name(node.text);
  if (node && /^(pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(node.type)) {
    const star = node.children.findIndex(({ type }) => type === 'list_splat_pattern');
    if (star === -1) return { kind: 'listPattern', items: node.children.map(target) };
    return {
      kind: 'listPattern',
      items: node.children.slice(0, star).map(target),
      rest: target(node.children[star]?.children[0]),
    };
  }
  const place = expression(node);
  return place.kind === 'name' || place.kind === 'member' || place.kind === 'index' ? place : name('_');
}

/** A quoted annotation names a type that is defined later. */
export function annotation(node: Syntax | undefined): Expression | undefined {
  const type = node && expression(node);
  return type?.kind === 'literal' && typeof type.value === 'string' ? name(type.value) : type;
}

export function parameters(node: Syntax | undefined): Parameter[] {
  return (node?.children ?? [])
    .filter(({ type }) => !type.endsWith('_separator'))
    .map((parameter) => {
      const named = parameter.type.includes('parameter') ? parameter.children[0] : parameter;
      const rest =
        named?.type === 'list_splat_pattern'
          ? 'list'
          : named?.type === 'dictionary_splat_pattern'
            ? 'keywords'
            : undefined;
      const fallback = parameter.field('value');
      return {
        target: target(rest ? named?.children[0] : named),
        type: annotation(parameter.field('type')),
        fallback: fallback && expression(fallback),
        rest,
      };
    });
}
