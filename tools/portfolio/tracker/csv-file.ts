import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { temporaryName } from '../../audit/files.ts';
import { decode } from '../../facts/read-text.ts';
import { InputError, messageOf } from '../../model/input-error.ts';
import { lineAt } from '../../model/location.ts';
import { visible } from '../../model/text.ts';

export interface Row {
  cells: string[];
  /** The row as it was read, line ending included. Without it the row is written from its cells. */
  raw?: string;
}

/** A sheet that is written back as it was read, apart from the rows that changed. */
export interface CsvFile {
  /** A byte-order mark, Excel's `sep=` line, a title: whatever stands above the header. */
  preamble: string;
  header: Row;
  rows: Row[];
  delimiter: string;
  newline: string;
  encoding: 'utf8' | 'utf16le';
}

const HEADER_LINE = /^(?:.*[,;\t|])?[" ]{0,3}server[_ -]?name[" ]{0,3}(?:[,;\t|].*)?$/im;
const DELIMITERS = [',', ';', '\t', '|'];

export const columnKey = (title: string): string =>
  title.trim().toLowerCase().replace(/[ -]+/g, '_').replace('servername', 'server_name');

/** A cell that no spreadsheet takes for a formula, even one that splits it at another delimiter. */
export const asText = (value: string): string =>
  visible(value)
    .replace(/([,;|]"*)(?=[=+\-@＝＋－＠])/g, '$1 ')
    .replace(/^(?=\s*["=+\-@＝＋－＠])/, "'");

/** The value that `asText` was given. */
export const fromText = (cell: string): string => cell.trim().replace(/^'(?=\s*["=+\-@＝＋－＠])/, '');

export const newCsvFile = (columns: string[]): CsvFile => ({
  preamble: '',
  header: { cells: columns },
  rows: [],
  delimiter: ',',
  newline: '\r\n',
  encoding: 'utf8',
});

function parseRows(text: string, delimiter: string): Row[] {
  const options = {
    delimiter,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ['\r\n', '\n', '\r'],
  };
  const records = parse(text, options) as unknown as { record: string[]; info: { bytes: number } }[];
  const bytes = Buffer.from(text);
  return records.map(({ record, info }, index) => ({
    cells: record,
    raw: bytes.subarray(records[index - 1]?.info.bytes ?? 0, info.bytes).toString(),
  }));
}

/** Undefined for an empty file. */
export function readCsvFile(path: string): CsvFile | undefined {
  try {
    const bytes = readFileSync(path);
    const text = decode(bytes);
    if (text.trim() === '') return undefined;
    // Writing it back would destroy every letter that could not be read.
    const unreadable = text.search(/[\uFFFD\0]/);
    if (unreadable >= 0)
      throw new Error(`line ${lineAt(text, unreadable)} is not UTF-8. Save the file as "CSV UTF-8".`);
    const found = HEADER_LINE.exec(text);
    if (!found) throw new Error('no row has a server_name column.');
    const columnsBy = (delimiter: string) => found[0].replace(/"[^"]*"/g, '').split(delimiter).length;
    const [delimiter = ','] = [...DELIMITERS].sort((a, b) => columnsBy(b) - columnsBy(a));
    const [header = { cells: [] }, ...rows] = parseRows(text.slice(found.index), delimiter);
    const hasMark = (bytes[0] ?? 0) >= 0xef;
    return {
      preamble: `${hasMark ? '\uFEFF' : ''}${text.slice(0, found.index)}`,
      header,
      rows,
      delimiter,
      newline: /\r\n|\n|\r/.exec(text)?.[0] ?? '\r\n',
      encoding: bytes[0] === 0xff ? 'utf16le' : 'utf8',
    };
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export async function writeCsvFile(path: string, { preamble, header, rows, delimiter, newline, encoding }: CsvFile) {
  const lines = [header, ...rows]
    .map(
      ({ cells, raw }) => raw ?? stringify([cells], { delimiter, record_delimiter: newline, quoted_match: /[\r\n]/ }),
    )
    .map((line) => (/[\r\n]$/.test(line) ? line : line + newline));
  // Given a buffer, the library writes once, and takes the part that fits on a full disk for the whole.
  const bytes = Readable.from(Buffer.from(preamble + lines.join(''), encoding));
  await writeFile(path, bytes, { tmpCreate: temporaryName }).catch((error: unknown) => {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  });
}
