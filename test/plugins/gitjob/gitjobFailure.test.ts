import { expect, test } from 'vitest';
import { failureOf } from '../../../src/kube/podTrouble.ts';

const pod = (minute, status) => ({ metadata: { creationTimestamp: `2026-01-01T00:0${minute}:00Z` }, status });
const exited = (exitCode, more) => ({
  containerStatuses: [{ name: 'main', state: { terminated: { exitCode, ...more } } }],
});
const restarted = (state) => ({
  containerStatuses: [{ name: 'main', state, lastState: { terminated: { exitCode: 3 } } }],
});
const BACKOFF = 'BackoffLimitExceeded: limit';

test.for([
  ['no pod', [], BACKOFF, BACKOFF],
  ['the newest pod', [pod(2, exited(2)), pod(1, exited(1))], BACKOFF, 'Container main exited with code 2'],
  [
    'a kill',
    [pod(1, exited(137, { reason: 'OOMKilled' }))],
    BACKOFF,
    'Container main exited with code 137 (OOMKilled)',
  ],
  ['a container that runs again', [pod(1, restarted({ running: {} }))], BACKOFF, 'Container main exited with code 3'],
  [
    'a container that ran again and was killed',
    [{ metadata: { deletionTimestamp: 'now' }, status: restarted({ terminated: { exitCode: 143 } }) }],
    BACKOFF,
    'Container main exited with code 3',
  ],
  ['an eviction', [pod(1, { phase: 'Failed', message: 'Low on memory' })], BACKOFF, 'Low on memory'],
  ['a deadline', [pod(1, exited(143))], 'DeadlineExceeded', 'DeadlineExceeded. Container main exited with code 143'],
])('a failure is explained from %s', ([, pods, jobReason, message]) => {
  expect(failureOf(pods, jobReason)).toBe(message);
});
