import type { BinaryOperator, Call, Constant, Expression, FunctionNode, Statement, Target } from './ir.ts';

export const literal = (value: Constant): Expression => ({ kind: 'literal', value });
export const name = (text: string): Expression & Target => ({ kind: 'name', name: text });
export const opaque = (...operands: Expression[]): Expression => ({ kind: 'opaque', operands });
export const unawaited = (value: Expression): Expression =>
  value.kind === 'call' && !value.awaited ? Object.assign(value, { unawaited: true }) : value;

export const not = (operand: Expression): Expression => ({ kind: 'not', operand });
export const statement = (value: Expression): Statement => ({ kind: 'expression', value });

export const member = (object: Expression, key: string, line: number): Expression & Target => ({
  kind: 'member',
  object,
  name: key,
  line,
});

export const call = (callee: Expression, args: Expression[], line: number): Call => ({
  kind: 'call',
  callee,
  args: args.map((value) => ({ value })),
  line,
});

export const list = (values: Expression[], line: number): Expression => ({
  kind: 'list',
  items: values.map((value) => ({ value })),
  line,
});

export const generic = (base: string, ...args: Expression[]): Expression => ({
  kind: 'generic',
  base: name(base),
  args,
});

export const assign = (target: Target, value: Expression, line: number): Expression => ({
  kind: 'assign',
  target,
  value,
  line,
});

export const declare = (local: string, value: Expression, line: number): Statement => ({
  kind: 'declare',
  target: name(local),
  value,
  line,
});

export const lambda = (body: Statement[], line: number, endLine = line): FunctionNode => ({
  kind: 'function',
  name: '',
  parameters: [],
  body,
  isArrow: true,
  line,
  endLine,
});

const SAME_SPELLING = new Set(['+', '-', '*', '/', '%', '|', '<', '<=', '>', '>=', 'in', 'instanceof']);
const LOGICAL: Record<string, 'and' | 'or' | '??'> = { '&&': 'and', and: 'and', '||': 'or', or: 'or', '??': '??' };
const NEGATED: Record<string, BinaryOperator> = { '!=': '==', '!==': '==', 'is not': '==', 'not in': 'in' };

/** Lowers an infix operator as any of the languages spells it. */
export function infix(spelling: string, left: Expression, right: Expression, line: number): Expression {
  const logical = LOGICAL[spelling];
  if (logical) return { kind: 'logical', operator: logical, left, right, line };
  const negated = NEGATED[spelling];
  if (negated) return not({ kind: 'binary', operator: negated, left, right, line });
  const equality = spelling === '==' || spelling === '===' || spelling === 'is';
  const operator = equality ? '==' : SAME_SPELLING.has(spelling) ? (spelling as BinaryOperator) : 'other';
  return { kind: 'binary', operator, left, right, line };
}

export const anyOf = (tests: Expression[], line: number): Expression =>
  tests.reduce((left, right) => infix('or', left, right, line));

export interface Case {
  /** Absent for the default. */
  test?: Expression;
  body: Statement[];
  line: number;
  endLine: number;
}

/** The first case whose test holds; the default is tried last, wherever it stands. */
export const firstMatch = (cases: Case[]): Statement[] =>
  cases.reduceRight<Statement[]>(
    (whenFalse, { test, body, line, endLine }) =>
      test ? [{ kind: 'if', test, whenTrue: body, whenFalse, line, endLine }] : whenFalse,
    cases.find(({ test }) => !test)?.body ?? [],
  );

/** No program can spell this name, so it cannot clash. */
export const temporary = (purpose: string, position: number): string => `<${purpose} ${position}>`;
