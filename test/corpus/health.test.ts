// Other operators' objects, against the health that Argo CD's contributors expect of them.
import { describe, expect, test } from 'vitest';
import { healthOf } from '../../src/model/kindHealth.ts';
import { corpusText } from '../support/corpus.ts';
import { schemalessKindOf } from '../support/health.ts';

const cases = corpusText('health', 'cases.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const healthy = cases.filter(({ health }) => health === 'Healthy');
const unhealthy = cases.filter(({ health }) => health === 'Degraded' || health === 'Progressing');

const DELETED = ['TERMINATING', 'The sample has a deletionTimestamp.'];

/** Each object whose answer is not the expected one, with the answer that it gets and why that is right. */
const EXCEPTIONS = {
  'apps.openshift.io/DeploymentConfig/testdata/healthy_zero_replicas.yaml': [
    'PROGRESSING',
    'Its spec wants three pods, and it has none.',
  ],
  'cluster.x-k8s.io/MachinePool/testdata/scaling_provisioned.yaml': [
    'PROGRESSING',
    'It has two of its three machines, so a write that scaled it has not taken effect.',
  ],
  'kafka.strimzi.io/KafkaBridge/testdata/healthy.yaml': DELETED,
  'kafka.strimzi.io/KafkaConnect/testdata/healthy.yaml': DELETED,
  'kafka.strimzi.io/KafkaConnector/testdata/healthy.yaml': DELETED,
};

function share(samples, judge, health) {
  return samples.filter(({ object }) => judge(object) === health).length / samples.length;
}

describe('with the rules of their own', () => {
  const judge = (object) => healthOf(schemalessKindOf(object), object).health;

  test('at most 3% of the unhealthy objects are READY, and at least 90% of the healthy ones', () => {
    expect([healthy.length, unhealthy.length]).toEqual([93, 188]);
    expect(share(unhealthy, judge, 'READY')).toBeLessThanOrEqual(0.03);
    expect(share(healthy, judge, 'READY')).toBeGreaterThanOrEqual(0.9);
  });

  test('the exceptions are just those that are listed', () => {
    const found = cases
      .filter(({ health, object }) => (health === 'Healthy') !== (judge(object) === 'READY'))
      .map(({ file, object }) => [file, judge(object)]);
    expect(found.sort()).toEqual(Object.entries(EXCEPTIONS).map(([file, [health]]) => [file, health]));
  });

  test('none that is on its way is FAILED, since that would end a wait', () => {
    const failing = cases.filter(({ health, object }) => health === 'Progressing' && judge(object) === 'FAILED');
    expect(failing.map(({ file }) => file)).toEqual([]);
  });

  test('none is UNKNOWN, but for an inconclusive analysis', () => {
    const unknown = cases.filter(({ health, object }) => health !== 'Unknown' && judge(object) === 'UNKNOWN');
    expect(unknown.map(({ file }) => file)).toEqual([]);
  });
});

test('the general rule alone calls at most 5% of the unhealthy READY, 30% or more of the healthy, and fails at most 3% of those', () => {
  const judge = (object) => healthOf({ ...schemalessKindOf(object), definitions: [] }, object).health;
  expect(share(unhealthy, judge, 'READY')).toBeLessThanOrEqual(0.05);
  expect(share(healthy, judge, 'READY')).toBeGreaterThanOrEqual(0.3);
  expect(share(healthy, judge, 'FAILED')).toBeLessThanOrEqual(0.03);
});
