// The cases that a real control plane does not hold still for: its garbage collector removes an orphan at once.
import { expect, test } from 'vitest';
import { fateOf } from '../../../src/plugins/core/drainRules.ts';

const podOf = (apiVersion, phase) => ({
  metadata: {
    namespace: 'a',
    name: 'b',
    ownerReferences: [{ apiVersion, kind: 'DaemonSet', name: 'agent', controller: true }],
  },
  status: { phase },
});

test.for([
  ['that exists stays, even with force', podOf('apps/v1', 'Running'), true, { force: true }, 'stays'],
  ['that is gone takes force', podOf('apps/v1', 'Running'), false, {}, 'force'],
  ['that is gone goes with force', podOf('apps/v1', 'Running'), false, { force: true }, 'goes'],
  ['goes once it has finished', podOf('apps/v1', 'Failed'), true, {}, 'goes'],
  ['of another API group goes', podOf('apps.kruise.io/v1alpha1', 'Running'), true, {}, 'goes'],
])('as with kubectl, the pod of a DaemonSet %s', async ([, pod, exists, args, expected]) => {
  const { stays, objections } = await fateOf(pod, args, async () => exists);
  expect(stays ? 'stays' : (objections[0]?.field ?? 'goes')).toBe(expected);
});
