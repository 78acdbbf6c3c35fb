// `_health` and `_healthMessage`. A case that names kstatus is one where kstatus would say Current.
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { crdOf, object, text } from '../support/crds.ts';
import { modelOf, sourceOf } from '../support/derived.ts';
import { cases, having } from '../support/health.ts';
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

cases('a custom object whose status can hold nothing', await custom({}), [['that exists', {}, 'READY']]);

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

const exited = (exitCode, restartCount) => [{ name: 'main', restartCount, state: { terminated: { exitCode } } }];
const running = (more, shorts = ['Ready=False']) => having(shorts, { phase: 'Running', ...more });
const pending = (more) => ({ phase: 'Pending', ...more });
const init = (restartPolicy) => ({ initContainers: [{ name: 'main', restartPolicy }] });
cases('a Pod in trouble', builtIn('', 'pods'), [
  [
    'whose init container keeps crashing',
    { status: pending({ initContainerStatuses: waiting('CrashLoopBackOff') }) },
    'FAILED',
    'CrashLoopBackOff',
  ],
  [
    'whose init container succeeded at last',
    { spec: init(), status: pending({ initContainerStatuses: exited(0, 2) }) },
    'PROGRESSING',
    'Pending',
  ],
  [
    'whose sidecar keeps exiting',
    { spec: init('Always'), status: running({ initContainerStatuses: exited(0, 2) }) },
    'FAILED',
    'keeps exiting',
  ],
  ['that crashed once', { status: running({ containerStatuses: exited(1, 0) }) }, 'PROGRESSING', 'not ready'],
  ['that crashed again', { status: running({ containerStatuses: exited(3, 1) }) }, 'FAILED', 'exited with code 3'],
  [
    'with a container that is done',
    { spec: { restartPolicy: 'OnFailure' }, status: running({ containerStatuses: exited(0, 1) }) },
    'PROGRESSING',
    'not ready',
  ],
  [
    'with a container that will not be restarted',
    { spec: { restartPolicy: 'Never' }, status: running({ containerStatuses: exited(3, 0) }) },
    'FAILED',
    'code 3',
  ],
  [
    'with an image name that is invalid',
    { status: pending({ containerStatuses: waiting('InvalidImageName') }) },
    'FAILED',
    'InvalidImageName',
  ],
  [
    'that lacks a Secret',
    { status: pending({ containerStatuses: waiting('CreateContainerConfigError') }) },
    'PROGRESSING',
    'ConfigError',
  ],
  [
    'that was evicted',
    { status: { phase: 'Failed', reason: 'Evicted', message: 'Low on memory', containerStatuses: exited(137, 0) } },
    'FAILED',
    'Evicted: Low on memory',
  ],
  [
    'that is about to be preempted',
    { status: running({}, ['DisruptionTarget=True: Preempted', 'Ready=True']) },
    'PROGRESSING',
    'Preempted',
  ],
  [
    'that cannot be resized',
    { status: running({}, ['PodResizePending=True/Infeasible: No CPU', 'Ready=True']) },
    'FAILED',
    'No CPU',
  ],
  ['whose Node is silent', { status: running({}, ['Ready=False', 'ContainersReady=True']) }, 'PROGRESSING', 'its Node'],
  ['whose Node is lost', { status: running({ reason: 'NodeLost' }) }, 'FAILED', 'NodeLost'],
  [
    'behind a readiness gate',
    { status: running({}, ['Ready=False/ReadinessGatesNotReady: No target', 'ContainersReady=True']) },
    'PROGRESSING',
    'No target',
  ],
  [
    'behind a scheduling gate',
    { metadata: createdIn(2020), status: having(['PodScheduled=False/SchedulingGated'], pending()) },
    'PROGRESSING',
    'SchedulingGated',
  ],
]);

cases('an APIService', builtIn('apiregistration.k8s.io', 'apiservices'), [
  ['that is available', { status: having(['Available=True/Passed']) }, 'READY'],
  ['with no Service', { status: having(['Available=False/ServiceNotFound: No such']) }, 'FAILED', 'No such'],
  ['whose server is starting', { status: having(['Available=False/MissingEndpoints']) }, 'PROGRESSING', 'Missing'],
  [
    'that was local',
    { spec: { service: {} }, status: having(['Available=True/Local']) },
    'PROGRESSING',
    'not been checked',
  ],
]);

const scaling = (active) => having(['AbleToScale=True', active]);
const v1Conditions = ({ conditions }) => ({
  annotations: { 'autoscaling.alpha.kubernetes.io/conditions': JSON.stringify(conditions) },
});
cases('a HorizontalPodAutoscaler', builtIn('autoscaling', 'horizontalpodautoscalers'), [
  ['that is new', { status: { desiredReplicas: 0 } }, 'PROGRESSING', 'No controller'],
  ['that works', { status: scaling('ScalingActive=True') }, 'READY'],
  ['that works, in v1', { metadata: v1Conditions(scaling('ScalingActive=True')) }, 'READY'],
  [
    'with no target, in v1',
    { metadata: v1Conditions(having(['AbleToScale=False/FailedGetScale: Gone'])) },
    'FAILED',
    'Gone',
  ],
  ['whose target is at zero', { status: scaling('ScalingActive=False/ScalingDisabled: Zero') }, 'READY', 'Zero'],
  [
    'with no metrics yet',
    { status: scaling('ScalingActive=False/FailedGetResourceMetric: None') },
    'PROGRESSING',
    'None',
  ],
  [
    'whose pods request nothing',
    { status: scaling('ScalingActive=False/FailedGetResourceMetric: missing request for cpu') },
    'FAILED',
    'cpu',
  ],
]);

cases('a PersistentVolume', builtIn('', 'persistentvolumes'), [
  ['that is free', { status: { phase: 'Available' } }, 'READY'],
  ['that could not be reclaimed', { status: { phase: 'Failed', message: 'No deleter' } }, 'FAILED', 'No deleter'],
]);

cases('a CertificateSigningRequest', builtIn('certificates.k8s.io', 'certificatesigningrequests'), [
  ['that is approved', { status: having(['Approved=True']) }, 'PROGRESSING', 'No certificate'],
  ['that is issued', { status: having(['Approved=True'], { certificate: 'LS0t' }) }, 'READY'],
  ['that is denied', { status: having(['Denied=True: No']) }, 'FAILED', 'No'],
]);

cases('a Node', builtIn('', 'nodes'), [
  ['that is ready', { status: having(['DiskPressure=False', 'Ready=True']) }, 'READY'],
  ['under pressure', { status: having(['DiskPressure=True', 'Ready=True']) }, 'READY', 'DiskPressure'],
  ['that is not ready', { status: having(['Ready=False: No network']) }, 'FAILED', 'No network'],
  [
    'that is ready and has no network',
    { status: having(['NetworkUnavailable=True: No route', 'Ready=True']) },
    'FAILED',
    'NetworkUnavailable: No route',
  ],
  ['whose network is up', { status: having(['NetworkUnavailable=False', 'Ready=True']) }, 'READY'],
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
  [
    'with OnDelete and no ready pod (kstatus)',
    statefulSet({ readyReplicas: 0 }, { updateStrategy: { type: 'OnDelete' } }),
    'PROGRESSING',
    '0 of 3 pods are ready',
  ],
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
