import { existsSync, statSync } from 'node:fs';
import { dirname, extname, relative, sep } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { exitCodeOf } from '../audit/verdict.ts';
import type { Report } from '../model/report.ts';
import { SEVERITIES, type Severity } from '../model/severity.ts';
import { compareWith, type EarlierRun, newPartOf } from '../report/new-since.ts';
import { type Format, FORMATS, render, type RenderOptions } from '../report/render.ts';
import { readEarlierRun } from './earlier-run.ts';
import { writeOutput } from './output.ts';

interface Destination {
  format: Format;
  output?: string;
}

export interface JudgingOptions extends Destination {
  also?: Destination[];
  failOn: Severity | 'never';
  newSince?: EarlierRun;
  verbose?: boolean;
}

function addDestination(typed: string, earlier: Destination[] = []): Destination[] {
  const [, name, output] = /^(\w+)=(.+)$/.exec(typed) ?? [];
  const format = FORMATS.find((known) => known === name);
  if (!format) throw new InvalidArgumentError(`Write it like sarif=report.sarif. Formats: ${FORMATS.join(', ')}.`);
  return [...earlier, { format, output }];
}

const BY_EXTENSION: Record<string, Format> = {
  '.json': 'json',
  '.sarif': 'sarif',
  '.md': 'markdown',
  '.html': 'html',
  '.xml': 'junit',
};

function formatByFileName(command: Command): void {
  const format = BY_EXTENSION[extname(command.opts<Destination>().output ?? '').toLowerCase()];
  if (format && command.getOptionValueSource('format') === 'default') command.setOptionValue('format', format);
}

/** A command with the options that every judging command shares. */
export const judgingCommand = (name: string): Command =>
  new Command(name)
    .addOption(new Option('--format <format>', 'how to print the report').choices(FORMATS).default('text'))
    .option('--output <file>', 'write the report to a file, in the format that its name shows unless --format is given')
    .option('--also <format=file>', 'write the report in a further format too (repeatable)', addDestination)
    .addOption(
      new Option('--fail-on <severity>', 'the lowest severity that gives exit code 1')
        .choices([...SEVERITIES, 'never'])
        .default('high'),
    )
    .option('--new-since <run>', 'fail only on what is new since this run folder or JSON report', readEarlierRun)
    .option('--verbose', 'also show low findings and what passed')
    .hook('preAction', formatByFileName);

/** Code scanning wants paths from the repository's root, which in CI is the working folder. */
function baseOf({ target, command, servers }: Report): string {
  if (servers.some(({ config }) => config) || command === 'portfolio' || !existsSync(target)) return '';
  const way = relative('.', statSync(target).isDirectory() ? target : dirname(target)).split(sep);
  return way[0] === '..' ? '' : way.join('/');
}

type Renderer<R> = (report: R, format: Format, settings: RenderOptions, output?: string) => Promise<string> | string;

export const withComparison = <R extends Report>(report: R, { newSince }: JudgingOptions): R =>
  newSince ? { ...report, ...compareWith(report, newSince) } : report;

/** Prints the report and sets the exit code. A command with pages of its own passes their renderer. */
export async function deliver<R extends Report>(
  judged: R,
  options: JudgingOptions,
  renderer: Renderer<R> = render,
): Promise<void> {
  const report = withComparison(judged, options);
  for (const { format, output } of [options, ...(options.also ?? [])]) {
    const onTerminal = output === undefined && process.stdout.isTTY;
    const settings: RenderOptions = {
      colour: onTerminal && process.stdout.hasColors(),
      width: onTerminal ? process.stdout.columns : undefined,
      verbose: options.verbose ?? false,
      failOn: options.failOn,
      base: baseOf(report),
    };
    await writeOutput(await renderer(report, format, settings, output), output);
  }
  process.exitCode = exitCodeOf(newPartOf(report), options.failOn);
}
