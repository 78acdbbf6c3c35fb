import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, configuration, kindsOf, rule } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

const GROUP = 'velero.io';

export const VELERO_HEALTH: KindDefinition[] = [
  rule(
    kindsOf(GROUP, 'Backup', 'Restore', 'PodVolumeBackup', 'PodVolumeRestore', 'DataUpload', 'DataDownload'),
    byPhase({ READY: ['Completed'], FAILED: ['Failed', 'PartiallyFailed', 'FailedValidation', 'Canceled'] }),
    runsOnce('cancel'),
  ),
  rule(
    kindsOf(GROUP, 'Schedule', 'BackupStorageLocation', 'BackupRepository'),
    byPhase({ READY: ['Enabled', 'Available', 'Ready'], FAILED: ['FailedValidation', 'Unavailable', 'NotReady'] }),
  ),
  // Velero declares a phase for it, and never sets one.
  configuration(kindsOf(GROUP, 'VolumeSnapshotLocation')),
];
