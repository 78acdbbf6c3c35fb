// What the rules of other projects' kinds add to the general rule. The corpus has those projects' real objects.
import { cases, having, schemalessKindOf } from '../support/health.ts';

const kind = (group, name) => schemalessKindOf({ apiVersion: `${group}/v1`, kind: name });
const only = (...shorts) => ({ status: having(shorts) });
const phase = (name, more) => ({ status: { phase: name, ...more } });

const source = { repoURL: 'https://git.example/app', targetRevision: 'v2' };
const destination = { name: 'prod', namespace: 'web' };
const application = (spec, { sync = 'Synced', health = 'Healthy', compared = source, ...status } = {}) => ({
  spec: { source, destination, syncPolicy: { automated: {} }, ...spec },
  status: {
    sync: {
      status: sync,
      revision: 'abc',
      comparedTo: { source: compared, destination: { ...destination, server: 'https://prod' } },
    },
    health: { status: health },
    ...status,
  },
});
const failedSync = (revision) => ({
  operationState: { phase: 'Failed', message: 'Hook', syncResult: { source, revision } },
});
const values = (valuesObject) => ({ ...source, helm: { valuesObject } });
cases('an Application', kind('argoproj.io', 'Application'), [
  ['that is synced and healthy', application(), 'READY'],
  [
    'with empty fields, which Go drops',
    application({ source: { ...source, path: '', directory: { recurse: false } } }),
    'READY',
  ],
  [
    'whose revision was changed',
    application({ source: { ...source, targetRevision: 'v3' } }),
    'PROGRESSING',
    'not compared',
  ],
  [
    'with a new Helm value of zero',
    application({ source: values({ a: 1, replicas: 0 }) }, { compared: values({ a: 1 }) }),
    'PROGRESSING',
    'not compared',
  ],
  [
    'whose revision does not exist',
    application({}, { sync: 'Unknown', ...having(['ComparisonError=True: No v2']) }),
    'FAILED',
    'No v2',
  ],
  ['that is being synced', { ...application(), operation: { sync: {} } }, 'PROGRESSING', 'sync is running'],
  ['whose sync failed', application({}, failedSync('abc')), 'FAILED', 'Hook'],
  [
    'whose sync of another revision failed',
    application({}, { sync: 'OutOfSync', ...failedSync('old') }),
    'PROGRESSING',
    'OutOfSync',
  ],
  ['that is degraded', application({}, { health: 'Degraded' }), 'FAILED', 'Degraded'],
  [
    'whose fix is yet to be synced',
    application({}, { health: 'Degraded', sync: 'OutOfSync' }),
    'PROGRESSING',
    'OutOfSync',
  ],
]);

cases('a Rollout', kind('argoproj.io', 'Rollout'), [
  ['that is healthy', phase('Healthy', { observedGeneration: '2' }), 'READY'],
  ['that was healthy', phase('Healthy', { observedGeneration: '1' }), 'PROGRESSING', 'generation 1'],
  ['that was degraded', phase('Degraded', { observedGeneration: '1' }), 'PROGRESSING', 'generation 1'],
  ['that reports a hash', phase('Healthy', { observedGeneration: '8575574967' }), 'READY'],
  ['that was aborted', phase('Degraded', { abort: true, message: 'RolloutAborted' }), 'FAILED', 'RolloutAborted'],
  ['that is being aborted', phase('Healthy', { abort: true }), 'PROGRESSING', 'aborted'],
  ['at a pause', phase('Paused', { controllerPause: true, pauseConditions: [{}] }), 'SUSPENDED', 'Paused'],
  ['whose pause was cleared', phase('Paused', { controllerPause: true }), 'PROGRESSING', 'promoted'],
]);

const parent = (name, ...shorts) => having(shorts, { parentRef: { name } });
const route = (names, ...parents) => ({ spec: { parentRefs: names.map((name) => ({ name })) }, status: { parents } });
cases('an HTTPRoute', kind('gateway.networking.k8s.io', 'HTTPRoute'), [
  ['that is accepted', route(['a'], parent('a', ['Accepted=True', 2])), 'READY'],
  ['that was accepted', route(['a'], parent('a', ['Accepted=True', 1])), 'PROGRESSING', 'generation 1'],
  ['with a silent parent', route(['a', 'b'], parent('a', ['Accepted=True', 2])), 'PROGRESSING', 'Parent b'],
  [
    'with an entry of a former parent',
    route(['a'], parent('a', ['Accepted=True', 2]), parent('b', ['Accepted=False', 1])),
    'READY',
  ],
  [
    'with no backend',
    route(['a'], parent('a', ['Accepted=True', 2], ['ResolvedRefs=False: No web', 2])),
    'FAILED',
    'Parent a: No web',
  ],
  ['whose status is junk', { status: { parents: 7 } }, 'UNKNOWN', 'rule failed'],
]);

