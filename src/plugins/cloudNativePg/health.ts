import { type KubeObject, valueAt } from '../../kube/object.ts';
import { failed, type HealthReport, NO_STATUS_YET, progressing, ready } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, configuration, firstOf, kindsOf, pausedBy, rule, statusText } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

const GROUP = 'postgresql.cnpg.io';

const clusterPhase = byPhase({
  READY: ['Cluster in healthy state'],
  SUSPENDED: ['Waiting for user action'],
  FAILED: [
    'Cluster is unrecoverable and needs manual intervention',
    'Cluster is in an unrecoverable state, needs manual intervention',
    'Cluster cannot proceed to reconciliation due to an unknown plugin being required',
    'Cluster has incomplete or invalid image catalog',
    'Cluster cannot execute instance online upgrade due to missing architecture binary',
    'Unable to create required cluster objects',
    'Invalid cluster definition',
  ],
});

export const CLOUD_NATIVE_PG_HEALTH: KindDefinition[] = [
  rule(
    kindsOf(GROUP, 'Cluster'),
    firstOf(pausedBy('cnpg.io/hibernation', 'on'), pausedBy('cnpg.io/reconciliationLoop', 'disabled'), (cluster) => {
      // The general rule then checks the Ready condition and the count of instances.
      const report = clusterPhase(cluster);
      return report.health === 'READY' ? undefined : report;
    }),
  ),
  rule(
    kindsOf(GROUP, 'Backup'),
    byPhase({ READY: ['completed'], FAILED: ['failed', 'walArchivingFailing'] }),
    runsOnce(),
  ),
  configuration(kindsOf(GROUP, 'ScheduledBackup')),
  rule(kindsOf(GROUP, 'Database', 'Publication', 'Subscription'), appliedHealth),
];

function appliedHealth(object: KubeObject): HealthReport {
  const [applied, message] = [valueAt(object, ['status', 'applied']), statusText(object, 'message')];
  if (applied === true) return ready();
  return applied === false ? failed(message ?? 'It could not be applied.') : progressing(message ?? NO_STATUS_YET);
}
