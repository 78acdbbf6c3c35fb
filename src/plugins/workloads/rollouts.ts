/**
 * When a write to a workload has taken effect. Health is not enough: a StatefulSet can be healthy while all its pods
 * run the old template, and a Deployment can still show the failure of the rollout before.
 */

import { holdsValues } from '../../engine/writes/dropped.ts';
import {
  type DaemonSet,
  type Deployment,
  type Job,
  type Pod,
  REPLICA_SETS,
  type ReplicaSet,
  type StatefulSet,
} from '../../kube/builtins.ts';
import { lastWriteTo } from '../../kube/fieldOwners.ts';
import type { KubeObject } from '../../kube/object.ts';
import { conditionOf } from '../../model/health.ts';
import type { Rollout, RunReads, Verdict } from '../../model/runRules.ts';
import { deploymentProgress, NO_DEADLINE, shortOf, statefulPodsLacking } from './health.ts';

/** The kinds, with their groups, whose pods have to settle when another object deploys them. */
export const KEEPS_PODS_RUNNING = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'Rollout.argoproj.io'];

const MISSED = 'ProgressDeadlineExceeded';
const SCALED_TO_ZERO = 'No pods are wanted, so none ran.';

export const DEPLOYMENT_ROLLOUT: Rollout<Deployment> = {
  reportsGeneration: true,
  deadline(deployment) {
    const { progressDeadlineSeconds: seconds = NO_DEADLINE } = deployment.spec ?? {};
    // The controller stops counting once a rollout has ended, either way, and does not start again for a scale-up.
    const reason = conditionOf(deployment, 'Progressing')?.reason;
    const enforced = reason !== 'NewReplicaSetAvailable' && reason !== MISSED;
    return seconds === NO_DEADLINE ? undefined : { seconds, enforced };
  },
  // After a return to an earlier template, the controller keeps a missed deadline until the rollout makes progress.
  remember(written, changed) {
    const unseen = written.status?.observedGeneration !== written.metadata.generation && changed.length === 0;
    return changed.includes('template') || unseen ? missedDeadlineAt(written) : undefined;
  },
  async judge(deployment, byHealth, earlierMiss, reads) {
    const isLeftOver =
      byHealth.phase === 'FAILED' &&
      (missedDeadlineAt(deployment) === earlierMiss ||
        isScaledBack(deployment) ||
        (await blamesEarlierRevision(deployment, reads)));
    if (isLeftOver) return running(deployment, deploymentProgress(deployment).message);
    return withPods(deployment, byHealth, deployment.spec?.replicas);
  },
};

export const REPLICA_SET_ROLLOUT: Rollout<ReplicaSet> = {
  reportsGeneration: true,
  // Its status does not count updated pods, so those that it had when the template changed are remembered.
  remember({ spec, status }, changed) {
    const kept = Math.min(spec?.replicas ?? 1, status?.replicas ?? 0);
    return changed.includes('template') && kept > 0 ? String(kept) : undefined;
  },
  async judge(set, byHealth, remembered, reads) {
    const kept = Number(remembered ?? (byHealth.phase === 'SUCCEEDED' ? await countOutdated(set, reads) : 0));
    return kept > 0
      ? notUpdatedByItself(kept, `A ${set.kind} replaces no pods`)
      : withPods(set, byHealth, set.spec?.replicas);
  },
};

export const STATEFUL_SET_ROLLOUT: Rollout<StatefulSet> = {
  reportsGeneration: true,
  async judge(set, _, __, reads) {
    const { spec, status } = set;
    const wanted = spec?.replicas ?? 1;
    const updated = status?.updatedReplicas ?? 0;
    const outdated = Math.min(wanted, status?.replicas ?? 0) - updated;
    if (spec?.updateStrategy?.type === 'OnDelete' && outdated > 0) return notUpdatedByItself(outdated);

    const partition = Math.min(spec?.updateStrategy?.rollingUpdate?.partition ?? 0, wanted);
    const lacking =
      shortOf(wanted - partition, { updated }) ??
      statefulPodsLacking(set) ??
      (spec?.minReadySeconds ? shortOf(wanted, { available: status?.availableReplicas }) : undefined) ??
      (updated < wanted ? await outdatedFromPartition(set, partition, reads) : undefined);
    if (lacking) return running(set, lacking);
    const kept = `${updated} of ${wanted} pods are updated. The partition keeps the other ${wanted - updated} as they were.`;
    return withPods(set, { phase: 'SUCCEEDED', message: updated < wanted ? kept : undefined }, wanted);
  },
};

