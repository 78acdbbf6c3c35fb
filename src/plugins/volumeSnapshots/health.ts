import { type KubeObject, valueAt } from '../../kube/object.ts';
import { failed, type HealthReport, progressing, ready } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { kindsOf, RUNS_ONCE, rule, statusText } from '../ruleKit.ts';

export const VOLUME_SNAPSHOTS_HEALTH: KindDefinition[] = [
  rule(
    kindsOf(
      /^(group)?snapshot\.storage\.k8s\.io$/,
      ...['VolumeSnapshot', 'VolumeSnapshotContent', 'VolumeGroupSnapshot', 'VolumeGroupSnapshotContent'],
    ),
    snapshotHealth,
    RUNS_ONCE,
  ),
];

function snapshotHealth(snapshot: KubeObject): HealthReport {
  if (valueAt(snapshot, ['status', 'readyToUse']) === true) return ready();
  const error = statusText(snapshot, 'error', 'message');
  return error ? failed(error) : progressing('It is not ready to use yet.');
}
