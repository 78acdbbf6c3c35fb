import { expect, test } from 'vitest';
import { runHistory } from '../../../src/plugins/gitjob/annotations.ts';
import { healthOf } from '../../../src/plugins/gitjob/health.ts';
import { stateOf } from '../../../src/plugins/gitjob/runs/phase.ts';

/** A GitJob at generation 2. With `runs`, kubegate's controller has it. */
function gitJob({ runs, annotations, ...status } = {}) {
  const metadata = { uid: 'u', generation: 2 };
  const recorded = runs && runHistory.write({ metadata }, runs);
  return {
    metadata: { ...metadata, annotations: { ...recorded, ...annotations } },
    status: { observedGeneration: 2, ...status },
  };
}
const run = (phase, generation = 2) => [
  { generation, ordinal: 0, job: { name: 'j', uid: 'j' }, phase, message: 'why' },
];
const stalled = (reason) => [null, { type: 'Stalled', status: 'True', reason, message: reason }];
const hostKey = [{ type: 'HostKeyVerified', status: 'False', message: 'Any host key' }];

test.for([
  ['whose run succeeded', { runs: run('SUCCEEDED') }, 'READY', undefined],
  ['whose run is going', { runs: run() }, 'PROGRESSING', 'A Job is running.'],
  ['whose run failed', { runs: run('FAILED') }, 'FAILED', 'why'],
  ['whose polls fail', { runs: run('SUCCEEDED'), conditions: stalled('PollFailed') }, 'FAILED', 'PollFailed'],
  [
    'that is paused and failed',
    { runs: run('FAILED'), annotations: { 'kubegate.dev/paused': 'True' } },
    'SUSPENDED',
    /paused/,
  ],
  [
    'triggered after a failure',
    { runs: run('FAILED', 1), observedGeneration: 1, conditions: stalled('Stalled') },
    'PROGRESSING',
    /^Waiting/,
  ],
  [
    'held up by a quota',
    { runs: [], observedGeneration: 1, conditions: stalled('JobNotCreated') },
    'PROGRESSING',
    /JobNotCreated/,
  ],
  ['that checks no host key', { runs: run('SUCCEEDED'), conditions: hostKey }, 'READY', 'Any host key'],
  [
    'with a mistyped annotation',
    { runs: run('SUCCEEDED'), annotations: { 'kubegate.dev/concurrency': 'queue' } },
    'READY',
    /not "queue"/,
  ],
  [
    'with a mistyped pause',
    { runs: run('SUCCEEDED'), annotations: { 'kubegate.dev/paused': 'yes' } },
    'SUSPENDED',
    /not "yes"/,
  ],
  ["under Rancher's, succeeded", { jobStatus: 'Current', commit: 'a', lastExecutedCommit: 'a' }, 'READY', undefined],
  [
    "under Rancher's, running",
    { jobStatus: 'Current', commit: 'b', lastExecutedCommit: 'a' },
    'PROGRESSING',
    /latest commit/,
  ],
  ["under Rancher's, failed", { jobStatus: 'Failed', commit: 'a' }, 'FAILED', 'The last Job failed.'],
  [
    "under Rancher's, with a bad URL",
    { observedGeneration: undefined, conditions: stalled('Stalled') },
    'FAILED',
    'Stalled',
  ],
])('a GitJob %s', ([, status, health, message]) => {
  expect(healthOf(gitJob(status))).toEqual({
    health,
    message: message instanceof RegExp ? expect.stringMatching(message) : message,
  });
});

test.for([
  ['our failed Job', { runs: run('FAILED', 1), conditions: stalled('Stalled') }],
  [
    'our run that could not start',
    {
      runs: run('FAILED', 1),
      conditions: [...stalled('CannotStart'), { type: 'Synced', status: 'False', message: 'CannotStart' }],
    },
  ],
  ["Rancher's failed Job", { jobStatus: 'Failed', conditions: stalled('Stalled') }],
])('a pending run does not repeat the message of %s', ([, status]) => {
  expect(stateOf(gitJob({ ...status, observedGeneration: 1 }), { generation: 2 })).toEqual({
    phase: 'PENDING',
    note: 'Waiting for the controller to make the Job.',
  });
});
