import { formatLocation, type Location } from '../../../model/location.ts';
import type { Interpreter } from '../flow/interpreter.ts';
import type { Program } from '../program.ts';
import { nodesOf } from '../walk.ts';

const METHODS = 'tool|registerTool|addTool|add_tool|AddTool';
const REGISTERS = new RegExp(`^(${METHODS})$`);
const MENTIONS = new RegExp(`\\.(${METHODS})\\(`);

/** Registrations in loops that were taken to have no rounds. What they loop over is filled in a way that was not seen. */
export function missedRegistrations(m: Interpreter, program: Program): Location[] {
  const written = [...program.modules]
    .filter(([file]) => MENTIONS.test(program.repo.read(file) ?? ''))
    .flatMap(([file, { body }]) =>
      nodesOf(body, 'each')
        .filter((loop) => m.everRun.has(loop))
        .map((loop) =>
          nodesOf(loop.body, 'call')
            .filter(({ callee }) => callee.kind === 'member' && REGISTERS.test(callee.name))
            .map(({ line }) => ({ file, line })),
        ),
    );
  if (written.flat().length === 0) return [];
  const files = new Set(written.flat().map(({ file }) => file));
  const sites = [...m.calls, ...m.happenings].filter(({ at }) => files.has(at.file));
  const reached = new Set(sites.map(({ at }) => formatLocation(at)));
  return written.flatMap((places) => (places.some((at) => reached.has(formatLocation(at))) ? [] : places.slice(0, 1)));
}
