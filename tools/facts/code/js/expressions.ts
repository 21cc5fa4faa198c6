import type * as t from '@babel/types';
import type { Argument, Call, ClassNode, Entry, Expression, FunctionNode, Target } from '../ir.ts';
import { assign, call, infix, list, literal, name, not, opaque, unawaited } from '../ir-builders.ts';
import { undoHelper } from './compiler-helpers.ts';
import { lowerType } from './types.ts';

export const lineOf = (node: t.Node): number => node.loc?.start.line ?? 1;
export const endLineOf = (node: t.Node): number => node.loc?.end.line ?? 1;

/** The name of a property that is not computed. */
export function keyName(key: t.Node): string | undefined {
  if (key.type === 'Identifier') return key.name;
  if (key.type === 'PrivateName') return `#${key.id.name}`;
  return key.type === 'StringLiteral' || key.type === 'NumericLiteral' ? String(key.value) : undefined;
}

export abstract class ExpressionLowering {
  protected abstract function(node: t.Function, label?: string): FunctionNode;
  protected abstract class(node: t.Class, label?: string): ClassNode;

  /** `label` names a function or class that is written without a name. */
  protected expression(node: t.Node | null | undefined, label?: string): Expression {
    if (!node) return literal(undefined);
    const line = lineOf(node);
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return literal(node.value);
      case 'NullLiteral':
        return literal(null);
      case 'RegExpLiteral':
        return { kind: 'regex', pattern: node.pattern, flags: node.flags };
      case 'Identifier':
        return node.name === 'undefined' ? literal(undefined) : name(node.name);
      case 'ThisExpression':
        return name('this');
      case 'Super':
        return name('super');
      case 'TemplateLiteral': {
        const parts = node.quasis.flatMap((quasi, index) => [
          literal(quasi.value.cooked ?? ''),
          ...(quasi.tail ? [] : [this.expression(node.expressions[index])]),
        ]);
        return { kind: 'concat', parts, line };
      }
      case 'TaggedTemplateExpression':
        return this.taggedTemplate(node);
      case 'MemberExpression':
      case 'OptionalMemberExpression': {
        const object = this.expression(node.object);
        if (node.computed) return { kind: 'index', object, key: this.expression(node.property), line };
        const key = keyName(node.property) ?? '';
        return { kind: 'member', object, name: key, line: lineOf(node.property), optional: node.optional === true };
      }
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.call(node);
      case 'AwaitExpression': {
        const operand = this.expression(node.argument);
        return operand.kind === 'call' ? Object.assign(operand, { awaited: true }) : operand;
      }
      case 'YieldExpression':
        return this.expression(node.argument);
      case 'BinaryExpression':
      case 'LogicalExpression':
        return infix(node.operator, this.expression(node.left), this.expression(node.right), line);
      case 'UnaryExpression':
        return this.unary(node);
      case 'UpdateExpression': {
        const stepped = infix(node.operator.charAt(0), this.expression(node.argument), literal(1), line);
        return assign(this.target(node.argument), stepped, line);
      }
      case 'AssignmentExpression': {
        const right = this.expression(node.right);
        const operator = node.operator.slice(0, -1);
        const value = operator ? infix(operator, this.expression(node.left), right, line) : right;
        return assign(this.target(node.left), value, line);
      }
      case 'ConditionalExpression': {
        const [whenTrue, whenFalse] = [this.expression(node.consequent), this.expression(node.alternate)];
        return { kind: 'conditional', test: this.expression(node.test), whenTrue, whenFalse, line };
      }
      case 'SequenceExpression': {
        // Compilers write `(0, a.b)()`.
        const items = node.expressions.map((item) => this.expression(item));
        const [first, second] = items;
        return items.length === 2 && first?.kind === 'literal' && second ? second : { kind: 'sequence', items };
      }
      case 'ArrayExpression': {
        const items = node.elements.map((item) =>
          item?.type === 'SpreadElement'
            ? { value: this.expression(item.argument), spread: true }
            : { value: this.expression(item) },
        );
        return { kind: 'list', items, line };
      }
      case 'ObjectExpression':
        return { kind: 'object', entries: node.properties.map((property) => this.entry(property)), line };
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.function(node, label);
      case 'ClassExpression':
        return this.class(node, label);
      case 'TSAsExpression': {
        const [operand, type] = [this.expression(node.expression, label), lowerType(node.typeAnnotation)];
        return type ? { kind: 'cast', operand, type } : operand;
      }
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
      case 'TSInstantiationExpression':
        return this.expression(node.expression, label);
      default:
        return opaque();
    }
  }

  protected target(node: t.Node): Target {
    switch (node.type) {
      case 'AssignmentPattern':
        return { kind: 'withDefault', target: this.target(node.left), fallback: this.expression(node.right) };
      case 'ArrayPattern': {
        const items = node.elements.filter((item) => item?.type !== 'RestElement');
        return {
          kind: 'listPattern',
          items: items.map((item) => (item ? this.target(item) : undefined)),
          rest: this.rest(node.elements),
        };
      }
      case 'ObjectPattern': {
        const entries = node.properties
          .filter((property) => property.type === 'ObjectProperty')
          .map((property) => ({ key: this.key(property), target: this.target(property.value) }));
        return { kind: 'objectPattern', entries, rest: this.rest(node.properties) };
      }
      default: {
        const lowered = this.expression(node);
        const place = lowered.kind === 'cast' ? lowered.operand : lowered;
        return place.kind === 'name' || place.kind === 'member' || place.kind === 'index' ? place : name('_');
      }
    }
  }

  private rest(items: (t.Node | null)[]): Target | undefined {
    const last = items.at(-1);
    return last?.type === 'RestElement' ? this.target(last.argument) : undefined;
  }

  private key({ key, computed }: t.ObjectMember): Expression {
    return computed ? this.expression(key) : literal(keyName(key));
  }

  private entry(node: t.ObjectMember | t.SpreadElement): Entry {
    const line = lineOf(node);
    if (node.type === 'SpreadElement') return { value: this.expression(node.argument), line };
    const label = keyName(node.key);
    const value = node.type === 'ObjectMethod' ? this.function(node, label) : this.expression(node.value, label);
    return { key: this.key(node), value, line };
  }

  private unary({ operator, argument }: t.UnaryExpression): Expression {
    const operand = this.expression(argument);
    if (operator === '!') return not(unawaited(operand));
    if (operator === 'typeof') return { kind: 'typeof', operand };
    if (operator === 'void') return { kind: 'sequence', items: [operand, literal(undefined)] };
    return operator === '-' ? infix('-', literal(0), operand, lineOf(argument)) : opaque(operand);
  }

  private call(node: t.CallExpression | t.OptionalCallExpression | t.NewExpression): Expression {
    const [first] = node.arguments;
    const imports =
      node.callee.type === 'Import' || (node.callee.type === 'Identifier' && /^_*require\d?$/.test(node.callee.name));
    if (imports && first?.type === 'StringLiteral')
      return { kind: 'import', specifier: first.value, line: lineOf(node) };
    const callee = imports ? name('import') : this.expression(node.callee);
    const args = node.arguments.map((item): Argument =>
      item.type === 'SpreadElement'
        ? { value: this.expression(item.argument), spread: 'list' }
        : { value: this.expression(item) },
    );
    const line = callee.kind === 'member' ? callee.line : lineOf(node);
    const lowered: Call = { kind: 'call', callee, args, isNew: node.type === 'NewExpression', line };
    return undoHelper(lowered);
  }

  private taggedTemplate(node: t.TaggedTemplateExpression): Expression {
    const line = lineOf(node);
    const tag = this.expression(node.tag);
    const isText =
      (tag.kind === 'name' || tag.kind === 'member') && /^(dedent|outdent|stripIndents?|oneLine)$/.test(tag.name);
    if (isText) return this.expression(node.quasi);
    const isRaw = tag.kind === 'member' && tag.name === 'raw';
    const strings = node.quasi.quasis.map(({ value }) => literal(isRaw ? value.raw : (value.cooked ?? '')));
    const values = node.quasi.expressions.map((item) => this.expression(item));
    if (isRaw && tag.object.kind === 'name' && tag.object.name === 'String') {
      return {
        kind: 'concat',
        parts: strings.flatMap((text, index) => [text, ...values.slice(index, index + 1)]),
        line,
      };
    }
    return { ...call(tag, [list(strings, line), ...values], line), tagged: true };
  }
}
