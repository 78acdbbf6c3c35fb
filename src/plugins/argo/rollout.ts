/** The health of Argo's Rollout. Since version 1.0 its controller sums it up in `status.phase`. */
import type { KubeObject } from '../../kube/object.ts';
import {
  conditionOf,
  describeCondition,
  failed,
  type HealthReport,
  hasStatus,
  NO_STATUS_YET,
  observedGenerationOf,
  progressing,
  suspended,
} from '../../model/health.ts';
import { byPhase, conditionWith, kindsOf, needs, rule } from '../ruleKit.ts';
import { shortOf } from '../workloads/health.ts';
import { withPods } from '../workloads/rollouts.ts';

export interface ArgoRollout extends KubeObject {
  spec?: {
    replicas?: number;
    paused?: boolean;
    restartAt?: string;
    progressDeadlineSeconds?: number;
    strategy?: { blueGreen?: unknown; canary?: { steps?: unknown[]; trafficRouting?: unknown } };
  };
  status?: {
    phase?: string;
    message?: string;
    abort?: boolean;
    promoteFull?: boolean;
    restartedAt?: string;
    currentPodHash?: string;
    stableRS?: string;
    currentStepIndex?: number;
    blueGreen?: { activeSelector?: string };
    canary?: { currentStepAnalysisRunStatus?: { status?: string }; weights?: { canary?: { weight?: number } } };
    observedGeneration?: string;
    workloadObservedGeneration?: string;
    controllerPause?: boolean;
    pauseConditions?: { reason?: string; startTime?: string }[];
    replicas?: number;
    updatedReplicas?: number;
    availableReplicas?: number;
  };
}

/** The controller copies the generation of the Deployment in `spec.workloadRef` here. */
const WORKLOAD_GENERATION = 'rollout.argoproj.io/workload-generation';

const phaseHealth = byPhase({ READY: ['Healthy'], FAILED: ['Degraded'], SUSPENDED: ['Paused'] });

export const ROLLOUT = {
  ...rule<ArgoRollout>(kindsOf('argoproj.io', 'Rollout'), rolloutHealth, {
    observed: (rollout) => (reportsHash(rollout) ? rollout.metadata.generation : observedGenerationOf(rollout)),
    unprovable: (rollout) =>
      reportsHash(rollout)
        ? 'Before version 0.10, Argo Rollouts does not report which generation it has seen. Write without a wait.'
        : undefined,
    // The controller counts its deadline itself, and stops it for pauses and analyses, until the rollout is complete.
    deadline: (rollout) =>
      conditionOf(rollout, 'Progressing')?.reason === 'NewReplicaSetAvailable' || blamesEarlierRevision(rollout)
        ? { seconds: rollout.spec?.progressDeadlineSeconds ?? 600, enforced: false }
        : undefined,
    judge: (rollout, byHealth) => withPods(rollout, byHealth, rollout.spec?.replicas),
  }),
  // It writes the spec back in its own encoding, and so comes to own the lists of containers and steps.
  rewrittenBy: ['rollouts-controller'],
};

export function rolloutHealth(rollout: ArgoRollout): HealthReport {
  if (!hasStatus(rollout)) return progressing(NO_STATUS_YET);
  const { phase, abort, workloadObservedGeneration, controllerPause, pauseConditions = [] } = rollout.status ?? {};
  const workload = rollout.metadata.annotations?.[WORKLOAD_GENERATION];
  if (workload && workloadObservedGeneration && workload !== workloadObservedGeneration)
    return progressing('The controller has not acted on the change to its workloadRef yet.');
  // A promotion and an abort are written into the status, and the phase follows them a moment later.
  if (controllerPause && pauseConditions.length === 0 && phase === 'Paused')
    return progressing('It is being promoted.');
  if (abort && phase && phase !== 'Degraded') return progressing('It is being aborted.');
  if (blamesEarlierRevision(rollout)) return progressing('It is leaving a revision that failed.');
  return phase ? phaseHealth(rollout) : healthWithoutPhase(rollout);
}

/** After a new template, the controller keeps reporting an abort or a missed deadline until the rollout makes progress. */
function blamesEarlierRevision({ status }: ArgoRollout): boolean {
  if (status?.message?.startsWith('RolloutAborted')) return !status.abort;
  const [, hash] = /^ProgressDeadlineExceeded: ReplicaSet ".*-(\w+)"/.exec(status?.message ?? '') ?? [];
  return hash !== undefined && hash !== (status?.currentPodHash ?? hash);
}

function healthWithoutPhase(rollout: ArgoRollout): HealthReport {
  const { replicas = 0, updatedReplicas, availableReplicas, pauseConditions: [pause] = [] } = rollout.status ?? {};
  const fault = conditionWith(rollout, 'True', 'InvalidSpec') ?? conditionWith(rollout, 'False', 'Progressing');
  if (fault) return failed(describeCondition(fault));
  if (pause) return suspended(`It is paused: ${pause.reason}.`);
  const wanted = rollout.spec?.replicas ?? 1;
  const lacking =
    shortOf(Math.max(wanted, replicas), { updated: updatedReplicas }) ??
    shortOf(wanted, { available: availableReplicas });
  if (lacking) return progressing(lacking);
  const progress = conditionOf(rollout, 'Progressing');
  if (progress && progress.reason !== 'NewReplicaSetAvailable') return progressing(describeCondition(progress));
  return needs('Available')(rollout);
}

/** Before version 0.10, `observedGeneration` held a hash of the spec, which can be all digits. */
function reportsHash(rollout: ArgoRollout): boolean {
  const text = rollout.status?.observedGeneration;
  return typeof text === 'string' && !/^\d{0,6}$/.test(text) && text !== String(rollout.metadata.generation);
}
