import { existsSync } from 'node:fs';
import { withLock } from '../../audit/lock.ts';
import { InputError } from '../../model/input-error.ts';
import { type CsvFile, newCsvFile, readCsvFile, writeCsvFile } from './csv-file.ts';
import { applyUpdate, indexOf, REPO_COLUMNS, serverRows, valueOf } from './csv-rows.ts';
import { awaitsAudit, FIELDS, parseBoolean } from './tracker.ts';
import type { Pulled, TrackedServer, Tracker, Update, Updated } from './tracker.ts';

const COLUMNS = ['server_name', ...FIELDS];

export class CsvTracker implements Tracker {
  constructor(readonly label: string) {}

  private read(): CsvFile {
    return (existsSync(this.label) ? readCsvFile(this.label) : undefined) ?? newCsvFile(COLUMNS);
  }

  async health(): Promise<string[]> {
    if (!existsSync(this.label)) return [`${this.label} does not exist yet. The first update creates it.`];
    const file = this.read();
    return COLUMNS.filter((column) => indexOf(file, column) < 0).map(
      (column) => `The column ${column} is added when it is first written.`,
    );
  }

  async list(): Promise<TrackedServer[]> {
    const file = this.read();
    return serverRows(file).map((row) => {
      const value = (column: string) => valueOf(file, row, column);
      return {
        server_name: value('server_name') ?? '',
        ...Object.fromEntries(FIELDS.map((field) => [field, value(field)])),
        findings: /^\d+([.,]0{1,2})?$/.test(value('findings') ?? '')
          ? parseInt(value('findings') ?? '', 10)
          : value('findings'),
        production_ready: parseBoolean(value('production_ready') ?? '') ?? value('production_ready'),
      };
    });
  }

  update(update: Update): Promise<Updated> {
    return withLock(this.label, async () => {
      const file = this.read();
      const updated = applyUpdate(file, update, this.label);
      if (updated.changed.length > 0 && !update.dryRun) await writeCsvFile(this.label, file);
      return updated;
    });
  }

  async pull(all: boolean): Promise<Pulled> {
    if (!existsSync(this.label)) throw new InputError(`${this.label} does not exist. Name the tracker with --path.`);
    const file = this.read();
    const repoColumn = REPO_COLUMNS.find((column) => indexOf(file, column) >= 0);
    if (!repoColumn)
      throw new InputError(`${this.label} has no column named repo. Add one, with each server's git URL or folder.`);
    const rows = serverRows(file)
      .filter((row) => all || awaitsAudit(valueOf(file, row, 'audit_status')))
      .map((row) => ({
        name: valueOf(file, row, 'server_name'),
        repo: valueOf(file, row, repoColumn),
        path: valueOf(file, row, 'path'),
      }));
    return {
      servers: rows.filter(({ repo }) => repo),
      warnings: rows.filter(({ repo }) => !repo).map(({ name }) => `${name}: left out, as it has no repo.`),
    };
  }
}
