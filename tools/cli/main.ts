import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { commands } from '#generated/commands';
import { version } from '#generated/version';
import { InputError } from '../model/input-error.ts';
import { addExamples } from './examples.ts';
import { say } from './output.ts';
import { tuneRuntime } from './tune.ts';

const EXAMPLES = `
Examples:
  mcp-audit ./my-server                 audit a server and write a run folder
  mcp-audit scan npm:some-server@1.2.0  vet a package before installing it
  mcp-audit config                      check the servers that your clients are set to run
  mcp-audit live -- node server.js      test a running server`;

/** A bare word that names no folder is a mistyped command, and gets a suggestion. */
const startsAnAudit = (first: string): boolean =>
  !/^(-h|--help|-V|--version)$/.test(first) && (!/^[a-z]+(-[a-z]+)?$/.test(first) || existsSync(first));

export function subcommandsOf(command: Command): Command[] {
  return command.commands.flatMap((subcommand) => [subcommand, ...subcommandsOf(subcommand)]);
}

export async function programFor(first?: string): Promise<Command> {
  const program = new Command('mcp-audit')
    .description('Audits MCP servers offline, with evidence, and says what it could not decide.')
    .version(version)
    .enablePositionalOptions()
    .addHelpText('after', EXAMPLES);
  // Only the named command is loaded, as start-up is most of a small scan's time.
  const named = Object.entries(commands).filter(([name]) => name === first);
  for (const [, load] of named.length > 0 ? named : Object.entries(commands))
    program.addCommand((await load()).default());
  for (const command of [program, ...subcommandsOf(program)]) addExamples(command.exitOverride());
  if (named.length === 0) program.showHelpAfterError(`There is no folder of that name either. See "mcp-audit --help".`);
  return program;
}

async function dispatch(typed: string[]): Promise<void> {
  const [first] = typed;
  if (first === '--version' || first === '-V') return void process.stdout.write(`${version}\n`);
  const args = first && !Object.hasOwn(commands, first) && startsAnAudit(first) ? ['audit', ...typed] : typed;
  const program = await programFor(args[0]);
  tuneRuntime();
  await program.parseAsync(args, { from: 'user' });
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  say(`mcp-audit: ${error instanceof InputError ? error.message : `stopped: ${String(error)}`}`);
  if (process.env.MCP_AUDIT_DEBUG && error instanceof Error) say(error.stack ?? '');
  process.exitCode = 2;
}

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    say(`mcp-audit: cannot write the report: ${error.message}`);
    process.exitCode = 2;
  });
  await dispatch(args).catch(fail);
}
