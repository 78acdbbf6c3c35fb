/**
 * When a write to a workload has taken effect. Health is not enough: a StatefulSet can be healthy while all its pods
 * run the old template, and a Deployment can still show the failure of the rollout before.
 */
import type { DaemonSet, Deployment, Job, ReplicaSet, StatefulSet } from '../../kube/builtins.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Rollout, Verdict } from '../../model/runRules.ts';
import { deploymentProgress, shortOf, statefulPodsLacking } from './health.ts';

const SCALED_TO_ZERO = 'No pods are wanted, so none ran.';

export const DEPLOYMENT_ROLLOUT: Rollout<Deployment> = {
  reportsGeneration: true,
  // After a return to an earlier template, the controller keeps the condition until the rollout makes progress.
  remember: (written, changed) => (changed.includes('template') ? missedDeadlineAt(written) : undefined),
  judge(deployment, byHealth, earlierMiss) {
    if (earlierMiss !== undefined && missedDeadlineAt(deployment) === earlierMiss) {
      const { health, message } = deploymentProgress(deployment);
      if (health !== 'READY') return running(deployment, message);
    }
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
  judge: (set, byHealth, kept) =>
    kept
      ? notUpdatedByItself(Number(kept), `A ${set.kind} replaces no pods`)
      : withPods(set, byHealth, set.spec?.replicas),
};

export const STATEFUL_SET_ROLLOUT: Rollout<StatefulSet> = {
  reportsGeneration: true,
  judge(set, byHealth) {
    const { spec, status } = set;
    const wanted = spec?.replicas ?? 1;
    const updated = status?.updatedReplicas ?? 0;
    const onDelete = spec?.updateStrategy?.type === 'OnDelete';
    const outdated = Math.min(wanted, status?.replicas ?? 0) - updated;
    if (onDelete && outdated > 0) return notUpdatedByItself(outdated);

    // Pods below the partition stay at the current revision. After a return to that revision they count as updated,
    // and would hide that the pods above them are not.
    const partition = spec?.updateStrategy?.rollingUpdate?.partition ?? 0;
    const held = status?.currentRevision === status?.updateRevision ? 0 : Math.min(partition, wanted);
    const lacking =
      shortOf(wanted - held, { updated }) ??
      statefulPodsLacking(set) ??
      (spec?.minReadySeconds ? shortOf(wanted, { available: status?.availableReplicas }) : undefined);
    if (lacking) return running(set, lacking);
    if (byHealth.phase !== 'SUCCEEDED' || updated >= wanted)
      return withPods(set, byHealth.phase === 'SUCCEEDED' ? { phase: 'SUCCEEDED' } : byHealth, wanted);
    const message = `${updated} of ${wanted} pods are updated. The partition keeps the other ${wanted - updated} as they were.`;
    return { phase: 'SUCCEEDED', message };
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
  judge: (job, byHealth) => ({ ...byHealth, podsOf: job, hasLogs: true }),
};

function missedDeadlineAt({ status }: Deployment): string | undefined {
  const missed = status?.conditions?.find(({ reason }) => reason === 'ProgressDeadlineExceeded');
  return missed && (missed.lastUpdateTime ?? '');
}

function running(workload: KubeObject, message: string | undefined): Verdict {
  return { phase: 'RUNNING', message, podsOf: workload };
}

function withPods(workload: KubeObject, verdict: Verdict, wanted: number | undefined, none = SCALED_TO_ZERO): Verdict {
  if (verdict.phase === 'SUCCEEDED' && wanted === 0) return { phase: 'SUCCEEDED', message: none };
  return { ...verdict, podsOf: workload };
}

function notUpdatedByItself(outdated: number, why = 'The update strategy is OnDelete'): Verdict {
  const pods = outdated === 1 ? '1 pod keeps' : `${outdated} pods keep`;
  return { phase: 'FAILED', message: `${why}, so ${pods} an earlier template until deleted.` };
}
