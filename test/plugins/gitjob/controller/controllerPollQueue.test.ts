import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { PollQueue } from '../../../../src/plugins/gitjob/controller/git/pollQueue.ts';

function queueOf(slots) {
  const queue = new PollQueue(slots);
  const started = [];
  const ask = (key, request) =>
    queue.run({
      ...{ key, repository: key, server: `${key}'s`, urgent: false, suspect: false, ...request },
      poll: () => new Promise((resolve) => started.push({ key, resolve })),
    });
  return { ask, started };
}

test.for([
  ['polls of one repository', { repository: 'dead' }, 4],
  ['polls that failed last time', { suspect: true }, 8],
  ['polls of one server', { server: 'dead' }, 12],
])('%s leave room for others, up to the bound', ([, request, share]) => {
  const { ask, started } = queueOf(16);
  for (let index = 0; index < 20; index++) ask(`dead ${index}`, request);
  expect(started).toHaveLength(share);
  for (let index = 0; index < 20; index++) ask(`live ${index}`);
  expect(started).toHaveLength(16);
});

test('a poll that a run waits for goes first', async () => {
  const { ask, started } = queueOf(1);
  for (const key of ['running', 'routine', 'urgent']) ask(key, { urgent: key === 'urgent' });
  started[0].resolve();
  await settle();
  expect(started.map(({ key }) => key)).toEqual(['running', 'urgent']);
});

test('waiting requests share a poll, but never one that has begun', async () => {
  const { ask, started } = queueOf(1);
  const answers = Promise.all([ask('a'), ask('a'), ask('a', { urgent: true })]);
  started[0].resolve('old');
  await settle();
  started[1].resolve('new');
  expect(await answers).toEqual(['old', 'new', 'new']);
});

test('servers take turns', async () => {
  const { ask, started } = queueOf(1);
  for (const key of ['a1', 'a2', 'a3', 'b1', 'b2']) ask(key, { server: key[0] });
  for (let index = 0; index < 4; index++) {
    started[index].resolve();
    await settle();
  }
  expect(started.map(({ key }) => key)).toEqual(['a1', 'a2', 'b1', 'a3', 'b2']);
});
