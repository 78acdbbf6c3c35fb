import { expect, test } from 'vitest';
import { runHistory } from '../../../../src/plugins/gitjob/annotations.ts';
import { tidyingOf } from '../../../../src/plugins/gitjob/controller/runs/endRuns.ts';
import { recordOf } from '../../../../src/plugins/gitjob/controller/runs/history.ts';

/** One Job for each state, oldest first. A Job that has `ended` is not yet `recorded` so. Gives generations and TTLs. */
function tidied(states, { ofGitJob, ofJobs } = {}) {
  const jobs = states.map((state, index) => ({
    metadata: {
      name: 'site',
      uid: `${index}`,
      annotations: { generation: `${index + 1}`, 'kubegate.dev/ordinal': '0', ...ofJobs },
    },
    status: { conditions: state === 'running' ? [] : [{ type: 'Complete', status: 'True' }] },
  }));
  const records = jobs.map((job, index) => ({
    ...recordOf(job),
    phase: states[index] === 'recorded' ? 'SUCCEEDED' : undefined,
  }));
  const annotations = { ...ofGitJob, ...runHistory.write({ metadata: { uid: 'u' } }, records) };
  return tidyingOf({ metadata: { uid: 'u', annotations } }, jobs).map(({ job, ttl }) => [
    recordOf(job).generation,
    ttl ?? 'delete',
  ]);
}

test('the five newest Jobs are kept, and an older one until its outcome is recorded', () => {
  const five = Array(5).fill('recorded');
  expect(tidied(five)).toEqual([]);
  expect(tidied(['recorded', 'ended', ...five])).toEqual([[1, 'delete']]);
  expect(tidied([...five, 'running'])).toEqual([[1, 'delete']]);
});

test('a Job is given its time to live only once its outcome is recorded', () => {
  expect(tidied(['recorded', 'ended', 'running'], { ofJobs: { 'kubegate.dev/ttl-seconds': '0' } })).toEqual([[1, 0]]);
});

test.for([
  [undefined, []],
  ['mistyped', []],
  ['replace', [[1, 'delete']]],
])('with the concurrency %s, a later run stops the Jobs %j', ([concurrency, stopped]) => {
  expect(tidied(['running', 'running'], { ofGitJob: { 'kubegate.dev/concurrency': concurrency } })).toEqual(stopped);
});
