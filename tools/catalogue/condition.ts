import { type Field, FIELDS, type FieldType, isField } from './fields.ts';

export type Operand = { field: Field } | { literal: string | boolean };

/** A parsed `applies_when` expression. */
export type Condition =
  | { op: 'always' }
  | { op: 'and' | 'or'; parts: Condition[] }
  | { op: 'includes'; field: Field; item: string }
  | { op: '==' | '!='; field: Field; other: Operand };

const TOKEN = /(?<!\\)(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|[=!]=|[A-Za-z_][\w.]*|\S/g;
const INCLUDES = '.includes';

const stringIn = (token: string): string | undefined =>
  /^["']./s.test(token) ? token.slice(1, -1).replace(/\\(.)/g, '$1') : undefined;

function fieldNamed(token: string): Field {
  if (!/^[A-Za-z_]/.test(token)) throw new Error(`parse-error: expected a field, found ${token}`);
  if (!isField(token)) throw new Error(`unknown-field: ${token}`);
  return token;
}

/** A misspelt value would never match, and so would silently drop the check. */
function requireValue(field: Field, value: string): void {
  const definition: FieldType = FIELDS[field];
  if (definition.type === 'boolean' || !definition.values.includes(value)) {
    throw new Error(`type-mismatch: ${field} is never "${value}"`);
  }
}

function operandFor(field: Field, token: string): Operand {
  const literal = token === 'true' || token === 'false' ? token === 'true' : stringIn(token);
  const type = literal === undefined ? FIELDS[fieldNamed(token)].type : typeof literal;
  if (type === 'list' || type !== FIELDS[field].type) {
    throw new Error(`type-mismatch: ${field} is a ${FIELDS[field].type} and cannot be compared with ${token}`);
  }
  if (typeof literal === 'string') requireValue(field, literal);
  return literal === undefined ? { field: fieldNamed(token) } : { literal };
}

/** Parses and type-checks an expression. Any fault throws: it never means "not applicable". */
export function parseCondition(expression: string): Condition {
  const tokens: string[] = expression.match(TOKEN) ?? [];

  function take(expected?: string): string {
    const token = tokens.shift();
    if (token !== undefined && (expected ?? token) === token) return token;
    throw new Error(`parse-error: expected ${expected ?? 'more'}, found ${token ?? 'the end'}`);
  }

  function chain(op: 'and' | 'or', part: () => Condition): Condition {
    const first = part();
    const parts = [first];
    while (tokens[0] === op && take()) parts.push(part());
    return parts.length === 1 ? first : { op, parts };
  }

  const disjunction = (): Condition => chain('or', () => chain('and', atom));

  function includes(field: Field): Condition {
    take('(');
    const item = stringIn(take());
    if (item === undefined) throw new Error('parse-error: includes takes a string');
    take(')');
    if (FIELDS[field].type !== 'list') throw new Error(`type-mismatch: ${field} is not a list`);
    requireValue(field, item);
    return { op: 'includes', field, item };
  }

  function atom(): Condition {
    const token = take();
    if (token === 'always') return { op: 'always' };
    if (token === '(') {
      const inner = disjunction();
      take(')');
      return inner;
    }
    if (token.endsWith(INCLUDES)) return includes(fieldNamed(token.slice(0, -INCLUDES.length)));
    const field = fieldNamed(token);
    const op = take();
    if (op !== '==' && op !== '!=') throw new Error(`parse-error: expected == or !=, found ${op}`);
    return { op, field, other: operandFor(field, take()) };
  }

  const condition = disjunction();
  if (tokens.length > 0) throw new Error(`parse-error: unexpected ${tokens[0]}`);
  return condition;
}
