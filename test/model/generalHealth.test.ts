import { cases, having, schemalessKindOf } from '../support/health.ts';

const widget = schemalessKindOf({ apiVersion: 'acme.io/v1', kind: 'Widget' });
const only = (...shorts) => ({ status: having(shorts) });
const readyWith = (fields, ...shorts) => ({ status: having(['Ready=True', ...shorts], fields) });

cases('what proves an object ready', widget, [
  ...['Ready', 'Available', 'Healthy', 'Succeeded', 'Programmed'].map((type) => [type, only(`${type}=True`), 'READY']),
  ['a status that is a boolean', { status: { conditions: [{ type: 'Ready', status: true }] } }, 'READY'],
  ['not another condition', only('Synced=True'), 'UNKNOWN', '--health-rules'],
  ['not a phase', { status: { phase: 'Running' } }, 'UNKNOWN', '--health-rules'],
  ['not the absence of trouble', only('Degraded=False'), 'UNKNOWN', 'No rule understands'],
  ['not an earlier generation', only(['Available=True', 1]), 'PROGRESSING', 'generation 1'],
  ['not one summary of two', only('Ready=True', 'Healthy=False: Sick'), 'PROGRESSING', 'Sick'],
]);

cases('what does not speak against it', widget, [
  [
    'bad news that is false',
    readyWith({}, 'Degraded=False/NoErrors', 'ReconcileFailed=False', 'Paused=False'),
    'READY',
  ],
  ['good news with a negation', readyWith({}, 'NoErrors=True', 'NotDegraded=True'), 'READY'],
  ['a condition with no polarity', readyWith({}, 'Active=False/Idle', 'Upgradeable=False'), 'READY'],
  ['a feature that is off', readyWith({}, 'BackupReady=False/BackupDisabled'), 'READY'],
  ['progress that is over', only('Available=True', 'Progressing=True/NewReplicaSetAvailable'), 'READY'],
  ['a good phase, and full counts', readyWith({ phase: 'Running', replicas: 2, readyReplicas: 2 }), 'READY'],
  ['empty errors, and counters', readyWith({ error: '', errors: [], failures: 3 }), 'READY'],
  ['the past', readyWith({ history: [{ phase: 'Failed' }], lastPhase: 'Creating' }), 'READY'],
  [
    'a word in a sentence',
    readyWith({ status: 'All components were deployed, and none of the checks has failed so far' }),
    'READY',
  ],
]);

cases('what speaks against it', widget, [
  ['Synced=False', readyWith({}, 'Synced=False: Denied by the cloud'), 'PROGRESSING', 'Denied by the cloud'],
  ['Degraded=True', readyWith({}, 'Degraded=True: One replica left'), 'FAILED', 'One replica left'],
  ['Degraded=True during a rollout', readyWith({}, 'Degraded=True', 'Progressing=True'), 'PROGRESSING', 'Degraded'],
  ['Degraded=True from before', readyWith({}, ['Degraded=True', 1]), 'PROGRESSING', 'Degraded'],
  ['a failure in a compound name', readyWith({}, 'TLSConfigError=True'), 'FAILED', 'TLSConfigError'],
  ['NotReady=True', only('NotReady=True: Timeout'), 'PROGRESSING', 'Timeout'],
  ['Succeeded=False', only('Succeeded=False: Exit 1'), 'FAILED', 'Exit 1'],
  ['a reason that tells of a failure', readyWith({}, 'Released=False/UpgradeFailed'), 'PROGRESSING', 'UpgradeFailed'],
  ['a missed deadline', only('Available=True', 'Progressing=False/ProgressDeadlineExceeded'), 'FAILED', 'Deadline'],
  [
    'the severity Error',
    { status: { conditions: [{ type: 'Ready', status: 'False', severity: 'Error' }] } },
    'FAILED',
    'Ready is False',
  ],
  ['a true condition whose reason is bad', only('Available=True/Degraded'), 'PROGRESSING', 'Degraded'],
  ['Paused=True', readyWith({}, 'Paused=True'), 'SUSPENDED', 'Paused'],
  ['a failed phase', readyWith({ phase: 'Failed', message: 'No disk' }), 'FAILED', 'Its phase is Failed: No disk'],
  ['a state in capitals', { status: { state: 'CREATE_FAILED' } }, 'FAILED', 'CREATE_FAILED'],
  ['a health one level down', readyWith({ health: { status: 'Degraded' } }), 'FAILED', 'Degraded'],
  ['a busy phase', readyWith({ phase: 'Upgrading' }), 'PROGRESSING', 'Upgrading'],
  ['ready: false', readyWith({ ready: false }), 'PROGRESSING', 'status.ready'],
  ['too few replicas', { spec: { replicas: 3 }, ...readyWith({ readyReplicas: 2 }) }, 'PROGRESSING', '2 of 3 replicas'],
  ['a generation under another name', readyWith({ lastReconciledGeneration: 1 }), 'PROGRESSING', 'generation 2'],
  ["an error's text", readyWith({ errorMessage: 'No quota' }), 'UNKNOWN', 'No quota'],
  ["a part's state", readyWith({ components: { api: { state: 'Crashed' } } }), 'UNKNOWN', 'components.api.state'],
  ["a part's condition", readyWith({ shards: [having(['Ready=False'])] }), 'UNKNOWN', 'Ready=False'],
]);
