import { expect, test } from 'vitest';
import { Pacer } from '../../../src/engine/quotas/pacer.ts';

/** An operation of so many slices, each of which writes its name. A heavy one asks for all its work at once. */
async function work(order, name, slices, heavy = false) {
  const pacer = new Pacer(name[0]);
  const slice = () => pacer.turn(129).then(() => order.push(name));
  if (heavy) await Promise.all(Array.from({ length: slices }, slice));
  else for (let count = 0; count < slices; count++) await slice();
}

test("one caller's many operations do not stand in front of another's", async () => {
  const order = [];
  await Promise.all([...['a1', 'a2', 'a3', 'a4'].map((name) => work(order, name, 2)), work(order, 'b1', 2)]);
  expect(order.slice(0, 4)).toEqual(['a1', 'b1', 'a1', 'b1']);
});

test('heavy operations run to their end, those of two callers at a time, and hold up no ordinary one', async () => {
  const order = [];
  // b1 outlasts the others, so they go one after another beside it.
  const heavy = Object.entries({ a1: 8, a2: 8, b1: 30, c1: 8 }).map(([name, slices]) =>
    work(order, name, slices, true),
  );
  await Promise.all([...heavy, work(order, 'a3', 2)]);
  const span = (name) => [order.indexOf(name), order.lastIndexOf(name)];
  const running = (at) => ['a1', 'a2', 'b1', 'c1'].filter((name) => span(name)[0] <= at && at <= span(name)[1]);
  expect(Math.max(...order.map((_, at) => running(at).length))).toBe(2);
  expect(span('c1')[1]).toBeLessThan(span('a2')[0]);
  expect(span('a3')[1]).toBeLessThan(5);
});

test('a caller who was idle goes first once, and then takes turns', async () => {
  const order = [];
  const busy = ['x', 'y'].map((name) => work(order, name, 3));
  await work(order, 'z', 1);
  order.length = 0;
  await Promise.all([...busy, work(order, 'n', 2)]);
  expect(order.slice(0, 4)).toEqual(['n', 'x', 'y', 'n']);
});
