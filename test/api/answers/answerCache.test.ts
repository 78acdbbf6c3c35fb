import { setImmediate as settle } from 'node:timers/promises';
import { afterAll, expect, test, vi } from 'vitest';
import { AnswerCache } from '../../../src/api/answers/answerCache.ts';

// A request gives up on another's execution after a time, which must not pass because the machine is slow.
vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
afterAll(() => void vi.useRealTimers());

/** A cache, and the executions that it has begun. `finish` ends one, with a read log of these properties. */
function cacheWithExecutions() {
  const cache = new AnswerCache();
  const executions = [];
  async function ask(id = 'a') {
    const { answer } = await cache.answer('key', { id }, (share) => {
      share();
      const answer = { length: 1, number: executions.length };
      const reads = { current: true, bytes: 0, holdsFor: async (caller) => caller.id !== 'stranger' };
      return new Promise((resolve) =>
        executions.push({ reads, finish: (log) => resolve({ answer, reads: Object.assign(reads, log) }) }),
      );
    });
    return answer.number;
  }
  async function finish(number, log) {
    await settle();
    executions[number].finish(log);
  }
  return { ask, finish, executions };
}

test('identical requests in flight share one execution, but for a caller with other rights', async () => {
  const { ask, finish } = cacheWithExecutions();
  const answers = Promise.all([ask(), ask('b'), ask('stranger'), ask('c')]);
  for (const number of [0, 1]) await finish(number);
  expect(await answers).toEqual([0, 0, 1, 0]);
});

test('those who came during an execution that a change overtook share the next one', async () => {
  const { ask, finish } = cacheWithExecutions();
  const answers = Promise.all([ask(), ask('b'), ask('c'), ask('d')]);
  await finish(0, { current: false });
  await settle();
  const late = ask('e');
  await finish(1, { current: false });
  await finish(2);
  expect([...(await answers), await late]).toEqual([0, 1, 1, 1, 2]);
});

test("what was read with one caller's token is not shared, nor waited for again", async () => {
  const { ask, finish, executions } = cacheWithExecutions();
  const answers = Promise.all([ask(), ask()]);
  for (const number of [0, 1]) await finish(number, { fetchedBy: 'a', current: false });
  expect(await answers).toEqual([0, 1]);
  void [ask(), ask()];
  await settle();
  expect(executions).toHaveLength(4);
});

test('an answer is kept from its second time on, until what it read changes', async () => {
  const { ask, finish, executions } = cacheWithExecutions();
  for (const number of [0, 1]) await Promise.all([ask(), finish(number)]);
  expect(await ask()).toBe(1);
  executions[1].reads.current = false;
  expect((await Promise.all([ask(), finish(2)]))[0]).toBe(2);
});
