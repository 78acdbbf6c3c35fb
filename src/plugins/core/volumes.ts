import type { V1PersistentVolume, V1PersistentVolumeClaim } from '@kubernetes/client-node';
import { PODS, type Pod, type Stored } from '../../kube/builtins.ts';
import { keyOf } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import type { Column, KindDefinition } from '../../model/kind.ts';
import { parseQuantity } from '../../query/quantity.ts';
import { AGE, text, texts } from './tableColumns.ts';

type Volume = Stored<V1PersistentVolume>;
type Claim = Stored<V1PersistentVolumeClaim>;

/** Where a volume, or the volume that a claim is bound to, has its size and modes. */
type Storage = { capacity?: Record<string, string>; accessModes?: string[] } | undefined;

const ACCESS_MODES = { ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' };

/** Older than `spec.storageClassName`, and it still outranks that. */
const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export const PERSISTENT_VOLUME: KindDefinition<Volume> = {
  group: '',
  plural: 'persistentvolumes',
  columns: [
    ...sharedColumns<Volume>(({ spec }) => spec),
    text('reclaimPolicy', "kubectl's RECLAIM POLICY.", ({ spec }) => spec?.persistentVolumeReclaimPolicy),
    text('claim', "kubectl's CLAIM: namespace/name.", ({ spec }) =>
      spec?.claimRef ? `${spec.claimRef.namespace ?? ''}/${spec.claimRef.name ?? ''}` : undefined,
    ),
    text('reason', "kubectl's REASON.", ({ status }) => status?.reason),
  ],
};

/** A pod names the claims that it mounts. The claim of an ephemeral volume names the pod instead, as its owner. */
const byClaim: Index<Pod> = ({ metadata: { namespace, uid }, spec }) =>
  spec?.volumes?.flatMap(({ persistentVolumeClaim, ephemeral }) =>
    persistentVolumeClaim ? keyOf({ namespace, name: persistentVolumeClaim.claimName }) : ephemeral ? uid : [],
  ) ?? [];

export const PERSISTENT_VOLUME_CLAIM: KindDefinition<Claim> = {
  group: '',
  plural: 'persistentvolumeclaims',
  columns: [
    ...sharedColumns<Claim>(({ spec, status }) => (spec?.volumeName ? status : undefined)),
    text('volume', "kubectl's VOLUME.", ({ spec }) => spec?.volumeName),
  ],
  many: [
    {
      name: 'pods',
      description: 'The pods that use this claim: "Used By" in kubectl describe.',
      target: PODS,
      index: byClaim,
      values: ({ metadata }) => [keyOf(metadata), ...(metadata.ownerReferences?.map(({ uid }) => uid) ?? [])],
    },
  ],
};

function sharedColumns<T extends Volume | Claim>(storageOf: (object: T) => Storage): Column<T>[] {
  return [
    text('statusText', "kubectl's STATUS.", ({ metadata, status }) =>
      metadata.deletionTimestamp ? 'Terminating' : status?.phase,
    ),
    {
      name: 'capacity',
      type: 'Float',
      description: "kubectl's CAPACITY, in bytes.",
      value: (object) => parseQuantity(storageOf(object)?.capacity?.storage),
    },
    texts('accessModes', "kubectl's ACCESS MODES: RWO, ROX, RWX and RWOP.", (object) =>
      Object.entries(ACCESS_MODES).flatMap(([mode, short]) =>
        storageOf(object)?.accessModes?.includes(mode) ? short : [],
      ),
    ),
    text(
      'storageClass',
      "kubectl's STORAGECLASS.",
      ({ metadata, spec }) => metadata.annotations?.[CLASS_ANNOTATION] ?? spec?.storageClassName,
    ),
    text('volumeAttributesClass', "kubectl's VOLUMEATTRIBUTESCLASS.", ({ spec }) => spec?.volumeAttributesClassName),
    text('volumeMode', "kubectl's VOLUMEMODE.", ({ spec }) => spec?.volumeMode),
    AGE,
  ];
}
