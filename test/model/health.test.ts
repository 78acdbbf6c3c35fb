// `_health` and `_healthMessage`. A case that names kstatus is one where kstatus would say Current.
import { describe, expect, test } from 'vitest';
import { healthOf } from '../../src/model/kindHealth.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { crdOf, object, text } from '../support/crds.ts';
import { modelOf, sourceOf } from '../support/derived.ts';
import { condition, conditions, integer } from '../support/objectRuns.ts';

const builtIn = (group, plural) => ({
  shape: {},
  source: { builtIn: true },
  definitions: BUILT_IN_PLUGINS.filter((each) => each.group === group && each.plural === plural),
});

async function custom(status) {
  const schema = object({ spec: object({ size: text }), status: object(status) });
  const model = await modelOf([sourceOf(crdOf({ group: 'acme.io', kind: 'Widget', schema }))]);
  return model.named('widgets.acme.io');
}

/** A status with these conditions, each written as for `condition`, and with these other fields. */
const having = (shorts, more) => ({ conditions: shorts.map((each) => condition(...[each].flat())), ...more });

/** Each case is a title, an object at generation 2, its health, and a part of its message if it has one. */
function cases(title, kind, table) {
  describe(title, () => {
    test.for(table)('%s', ([, { metadata, ...content }, health, message]) => {
      expect(healthOf(kind, { metadata: { generation: 2, ...metadata }, ...content })).toEqual({
        health,
        message: message && expect.stringContaining(message),
      });
    });
  });
}

const stalled = having(['Stalled=True/Invalid: No such size', 'Reconciling=True']);
const deleted = { deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: ['acme.io/backup'] };

cases('a custom object', await custom({ observedGeneration: integer, conditions: conditions() }), [
  ['with no status yet (kstatus)', {}, 'PROGRESSING', 'No controller has written a status'],
  ['with an empty status (kstatus)', { status: {} }, 'PROGRESSING', 'No controller has written a status'],
  ['whose generation was seen', { status: { observedGeneration: 2 } }, 'UNKNOWN', '--health-rules'],
  ['whose status is older', { status: having(['Ready=True'], { observedGeneration: 1 }) }, 'PROGRESSING', 'tion 1'],
  ['whose older generation is text', { status: { observedGeneration: '1' } }, 'PROGRESSING', 'generation 1'],
  ['that is ready', { status: having([['Ready=True', 2]]) }, 'READY'],
  ['that is not ready', { status: having(['Ready=False: No disk']) }, 'PROGRESSING', 'No disk'],
  ['of unknown readiness', { status: having(['Ready=Unknown/Probing']) }, 'PROGRESSING', 'Unknown (Probing)'],
  ['that was ready before (kstatus)', { status: having([['Ready=True: Up', 1]]) }, 'PROGRESSING', 'generation 1: Up'],
  ['that is reconciling', { status: having(['Ready=True', 'Reconciling=True: Busy']) }, 'PROGRESSING', 'Busy'],
  ['that has stopped reconciling', { status: having(['Ready=True', 'Reconciling=False', 'Stalled=False']) }, 'READY'],
  ['that is stalled', { status: stalled }, 'FAILED', 'No such size'],
  ['that was stalled before', { status: having([['Stalled=True: Old', 1]]) }, 'PROGRESSING', 'Old'],
  ['that is stalled and suspended', { spec: { suspend: true }, status: stalled }, 'SUSPENDED', 'spec.suspend'],
  ['that is paused', { spec: { paused: true } }, 'SUSPENDED', 'spec.paused'],
  ['that is no longer paused', { spec: { paused: false }, status: having(['Ready=True']) }, 'READY'],
  ['that is suspended and deleted', { metadata: deleted, spec: { suspend: true } }, 'TERMINATING', 'acme.io/backup'],
  [
    'with junk among its conditions',
    { status: { conditions: [null, 7, condition('Ready=False')] } },
    'PROGRESSING',
    'Ready is False',
  ],
]);

cases('a custom object with a status of its own design', await custom({ url: text }), [
  ['with none yet', {}, 'PROGRESSING', 'No controller'],
  ['with one', { status: { url: 'x' } }, 'UNKNOWN', 'No rule'],
]);

cases('a built-in object with no rule', builtIn('', 'configmaps'), [
  ['that exists', {}, 'READY'],
  ['that is deleted', { metadata: deleted }, 'TERMINATING', 'being deleted'],
]);

