import { expect, test } from 'vitest';
import { atOnce } from '../../../src/base/scheduler.ts';
import { readJsonPatch } from '../../../src/engine/writes/jsonPatch.ts';

const kind = {
  kind: 'Free',
  group: 'acme.io',
  plural: 'frees',
  shape: { form: 'object', fields: new Map(), open: true },
};
const add = (path, value = 1) => ({ op: 'add', path, value });

test('a value is expected in the result unless a later operation changes it, its parent or a part of it', () => {
  const patch = [
    ...['/spec/same', '/spec/parent/a', '/spec/moved', '/spec/kept'].map((path) => add(path)),
    add('/spec/whole', { part: 1 }),
    add('/spec/same', 2),
    { op: 'remove', path: '/spec/parent' },
    { op: 'remove', path: '/spec/whole/part' },
    { op: 'move', from: '/spec/moved', path: '/spec/keptToo' },
    { op: 'test', path: '/spec/kept', value: 1 },
  ];
  expect(atOnce(readJsonPatch(kind, patch, undefined)).expected).toEqual([
    { spec: { kept: 1 } },
    { spec: { same: 2 } },
  ]);
});

test('a long patch can be interrupted after each operation', () => {
  const patch = Array.from({ length: 1000 }, (_, index) => add(`/spec${'/a'.repeat(97)}/key${index}`));
  expect([...readJsonPatch(kind, patch, undefined)].length).toBeGreaterThanOrEqual(patch.length);
});
