/** The kinds that keep a number of pods running. They share their columns, so that one screen can show any of them. */
import {
  DAEMON_SETS,
  type DaemonSet,
  DEPLOYMENTS,
  type Deployment,
  PODS,
  REPLICA_SETS,
  type ReplicaSet,
  STATEFUL_SETS,
  type StatefulSet,
} from '../../kube/builtins.ts';
import { ownedRelation } from '../../model/indexes.ts';
import type { Column, KindDefinition } from '../../model/kind.ts';
import { count, images } from '../core/tableColumns.ts';

type Workload = Deployment | ReplicaSet | StatefulSet | DaemonSet;
type Counts = Record<'desired' | 'ready' | 'upToDate' | 'available', number | undefined>;

const OWNED_PODS = ownedRelation('pods', 'The pods that it owns.', PODS);
const OWNED_REPLICA_SETS = ownedRelation('replicaSets', 'The ReplicaSets that it owns, old ones too.', REPLICA_SETS);

export const DEPLOYMENT: KindDefinition<Deployment> = {
  ...DEPLOYMENTS,
  columns: workloadColumns(rollingCounts),
  many: [
    { ...OWNED_PODS, description: 'The pods that its ReplicaSets own.', via: OWNED_REPLICA_SETS },
    OWNED_REPLICA_SETS,
  ],
};

export const STATEFUL_SET: KindDefinition<StatefulSet> = {
  ...STATEFUL_SETS,
  columns: workloadColumns(rollingCounts),
  many: [OWNED_PODS],
};

export const REPLICA_SET: KindDefinition<ReplicaSet> = {
  ...REPLICA_SETS,
  columns: workloadColumns(({ spec, status }) => ({
    desired: spec?.replicas,
    ready: status?.readyReplicas,
    // A ReplicaSet never replaces a pod for being outdated, so this is kubectl's CURRENT.
    upToDate: status?.replicas,
    available: status?.availableReplicas,
  })),
  many: [OWNED_PODS],
};

export const DAEMON_SET: KindDefinition<DaemonSet> = {
  ...DAEMON_SETS,
  columns: workloadColumns(({ status }) => ({
    desired: status?.desiredNumberScheduled,
    ready: status?.numberReady,
    upToDate: status?.updatedNumberScheduled,
    available: status?.numberAvailable,
  })),
  many: [OWNED_PODS],
};

function rollingCounts({ spec, status }: Deployment | StatefulSet): Counts {
  return {
    desired: spec?.replicas,
    ready: status?.readyReplicas,
    upToDate: status?.updatedReplicas,
    available: status?.availableReplicas,
  };
}

function workloadColumns<T extends Workload>(countsOf: (workload: T) => Counts): Column<T>[] {
  return [
    count('desired', 'How many pods it should have.', (workload) => countsOf(workload).desired),
    count('ready', 'How many of its pods are ready.', (workload) => countsOf(workload).ready),
    count('upToDate', 'How many of its pods have its current template.', (workload) => countsOf(workload).upToDate),
    count('available', 'How many have been ready for minReadySeconds.', (workload) => countsOf(workload).available),
    images(({ spec }) => spec?.template?.spec?.containers),
  ];
}
