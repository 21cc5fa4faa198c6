import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatMap } from '../../tools/cli/tune.ts';

test("our flatMap gives what the language's does", () => {
  const items = fc.sparseArray(fc.oneof(fc.anything(), fc.sparseArray(fc.anything())));
  const map = (item: unknown, index: number, all: unknown[]) => (index % 3 ? item : [[item], index, all.length]);
  fc.assert(
    fc.property(items, (list) => {
      expect(flatMap.call(list, map)).toStrictEqual(list.flatMap(map));
    }),
    { seed: 1 },
  );
});