const gateway = (...shorts) => ({
  status: having(['Accepted=True', 'Programmed=True'], { listeners: [having(shorts, { name: 'https' })] }),
});
cases('a Gateway', kind('gateway.networking.k8s.io', 'Gateway'), [
  ['that is only accepted', only('Accepted=True'), 'PROGRESSING', 'Programmed'],
  ['that awaits its certificate', gateway('ResolvedRefs=False/InvalidCertificateRef'), 'PROGRESSING', 'Listener https'],
  ['whose listeners conflict', gateway('Conflicted=True'), 'FAILED', 'Listener https'],
]);

cases('a VirtualService', kind('networking.istio.io', 'VirtualService'), [
  ['with no status', {}, 'READY'],
  [
    'that the analysis rejects',
    { status: { validationMessages: [{ level: 'ERROR', type: { code: 'IST0101' } }] } },
    'FAILED',
    'IST0101',
  ],
]);

cases('a ServiceMonitor', kind('monitoring.coreos.com', 'ServiceMonitor'), [
  ['with no status', {}, 'READY'],
  [
    'that is rejected',
    { status: { bindings: [having(['Accepted=False: Bad relabeling'])] } },
    'FAILED',
    'Bad relabeling',
  ],
]);

cases('a Prometheus', kind('monitoring.coreos.com', 'Prometheus'), [
  ['that is not reconciled yet', only(['Available=True', 2], ['Reconciled=True', 1]), 'PROGRESSING', 'generation 1'],
]);

cases('an ExternalSecret', kind('external-secrets.io', 'ExternalSecret'), [
  [
    'that was synced before',
    { status: having(['Ready=True'], { syncedResourceVersion: '1-ab' }) },
    'PROGRESSING',
    'generation 1',
  ],
  ['that is refused', only('Ready=False/SecretSyncedError: Access denied'), 'FAILED', 'Access denied'],
  ['that awaits its store', only('Ready=False/SecretSyncedError: the store is not ready'), 'PROGRESSING', 'store'],
]);

cases('a Kafka', kind('kafka.strimzi.io', 'Kafka'), [
  ['that is new', only('NotReady=True/Creating: Being deployed'), 'PROGRESSING', 'Being deployed'],
  ['that timed out', only('NotReady=True/TimeoutException'), 'FAILED', 'TimeoutException'],
]);

cases('a NodePool', kind('karpenter.sh', 'NodePool'), [
  ['that has launched nothing yet', only('Ready=True', 'NodeRegistrationHealthy=Unknown'), 'READY'],
]);

cases('a HelmRelease', kind('helm.toolkit.fluxcd.io', 'HelmRelease'), [
  ['whose failed test is ignored', only('Ready=True', 'TestSuccess=False/TestFailed'), 'READY'],
]);

cases('a PipelineRun', kind('tekton.dev', 'PipelineRun'), [
  [
    'that succeeded',
    { status: having(['Succeeded=True'], { pipelineSpec: { tasks: [{ onError: 'continue' }] } }) },
    'READY',
  ],
  ['that is held', only('Succeeded=Unknown/PipelineRunPending'), 'SUSPENDED', 'Pending'],
  ['that failed', only('Succeeded=False: One task failed'), 'FAILED', 'One task'],
]);

cases("Velero's Backup", kind('velero.io', 'Backup'), [
  ['that is complete', phase('Completed'), 'READY'],
  ['that is partly done', phase('PartiallyFailed'), 'FAILED', 'PartiallyFailed'],
  ['that is finishing', phase('Finalizing'), 'PROGRESSING', 'Finalizing'],
]);

cases('a ClusterServiceVersion', kind('operators.coreos.com', 'ClusterServiceVersion'), [
  ['with a failure in its history', phase('Succeeded', { conditions: [{ phase: 'Failed' }] }), 'READY'],
]);