const unschedulable = having(['PodScheduled=False/Unschedulable: No room'], { phase: 'Pending' });
const createdIn = (year) => ({ creationTimestamp: `${year}-01-01T00:00:00Z` });
const waiting = (reason) => [{ name: 'main', state: { waiting: { reason } } }];
cases('a Pod', builtIn('', 'pods'), [
  ['with no status', {}, 'PROGRESSING', 'Pending'],
  ['that is ready', { status: having(['Ready=True'], { phase: 'Running' }) }, 'READY'],
  ['that is not ready', { status: having(['Ready=False'], { phase: 'Running' }) }, 'PROGRESSING', 'not ready'],
  ['that completed', { status: having(['Ready=False'], { phase: 'Succeeded' }) }, 'READY', 'completed'],
  ['that failed (kstatus)', { status: { phase: 'Failed', reason: 'Evicted' } }, 'FAILED', 'Evicted'],
  [
    'that keeps crashing',
    { status: { phase: 'Running', containerStatuses: waiting('CrashLoopBackOff') } },
    'FAILED',
    'CrashLoopBackOff',
  ],
  [
    'with no image',
    { status: { phase: 'Pending', containerStatuses: waiting('ImagePullBackOff') } },
    'PROGRESSING',
    'ImagePullBackOff',
  ],
  ['that is new and unschedulable', { metadata: createdIn(2999), status: unschedulable }, 'PROGRESSING', 'No room'],
  ['that stays unschedulable', { metadata: createdIn(2020), status: unschedulable }, 'FAILED', 'No room'],
]);

cases('a Node', builtIn('', 'nodes'), [
  ['that is ready', { status: having(['DiskPressure=False', 'Ready=True']) }, 'READY'],
  ['under pressure', { status: having(['DiskPressure=True', 'Ready=True']) }, 'READY', 'DiskPressure'],
  ['that is not ready', { status: having(['Ready=False: No network']) }, 'FAILED', 'No network'],
  ['that has gone silent', { status: having(['Ready=Unknown']) }, 'FAILED', 'Unknown'],
  ['that never reported (kstatus)', {}, 'FAILED', 'has not reported'],
]);

cases('a PersistentVolumeClaim', builtIn('', 'persistentvolumeclaims'), [
  ['with no status', {}, 'PROGRESSING', 'not Bound'],
  ['that is bound', { status: { phase: 'Bound' } }, 'READY'],
]);

cases('a Service', builtIn('', 'services'), [
  ['of the default type', {}, 'READY'],
  ['that is a load balancer with no address', { spec: { type: 'LoadBalancer' } }, 'PROGRESSING', 'no address'],
  [
    'that is a load balancer',
    { spec: { type: 'LoadBalancer' }, status: { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } } },
    'READY',
  ],
]);

cases('a CRD', builtIn('apiextensions.k8s.io', 'customresourcedefinitions'), [
  ['with no status', {}, 'PROGRESSING', 'being installed'],
  ['that is being installed', { status: having(['Established=False/Installing']) }, 'PROGRESSING', 'being installed'],
  ['that is established', { status: having(['NamesAccepted=True', 'Established=True']) }, 'READY'],
  ['whose name is taken', { status: having(['NamesAccepted=False: Taken']) }, 'FAILED', 'Taken'],
  ['that cannot be established', { status: having(['Established=False/NotAccepted']) }, 'FAILED', 'NotAccepted'],
]);

cases('a PodDisruptionBudget', builtIn('policy', 'poddisruptionbudgets'), [
  ['that was seen', { status: { observedGeneration: 2 } }, 'READY'],
  ['that was not', { status: { observedGeneration: 1 } }, 'PROGRESSING', 'generation 1'],
]);

cases('a Job', builtIn('batch', 'jobs'), [
  ['with no status', {}, 'PROGRESSING', 'not started'],
  ['that is running (kstatus)', { status: { startTime: '2030-01-01T00:00:00Z', active: 1 } }, 'PROGRESSING', 'running'],
  ['that completed', { status: having(['Complete=True']) }, 'READY', 'completed'],
  ['that failed', { status: having(['Failed=True/DeadlineExceeded: Late']) }, 'FAILED', 'DeadlineExceeded: Late'],
]);

cases('a CronJob', builtIn('batch', 'cronjobs'), [
  ['that never ran', {}, 'READY'],
  ['that is suspended (kstatus)', { spec: { suspend: true } }, 'SUSPENDED', 'spec.suspend'],
]);

/** A workload that wants three pods and has them, but for these changes. */
const workload = (complete) => (status, spec) => ({
  spec: { replicas: 3, progressDeadlineSeconds: 600, ...spec },
  status: { observedGeneration: 2, ...complete, ...status },
});
const three = { replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3 };

