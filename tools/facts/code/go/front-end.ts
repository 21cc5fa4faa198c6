import type { Expression, FrontEnd, FunctionNode, ImportBinding, ModuleNode, Parameter, Statement } from '../ir.ts';
import {
  anyOf,
  assign,
  call,
  type Case,
  declare,
  firstMatch,
  infix,
  list,
  literal,
  member,
  name,
  opaque,
  statement,
  temporary,
} from '../ir-builders.ts';
import { between, loadParser, type Syntax } from '../syntax-tree.ts';
import { ExpressionLowering, SENT, type, typeDeclaration } from './expressions.ts';

function parameters(node: Syntax | undefined): Parameter[] {
  return (node?.children ?? []).flatMap((declaration) => {
    const names = declaration.fields('name').map(({ text }) => text);
    const rest = declaration.type.startsWith('variadic') ? 'list' : undefined;
    return (names.length > 0 ? names : ['_']).map((local): Parameter => ({
      target: name(local),
      type: type(declaration.field('type')),
      rest,
    }));
  });
}

/** Specs stand alone or in a parenthesised list. */
const specsOf = (node: Syntax): Syntax[] =>
  node.children.flatMap((child) => (child.type.endsWith('_spec_list') ? child.children : [child]));

/** The name that a package usually has: the last path element, without a version or a `go-`. */
const packageNameOf = (path: string): string =>
  (
    path
      .replace(/[./]v\d+$/, '')
      .split('/')
      .at(-1) ?? ''
  )
    .replace(/^go-|[-.]go$/g, '')
    .replaceAll('-', '');

class Lowering extends ExpressionLowering {
  private readonly imports: ImportBinding[] = [];
  /** What a bare `return` gives. */
  private results: Expression[] = [];

  module(root: Syntax, file: string): ModuleNode {
    const body = root.children.flatMap((node) => this.statement(node));
    const packageName = root.child('package_clause')?.children[0]?.text;
    return { file, language: 'go', imports: this.imports, exports: new Map(), packageName, body };
  }

  protected function(node: Syntax): FunctionNode {
    const { line, endLine } = node;
    const result = node.field('result');
    const results = result?.type === 'parameter_list' ? parameters(result) : [];
    const named = result?.children.some((child) => child.field('name') && child.type === 'parameter_declaration')
      ? results
      : [];
    const outer = this.results;
    this.results = named.flatMap(({ target }) => (target.kind === 'name' ? [target] : []));
    const body = this.statements(node.field('body')?.children);
    this.results = outer;
    const types = results.flatMap((parameter) => parameter.type ?? []);
    return {
      kind: 'function',
      name: node.field('name')?.text ?? '',
      parameters: [...parameters(node.field('receiver')), ...parameters(node.field('parameters'))],
      typeParameters: node
        .field('type_parameters')
        ?.children.flatMap((child) => child.fields('name').map(({ text }) => text)),
      returns: types.length > 1 ? list(types, line) : (types[0] ?? (result && type(result))),
      body: [
        ...named.map((parameter): Statement => ({
          kind: 'declare',
          target: parameter.target,
          type: parameter.type,
          line,
        })),
        ...body,
      ],
      line,
      endLine,
    };
  }

  private statements(nodes: readonly Syntax[] = []): Statement[] {
    return nodes.flatMap((node) => this.statement(node));
  }

  private statement(node: Syntax | undefined): Statement[] {
    if (!node) return [];
    const { line, endLine } = node;
    const [first, second] = node.children;
    switch (node.type) {
      case 'import_declaration':
        return specsOf(node).flatMap((spec) => this.import(spec));
      case 'function_declaration': {
        const value = this.function(node);
        return [declare(value.name === 'init' ? temporary('init', node.start) : value.name, value, line)];
      }
      case 'method_declaration': {
        const value = this.function(node);
        const receiver = value.parameters[0]?.type;
        return [{ kind: 'method', receiver: receiver?.kind === 'name' ? receiver.name : '', value }];
      }
      case 'type_declaration':
        return node.children.map((spec) => {
          const [label, underlying] = [spec.field('name')?.text ?? '', spec.field('type')];
          return declare(
            label,
            spec.type === 'type_alias' ? type(underlying) : typeDeclaration(label, underlying, spec.line),
            spec.line,
          );
        });
      case 'var_declaration':
      case 'const_declaration':
        return this.variables(node);
      case 'short_var_declaration':
        return [{ kind: 'declare', target: this.target(first), value: this.assigned(first, second), line }];
      case 'assignment_statement': {
        const operator = first && second ? between(first, second).slice(0, -1) : '';
        const right = this.assigned(first, second);
        return [
          statement(
            assign(this.target(first), operator ? infix(operator, this.expression(first), right, line) : right, line),
          ),
        ];
      }
      case 'inc_statement':
      case 'dec_statement':
        return [
          statement(
            assign(this.target(first), infix(node.text.slice(-1), this.expression(first), literal(1), line), line),
          ),
        ];
      case 'expression_statement': {
        const value = this.expression(first);
        const panics = value.kind === 'call' && value.callee.kind === 'name' && value.callee.name === 'panic';
        return [panics ? { kind: 'throw', value: value.args[0]?.value, line } : statement(value)];
      }
      case 'send_statement':
        return [statement(assign(member(this.expression(first), SENT, line), this.expression(second), line))];
      case 'go_statement':
        // A goroutine that exits or never ends does not stop its starter.
        return firstMatch([{ test: opaque(), body: [statement(this.expression(first))], line, endLine }]);
      case 'defer_statement':
        // Run on the spot, as a finalizer: rules ask whether clean-up is assured, not when it happens.
        return [
          {
            kind: 'try',
            body: [],
            handlers: [],
            finalizer: firstMatch([{ test: opaque(), body: [statement(this.expression(first))], line, endLine }]),
            line,
            endLine,
          },
        ];
      case 'return_statement': {
        const { results } = this;
        return [
          {
            kind: 'return',
            value: first ? this.expression(first) : results.length > 1 ? list(results, line) : results[0],
            line,
          },
        ];
      }
      case 'block':
        return [{ kind: 'block', body: this.statements(node.children) }];
      case 'statement_list':
        return this.statements(node.children);
      case 'labeled_statement':
        return this.statement(second);
      case 'if_statement': {
        const [whenTrue, whenFalse] = [
          this.statement(node.field('consequence')),
          this.statement(node.field('alternative')),
        ];
        const branch: Statement = {
          kind: 'if',
          test: this.expression(node.field('condition')),
          whenTrue,
          whenFalse,
          line,
          endLine,
        };
        const start = node.field('initializer');
        return [start ? { kind: 'block', body: [...this.statement(start), branch] } : branch];
      }
      case 'for_statement':
        return [this.loop(node)];
      case 'expression_switch_statement':
      case 'type_switch_statement':
      case 'select_statement':
        return [this.switch(node)];
      case 'break_statement':
        return [{ kind: 'break' }];
      case 'continue_statement':
        return [{ kind: 'continue' }];
      default:
        return [];
    }
  }

