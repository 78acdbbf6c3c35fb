import { expect, test } from 'vitest';
import { progressOf } from '../../../src/dashboard/nodes/drain/pods.ts';

const pod = (name, more) => ({ namespace: 'a', name, action: 'EVICT', phase: 'PENDING', message: null, ...more });
const planned = [pod('gone'), pod('stopping'), pod('blocked'), pod('agent', { action: 'LEAVE', phase: 'SUCCEEDED' })];
const rehearsed = [pod('stopping'), pod('blocked', { message: 'A budget' }), pod('late')];
const shown = (pods) => pods.map(({ name, phase, message }) => [name, phase, message].filter(Boolean).join(' '));

test("goes by the Node's pods, and takes obstacles and late pods from a dry run", () => {
  const present = [pod('stopping', { _health: 'TERMINATING' }), pod('blocked'), pod('late')];
  expect(shown(progressOf(planned, rehearsed, present))).toEqual([
    ...['gone SUCCEEDED', 'stopping RUNNING', 'blocked PENDING A budget', 'agent SUCCEEDED', 'late PENDING'],
  ]);
});

test('calls no pod evicted without evidence', () => {
  expect(progressOf(planned, undefined, undefined)).toEqual(planned);
  expect(shown(progressOf(planned, rehearsed, undefined)).slice(0, 2)).toEqual(['gone SUCCEEDED', 'stopping PENDING']);
});
