import { type Language } from '../ir.ts';
import { apiTable } from './api-table.ts';
import { FILE_SINKS } from './sinks/files.ts';
import { PROCESS_SINKS } from './sinks/processes.ts';
import { QUERY_SINKS } from './sinks/queries.ts';
import { REQUEST_SINKS } from './sinks/requests.ts';
import type { Sink } from './sinks/sink.ts';

const TABLES = [PROCESS_SINKS, FILE_SINKS, REQUEST_SINKS, QUERY_SINKS];
const rowsFor = (language: Language): Record<string, Sink> =>
  Object.fromEntries(TABLES.flatMap((table) => Object.entries(table[language] ?? {})));

const find = apiTable({ javascript: rowsFor('javascript'), python: rowsFor('python'), go: rowsFor('go') });

/** A reply's `get` reads a field, whichever client the reply came from. */
const INSIDE_A_REPLY = /(\(\).{0,240}|^[?<].*)\.(json\(\)|headers|cookies|params|data)[.[]/;

export const sinkOf = (language: Language, api: string): Sink | undefined => {
  const sink = find(language, api);
  return sink && !INSIDE_A_REPLY.test(api) ? sink : undefined;
};