const ROLLED_OUT = 'Progressing=True/NewReplicaSetAvailable';
const deployment = workload(having([ROLLED_OUT, 'Available=True'], three));
const late = having(['Progressing=False/ProgressDeadlineExceeded: Too slow', 'Available=True']);
cases('a Deployment', builtIn('apps', 'deployments'), [
  ['with no status', {}, 'PROGRESSING', '0 of 1 pods are created'],
  ['that is rolled out', deployment(), 'READY'],
  ['that was rolled out before', deployment({ observedGeneration: 1 }), 'PROGRESSING', 'generation 1'],
  ['with old pods', deployment({ updatedReplicas: 1 }), 'PROGRESSING', '1 of 3 pods are updated'],
  ['with a pod too many', deployment({ replicas: 4 }), 'PROGRESSING', '1 of 4 pods have yet to stop'],
  ['with a pod unavailable', deployment({ availableReplicas: 2 }), 'PROGRESSING', '2 of 3 pods are available'],
  ['whose controller is not done', deployment(having(['Available=True'])), 'PROGRESSING', 'new ReplicaSet'],
  ['with no deadline', deployment(having(['Available=True']), { progressDeadlineSeconds: 2 ** 31 - 1 }), 'READY'],
  ['that is not available', deployment(having([ROLLED_OUT, 'Available=False'])), 'PROGRESSING', 'not available'],
  ['over quota', deployment(having(['ReplicaFailure=True: Quota'], { replicas: 2 })), 'PROGRESSING', 'Quota'],
  ['past its deadline', deployment(late), 'FAILED', 'Too slow'],
  ['past an earlier deadline', deployment({ ...late, observedGeneration: 1 }), 'PROGRESSING', 'generation 1'],
  ['that is paused (kstatus)', deployment({}, { paused: true }), 'SUSPENDED', 'spec.paused'],
]);

const replicaSet = workload({ ...three, fullyLabeledReplicas: 3 });
cases('a ReplicaSet', builtIn('apps', 'replicasets'), [
  ['with its pods', replicaSet(), 'READY'],
  ['with a pod unready', replicaSet({ readyReplicas: 2 }), 'PROGRESSING', '2 of 3 pods are ready'],
  ['with a pod too many', replicaSet({ replicas: 4 }), 'PROGRESSING', 'yet to stop'],
  ['whose pods are refused', replicaSet(having(['ReplicaFailure=True: Quota'])), 'PROGRESSING', 'Quota'],
]);

const statefulSet = workload({ ...three, currentReplicas: 3, currentRevision: 'a', updateRevision: 'a' });
const partition = { updateStrategy: { rollingUpdate: { partition: 1 } } };
cases('a StatefulSet', builtIn('apps', 'statefulsets'), [
  ['with no status', {}, 'PROGRESSING', '0 of 1 pods are created'],
  ['that is rolled out', statefulSet(), 'READY'],
  ['with a pod unready', statefulSet({ readyReplicas: 2 }), 'PROGRESSING', '2 of 3 pods are ready'],
  ['with a pod too many', statefulSet({ replicas: 4 }), 'PROGRESSING', 'yet to stop'],
  ['halfway through an update', statefulSet({ currentReplicas: 1 }), 'PROGRESSING', 'current revision'],
  ['with a new revision', statefulSet({ updateRevision: 'b' }), 'PROGRESSING', 'new revision'],
  ['updated down to its partition', statefulSet({ updatedReplicas: 2, updateRevision: 'b' }, partition), 'READY'],
  ['short of its partition', statefulSet({ updatedReplicas: 1 }, partition), 'PROGRESSING', '1 of 2 pods are updated'],
  ['with OnDelete', statefulSet({ updatedReplicas: 0 }, { updateStrategy: { type: 'OnDelete' } }), 'READY', 'deleted'],
]);

const daemonSet = workload({
  desiredNumberScheduled: 3,
  currentNumberScheduled: 3,
  updatedNumberScheduled: 3,
  numberAvailable: 3,
  numberReady: 3,
});
cases('a DaemonSet', builtIn('apps', 'daemonsets'), [
  ['with no status', {}, 'PROGRESSING', 'No controller has written a status'],
  ['that is rolled out', daemonSet(), 'READY'],
  ['that was rolled out before', daemonSet({ observedGeneration: 1 }), 'PROGRESSING', 'generation 1'],
  ['with old pods', daemonSet({ updatedNumberScheduled: 2 }), 'PROGRESSING', '2 of 3 pods are updated'],
  ['with a pod unready', daemonSet({ numberReady: 0 }), 'PROGRESSING', '0 of 3 pods are ready'],
]);
