import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readList } from '../../../src/cluster/connection/listStream.ts';
import { parseJson } from '../../../src/encoding/json.ts';

async function read(text, size) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  const items = [];
  const metadata = await readList(chunks(), ({ object }) => items.push(object));
  return { metadata, items };
}

const awkward = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ']', ',', 'é', '日', '😀', '\n') });
const item = fc.dictionary(awkward, fc.oneof(awkward, fc.array(fc.array(awkward)), fc.jsonValue({ maxDepth: 2 })));

test('a list gives the same items wherever its bytes are cut', async () => {
  const sizes = fc.integer({ min: 1, max: 60 });
  const property = fc.asyncProperty(
    fc.array(item),
    awkward,
    sizes,
    fc.boolean(),
    async (items, token, size, custom) => {
      const metadata = { resourceVersion: '7', continue: token };
      // A custom kind's list has its metadata after its items.
      const text = custom ? JSON.stringify({ items, metadata }, null, 1) : JSON.stringify({ metadata, items });
      expect(await read(text, size)).toEqual(parseJson(text));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a list that is cut short is never taken for a whole one', async () => {
  const text = '{"metadata":{"resourceVersion":"7"},"items":[{"a":"}]}"},{"b":[1]}]}';
  for (let length = 0; length < text.length; length++)
    await expect(read(text.slice(0, length), 5)).rejects.toThrow('not JSON');
  expect((await read('{"metadata":{},"items":null}', 5)).items).toEqual([]);
});