  private import(spec: Syntax): Statement[] {
    const specifier = spec.field('path')?.text.slice(1, -1) ?? '';
    const local = spec.field('name')?.text ?? packageNameOf(specifier);
    if (local === '.') return [{ kind: 'importAll', specifier, line: spec.line }];
    this.imports.push({ local, specifier, line: spec.line });
    return [];
  }

  /** A constant without a value repeats the one before it. */
  private variables(node: Syntax): Statement[] {
    let repeated: Syntax | undefined;
    return specsOf(node).flatMap((spec, index): Statement[] => {
      this.iota = index;
      const written = spec.field('value') ?? (node.type === 'const_declaration' ? repeated : undefined);
      repeated = written;
      const names = spec.fields('name').map(({ text }) => name(text));
      const common = {
        kind: 'declare',
        type: spec.field('type') && type(spec.field('type')),
        line: spec.line,
      } as const;
      const value = written && this.expression(written);
      if (value && names.length > 1) return [{ ...common, target: { kind: 'listPattern', items: names }, value }];
      return names.map((target) => ({ ...common, target, value }));
    });
  }

  /** `value, ok := table[key]` and `value, ok := x.(T)` give a second result. */
  private assigned(left: Syntax | undefined, right: Syntax | undefined): Expression {
    const value = this.expression(right);
    if (left?.children.length !== 2) return value;
    if (value.kind === 'index') return call(name('<lookup>'), [value.object, value.key], value.line);
    return value.kind === 'cast' ? call(name('<assert>'), [value], left.line) : value;
  }

  private loop(node: Syntax): Statement {
    const common = { body: this.statement(node.field('body')), line: node.line, endLine: node.endLine };
    const [clause] = node.rest;
    if (clause?.type === 'range_clause') {
      const left = clause.field('left');
      const over = left?.children.length === 2 ? 'entries' : 'keys';
      return {
        kind: 'each',
        over,
        target: left && this.target(left),
        source: this.expression(clause.field('right')),
        ...common,
      };
    }
    if (clause?.type !== 'for_clause') return { kind: 'loop', test: clause && this.expression(clause), ...common };
    const condition = clause.field('condition');
    const [step] = this.statement(clause.field('update'));
    const update = step?.kind === 'expression' ? step.value : undefined;
    const loop: Statement = { kind: 'loop', test: condition && this.expression(condition), update, ...common };
    return { kind: 'block', body: [...this.statement(clause.field('initializer')), loop] };
  }

  private switch(node: Syntax): Statement {
    const subject = node.field('alias')?.text ?? temporary('switch', node.start);
    const written = node.field('value');
    const cases = node.children
      .filter((child) => child.type.endsWith('_case'))
      .map((clause): Case => {
        const { line, endLine } = clause;
        const values = clause.field('value')?.children.map((value) => this.expression(value));
        const tests = values?.map((value) => (written ? infix('==', name(subject), value, line) : value));
        const test = clause.type === 'default_case' ? undefined : tests ? anyOf(tests, line) : opaque();
        return { test, body: [{ kind: 'block', body: this.statements(clause.rest) }], line, endLine };
      });
    const start = [...this.statement(node.field('initializer')), declare(subject, this.expression(written), node.line)];
    return { kind: 'block', breakable: true, body: [...start, ...firstMatch(cases)] };
  }
}

export async function loadGo(): Promise<FrontEnd> {
  const parse = await loadParser('go');
  return (text, file) => new Lowering().module(parse(text), file);
}
