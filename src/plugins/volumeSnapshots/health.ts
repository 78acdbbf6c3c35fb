import { type KubeObject, valueAt } from '../../kube/object.ts';
import { failed, type HealthReport, hasStatus, progressing, ready } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { kindsOf, rule, statusText } from '../ruleKit.ts';

export const VOLUME_SNAPSHOTS_HEALTH: KindDefinition[] = [
  rule(
    kindsOf(
      /^(group)?snapshot\.storage\.k8s\.io$/,
      ...['VolumeSnapshot', 'VolumeSnapshotContent', 'VolumeGroupSnapshot', 'VolumeGroupSnapshotContent'],
    ),
    snapshotHealth,
    // What it is a snapshot of cannot be changed, so any status is about its spec.
    { observed: (snapshot) => (hasStatus(snapshot) ? snapshot.metadata.generation : 0) },
  ),
];

function snapshotHealth(snapshot: KubeObject): HealthReport {
  if (valueAt(snapshot, ['status', 'readyToUse']) === true) return ready();
  const error = statusText(snapshot, 'error', 'message');
  return error ? failed(error) : progressing('It is not ready to use yet.');
}
