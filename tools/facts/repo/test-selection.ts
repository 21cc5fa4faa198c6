import { posix } from 'node:path';
import type { ServerFacts } from '../server.ts';
import type { Gate } from './gates.ts';
import { type Invocation, optionValue } from './invocations.ts';
import { nearestFiles } from './nearby.ts';
import { findLines } from './search.ts';
import type { TestCase } from './tests.ts';

/** Undefined when the runner's configuration decides it in a way that is not read. */
type Selected = boolean | undefined;

const PYTEST_CONFIG = /^(pyproject\.toml|pytest\.ini|setup\.cfg|tox\.ini)$/;
const JS_CONFIG = /^((vite|vitest|jest|playwright)[\w.]*\.(config|workspace)[\w.]{0,40}|\.mocharc\.\w+|bunfig\.toml)$/;

/** Evaluates `a or b and not c`. */
function matchesMarks(expression: string, marks: string[]): Selected {
  if (expression.includes('(') || expression.includes('$')) return undefined;
  const holds = (term: string) => marks.includes(term.replace(/^not /, '').trim()) !== term.startsWith('not ');
  return expression.split(' or ').some((part) => part.split(' and ').every((term) => holds(term.trim())));
}

function isUnder(test: TestCase, { folder }: Invocation, path: string): boolean {
  const prefix = posix.join(folder, path.replace(/(::|\*|\.\.\.).*/, ''));
  return /^\.\/?$/.test(prefix) || test.at.file.startsWith(prefix);
}

function inNamedPaths({ repo }: ServerFacts, test: TestCase, command: Invocation): boolean {
  const { args, folder } = command;
  const ignoring = /^--(ignore|deselect|exclude)/;
  const ignored = args.flatMap((arg, index) =>
    ignoring.test(arg) ? [arg.split('=')[1] ?? args[index + 1] ?? ''] : [],
  );
  if (ignored.some((path) => (path.includes('*') ? path.includes(test.label ?? '\0') : isUnder(test, command, path)))) {
    return false;
  }
  const exists = (path: string) => {
    const start = posix.join(folder, path.replace(/(::|\*|\.\.\.).*/, ''));
    return repo.files.some((file) => file.startsWith(start));
  };
  const paths = args.filter(
    (arg, index) =>
      !arg.startsWith('-') &&
      !/^--(cov|ignore|deselect|exclude|config)$|^-[cmk]$/.test(args[index - 1] ?? '') &&
      !/^(test|run)$/.test(arg) &&
      exists(arg),
  );
  return paths.length === 0 || paths.some((path) => isUnder(test, command, path));
}

function byPytest(server: ServerFacts, test: TestCase, { args }: Invocation): Selected {
  const configuration = nearestFiles(server, PYTEST_CONFIG).map((file) => server.repo.read(file));
  const preset = /^addopts\b[^]{0,400}?-m["', ]+\\?["']?([\w ()]+)/m.exec(configuration.join('\n'))?.[1];
  const expression = optionValue(args, '-m') ?? preset;
  if (expression) return matchesMarks(expression, test.marks);
  if (test.kind === 'offline') return true;
  const keywords = optionValue(args, '-k');
  if (keywords) return keywords.includes(test.label ?? '') ? !keywords.includes('not ') : undefined;
  const conftests = server.files.filter((file) => file.endsWith('conftest.py'));
  if (findLines(server.repo, conftests, /pytest_collection_modifyitems|pytest_runtest_setup/).length === 0) return true;
  return args.some((arg) => arg.startsWith('--') && arg.includes(test.label ?? '')) || undefined;
}

function byGoTest(test: TestCase, { args }: Invocation): Selected {
  const tags = optionValue(args, '-tags', '--tags')?.split(/[, ]/) ?? [];
  if (test.marks.length > 0 && !test.marks.some((mark) => tags.includes(mark))) return false;
  const names = (option: string) =>
    optionValue(args, option)
      ?.match(/\w+/g)
      ?.some((word) => test.name.includes(word));
  if (args.includes('-short') && test.body.includes('Short()')) return false;
  return names('-skip') !== true && names('-run') !== false;
}

function byJsRunner(server: ServerFacts, { label, kind }: TestCase, { args }: Invocation): Selected {
  if (kind === 'offline' || !label || args.some((arg) => arg.includes(label))) return true;
  const isConfigured = nearestFiles(server, JS_CONFIG).some((file) =>
    /\b(include|exclude|testMatch|testRegex|testPathIgnorePatterns|projects)\b/.test(server.repo.read(file) ?? ''),
  );
  return isConfigured ? undefined : true;
}

/** Whether a test run in CI really runs a test. */
export function selects(server: ServerFacts, { command, step }: Gate, test: TestCase): Selected {
  if (!command) return undefined;
  const language = /^(py|unittest|hatch)/.test(command.program)
    ? '.py'
    : /^(go|ginkgo)/.test(command.program)
      ? '.go'
      : '';
  if ((/\.(py|go)$/.exec(test.at.file)?.[0] ?? '') !== language || !inNamedPaths(server, test, command)) return false;
  const isSet = (name: string) =>
    name in step.env || step.commands.some(({ words }) => words.some((word) => word.startsWith(`${name}=`)));
  if (test.kind === 'live' && test.switches.length > 0 && !test.switches.some(isSet)) {
    // Asked for by name but without its variables, it may still get them from the runner.
    return command.args.some((arg) => arg === test.label) ? undefined : false;
  }
  if (language === '.py') return byPytest(server, test, command);
  return language === '.go' ? byGoTest(test, command) : byJsRunner(server, test, command);
}
