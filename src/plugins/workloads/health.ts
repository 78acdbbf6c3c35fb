/** The health of the workload kinds, by kstatus's rules. A running Job is PROGRESSING, where kstatus says Current. */
import type { DaemonSet, Deployment, Job, ReplicaSet, StatefulSet } from '../../kube/builtins.ts';
import {
  conditionOf,
  describeCondition,
  failed,
  type HealthReport,
  NO_STATUS_YET,
  progressing,
  ready,
} from '../../model/health.ts';

/** This value of `progressDeadlineSeconds` turns the Progressing condition off. */
export const NO_DEADLINE = 2 ** 31 - 1;

export function deploymentHealth(deployment: Deployment): HealthReport {
  const { metadata, status } = deployment;
  const observed = (status?.observedGeneration ?? metadata.generation) === metadata.generation;
  const progress = conditionOf(deployment, 'Progressing');
  if (observed && progress?.reason === 'ProgressDeadlineExceeded')
    return failed(withRefusal(deployment, `ProgressDeadlineExceeded: ${describeCondition(progress)}`));
  return deploymentProgress(deployment);
}

/** A Deployment's health, leaving aside whether it has missed its deadline. */
export function deploymentProgress(deployment: Deployment): HealthReport {
  const { spec, status = {} } = deployment;
  const wanted = spec?.replicas ?? 1;
  const lacking =
    shortOf(wanted, { created: status.replicas, updated: status.updatedReplicas }) ??
    surplus(wanted, status.replicas) ??
    shortOf(status.updatedReplicas ?? 0, { available: status.availableReplicas }) ??
    shortOf(wanted, { ready: status.readyReplicas });
  if (lacking) return progressing(withRefusal(deployment, lacking));
  const progress = conditionOf(deployment, 'Progressing');
  const hasDeadline = (spec?.progressDeadlineSeconds ?? NO_DEADLINE) !== NO_DEADLINE;
  if (hasDeadline && !(progress?.status === 'True' && progress.reason === 'NewReplicaSetAvailable'))
    return progressing('The new ReplicaSet is not available yet.');
  return conditionOf(deployment, 'Available')?.status === 'True' ? ready() : progressing('It is not available yet.');
}

export function replicaSetHealth(replicaSet: ReplicaSet): HealthReport {
  const refusal = conditionOf(replicaSet, 'ReplicaFailure');
  if (refusal?.status === 'True') return progressing(describeCondition(refusal));
  const { spec, status } = replicaSet;
  const wanted = spec?.replicas ?? 1;
  return readyUnless(
    shortOf(wanted, {
      created: status?.fullyLabeledReplicas,
      available: status?.availableReplicas,
      ready: status?.readyReplicas,
    }) ?? surplus(wanted, status?.replicas),
  );
}

export function statefulSetHealth(set: StatefulSet): HealthReport {
  const { spec, status } = set;
  const wanted = spec?.replicas ?? 1;
  const lacking = statefulPodsLacking(set);
  if (lacking) return progressing(lacking);
  if (spec?.updateStrategy?.type === 'OnDelete') return ready('Its pods are updated only when they are deleted.');
  const partition = spec?.updateStrategy?.rollingUpdate?.partition;
  if (partition !== undefined) return readyUnless(shortOf(wanted - partition, { updated: status?.updatedReplicas }));
  return readyUnless(
    shortOf(wanted, { 'at the current revision': status?.currentReplicas }) ??
      (status?.currentRevision === status?.updateRevision ? undefined : 'The new revision is not yet the current one.'),
  );
}

/** What keeps a StatefulSet from having just the pods that it wants, all ready, at whichever revision. */
export function statefulPodsLacking({ spec, status }: StatefulSet): string | undefined {
  const wanted = spec?.replicas ?? 1;
  return (
    shortOf(wanted, { created: status?.replicas, ready: status?.readyReplicas }) ?? surplus(wanted, status?.replicas)
  );
}

export function daemonSetHealth({ metadata, status }: DaemonSet): HealthReport {
  if (!metadata.generation || status?.observedGeneration === undefined || status.desiredNumberScheduled === undefined)
    return progressing(NO_STATUS_YET);
  return readyUnless(
    shortOf(status.desiredNumberScheduled, {
      scheduled: status.currentNumberScheduled,
      updated: status.updatedNumberScheduled,
      available: status.numberAvailable,
      ready: status.numberReady,
    }),
  );
}

export function jobHealth(job: Job): HealthReport {
  if (conditionOf(job, 'Complete')?.status === 'True') return ready('It has completed.');
  const failure = conditionOf(job, 'Failed');
  if (failure?.status === 'True')
    return failed([failure.reason, failure.message].filter(Boolean).join(': ') || 'It has failed.');
  return progressing(job.status?.startTime ? 'It is running.' : 'It has not started.');
}

/** Names the first count that is below what is wanted. */
export function shortOf(wanted: number, counts: Record<string, number | undefined>): string | undefined {
  const [state, count = 0] = Object.entries(counts).find(([, each = 0]) => each < wanted) ?? [];
  return state && `${count} of ${wanted} pods are ${state}.`;
}

function surplus(wanted: number, present = 0): string | undefined {
  return present > wanted ? `${present - wanted} of ${present} pods have yet to stop.` : undefined;
}

function readyUnless(lacking: string | undefined): HealthReport {
  return lacking ? progressing(lacking) : ready();
}

/** Adds why pods cannot be created, such as a quota. */
function withRefusal(deployment: Deployment, message: string): string {
  const refusal = conditionOf(deployment, 'ReplicaFailure');
  return refusal?.status === 'True' ? `${message} ${describeCondition(refusal)}` : message;
}