export const DAEMON_SET_ROLLOUT: Rollout<DaemonSet> = {
  reportsGeneration: true,
  judge(set, byHealth) {
    const { currentNumberScheduled = 0, updatedNumberScheduled = 0, desiredNumberScheduled } = set.status ?? {};
    const outdated = currentNumberScheduled - updatedNumberScheduled;
    if (set.spec?.updateStrategy?.type === 'OnDelete' && outdated > 0) return notUpdatedByItself(outdated);
    return withPods(set, byHealth, desiredNumberScheduled, `It matches no Node. ${SCALED_TO_ZERO}`);
  },
};

export const JOB_ROLLOUT: Rollout<Job> = {
  // A queue resumes a Job, and tells it where to run. Nothing else in its template can be changed.
  controlledFields: ['suspend', 'template', 'parallelism', 'completions'],
  isQueued: ({ metadata }) => metadata.labels?.['kueue.x-k8s.io/queue-name'] !== undefined,
  judge: (job, byHealth) => ({ ...byHealth, podsOf: job, hasLogs: true }),
};

/**
 * For a write that changed nothing, such as a repeat: the pods that differ from the template. One that was made after the
 * last write to the spec is of that template, whatever admission has made of it.
 */
async function countOutdated(set: ReplicaSet, { podsOf }: RunReads): Promise<number> {
  const writtenAt = lastWriteTo(set, 'spec') ?? 0;
  const isOutdated = ({ metadata, spec }: Pod): boolean =>
    Date.parse(metadata.creationTimestamp ?? '') < writtenAt &&
    !holdsValues(set.spec?.template?.spec?.containers, spec?.containers);
  return (await podsOf(set))?.filter(isOutdated).length ?? 0;
}

function missedDeadlineAt({ status }: Deployment): string | undefined {
  const missed = status?.conditions?.find(({ reason }) => reason === MISSED);
  return missed && (missed.lastUpdateTime ?? '');
}

/**
 * Whether a smaller size may yet end a missed deadline. The controller takes note of the size at once, and looks at the
 * deadline again only when the pods have followed.
 */
function isScaledBack({ spec, status }: Deployment): boolean {
  const wanted = spec?.replicas ?? 1;
  const { replicas = 0, updatedReplicas = 0, availableReplicas = 0 } = status ?? {};
  const isComplete = [replicas, updatedReplicas, availableReplicas].every((count) => count === wanted);
  return wanted === 0 || updatedReplicas > wanted || isComplete;
}

/** Whether the ReplicaSet that missed the deadline is no longer the one being rolled out. */
async function blamesEarlierRevision(deployment: Deployment, { childOf }: RunReads): Promise<boolean> {
  const [, name] = /^ReplicaSet "([\w.-]+)"/.exec(conditionOf(deployment, 'Progressing')?.message ?? '') ?? [];
  const blamed = name === undefined ? undefined : await childOf(deployment, REPLICA_SETS, name);
  return blamed !== undefined && revisionOf(blamed) < revisionOf(deployment);
}

function revisionOf({ metadata }: KubeObject): number {
  return Number(metadata.annotations?.['deployment.kubernetes.io/revision']);
}

/** The status counts updated pods wherever they are, and those below the partition can be of any revision. */
async function outdatedFromPartition(
  set: StatefulSet,
  partition: number,
  reads: RunReads,
): Promise<string | undefined> {
  const [first, wanted] = [set.spec?.ordinals?.start ?? 0, set.spec?.replicas ?? 1];
  const pods = partition < wanted ? await reads.podsOf(set) : [];
  if (!pods) return 'With a partition, only its pods can show which are updated, and they may not be listed.';
  const updated = pods.filter(({ metadata: { name, labels } }) => {
    const place = Number(name.slice(name.lastIndexOf('-') + 1)) - first;
    return place >= partition && place < wanted && labels?.['controller-revision-hash'] === set.status?.updateRevision;
  });
  return shortOf(wanted - partition, { updated: updated.length });
}

function running(workload: KubeObject, message: string | undefined): Verdict {
  return { phase: 'RUNNING', message, podsOf: workload, settles: true };
}

/** Makes a verdict wait for the workload's pods to settle, unless it wants none. */
export function withPods(
  workload: KubeObject,
  verdict: Verdict,
  wanted: number | undefined,
  none = SCALED_TO_ZERO,
): Verdict {
  if (verdict.phase === 'SUCCEEDED' && wanted === 0) return { phase: 'SUCCEEDED', message: none };
  return { ...verdict, podsOf: workload, settles: true };
}

function notUpdatedByItself(outdated: number, why = 'The update strategy is OnDelete'): Verdict {
  const pods = outdated === 1 ? '1 pod keeps' : `${outdated} pods keep`;
  return { phase: 'FAILED', message: `${why}, so ${pods} an earlier template until deleted.` };
}
