import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { run, SLICE_VALUES, Task, turn } from '../../src/base/scheduler.ts';

/** The scheduler is one for the process, and takes a few turns to find that it has nothing left to do. */
beforeEach(async () => {
  await turn(undefined, SLICE_VALUES + 1);
  for (let count = 0; count < 3; count++) await new Promise(setImmediate);
});

/** An operation of so many slices, each of which writes its name. A heavy one asks for all its work at once. */
async function work(order, name, slices, heavy = false) {
  const task = new Task(name[0]);
  const slice = () => task.turn(SLICE_VALUES + 1).then(() => order.push(name));
  if (heavy) await Promise.all(Array.from({ length: slices }, slice));
  else for (let count = 0; count < slices; count++) await slice();
}

test("one caller's many operations do not stand in front of another's", async () => {
  const order = [];
  await Promise.all([...['a1', 'a2', 'a3', 'a4'].map((name) => work(order, name, 2)), work(order, 'b1', 2)]);
  expect(order.slice(0, 4).map(([caller]) => caller)).toEqual(['b', 'a', 'b', 'a']);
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
  expect(order.slice(0, 4)).toEqual(['n', 'y', 'x', 'n']);
});

/** A clock that moves only when the function that this gives is called. */
function stoppedClock() {
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  return (ms) => (now += ms);
}

test('long work is done in slices, in turn with that of other callers, and its failure reaches whoever ran it', async () => {
  const [pass, order] = [stoppedClock(), []];
  function* steps(name) {
    for (let step = 0; step < 6; step++) {
      order.push(name);
      pass(6);
      yield;
    }
    if (name === 'b') throw new Error('failed');
    return name;
  }
  const outcomes = await Promise.allSettled([run(steps('a'), 'a'), run(steps('b'), 'b')]);
  expect(outcomes).toMatchObject([{ value: 'a' }, { reason: { message: 'failed' } }]);
  expect(order.join('')).toBe('aabbaabbaabb');
});

test('a stream that is all there at once lets the event loop turn', async () => {
  const pass = stoppedClock();
  let seen = '';
  for (const chunk of 'abcdef') {
    await turn();
    seen += chunk;
    pass(4);
    setImmediate(() => (seen += seen.endsWith('|') ? '' : '|'));
  }
  expect(seen).toBe('abc|def');
});

test("however many callers are busy, the gateway's own work gets every other slice", async () => {
  const order = [];
  const callers = [...'abcdefgh'].map((name) => work(order, name, 1));
  for (let step = 0; step < 4; step++) await turn(undefined, SLICE_VALUES + 1).then(() => order.push('own'));
  await Promise.all(callers);
  expect(order.lastIndexOf('own')).toBeLessThan(8);
});
