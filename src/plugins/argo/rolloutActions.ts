/**
 * The actions of Argo's Rollout, with the writes of `kubectl argo rollouts`. A promotion and an abort are written into
 * the status and raise no generation, so each one's token holds the state that it started from.
 */
import { GateError } from '../../base/errors.ts';
import type { Pod } from '../../kube/builtins.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import type { Action, ActionRun } from '../../model/actionRules.ts';
import { observedGenerationOf } from '../../model/health.ts';
import type { Verdict } from '../../model/runRules.ts';
import { shortOf } from '../workloads/health.ts';
import type { ArgoRollout } from './rollout.ts';

const REPLACED: Verdict = { phase: 'SUPERSEDED', message: 'A later write has begun another revision.' };

/** The token is `spec.restartAt`. The controller spares pods of that very second, so it is the next one. */
export const RESTART: Action<ArgoRollout> = {
  description: 'Replaces its pods, as `kubectl argo rollouts restart` does.',
  whileSuspended: true,
  refusal: ({ spec }) => (spec?.paused ? 'It is suspended: spec.paused is true.' : undefined),
  token({ spec }) {
    const after = Math.max(Date.now(), Date.parse(spec?.restartAt ?? '') || 0);
    return new Date((Math.floor(after / 1000) + 1) * 1000).toISOString().replace('.000', '');
  },
  patch: (_, restartAt) => ({ spec: { restartAt } }),
  async judge(rollout, run) {
    const verdict = await orAtPause(rollout, run);
    if (verdict.phase !== 'SUCCEEDED') return verdict;
    if (rollout.status?.restartedAt !== run.token)
      return { ...verdict, phase: 'RUNNING', message: 'It is restarting.' };
    // The controller says so on evicting the last old pod, which its counts may still include.
    const pods = await run.podsOf(rollout);
    const renewed = pods?.filter((pod) => (pod.metadata.creationTimestamp ?? '') >= run.token && isReady(pod));
    const lacking = renewed && shortOf(rollout.spec?.replicas ?? 1, { 'new and ready': renewed.length });
    return lacking ? { ...verdict, phase: 'RUNNING', message: lacking } : verdict;
  },
};

export const PROMOTE: Action<ArgoRollout, { full?: boolean }> = {
  description: 'Ends its pause, or else its current step, as `kubectl argo rollouts promote` does.',
  arguments: { full: { type: 'Boolean', description: 'Skip all remaining steps, pauses and analyses.' } },
  whileSuspended: true,
  refusal: (rollout, { full }) =>
    refuseWhileUnseen(rollout) ??
    (rollout.status?.abort && !full ? 'It was aborted. Write another template, or promote it with full.' : undefined),
  token: (rollout, { full }) => `${placeOf(rollout)}${full ? ' full' : ''}`,
  patch: ({ spec }) => (spec?.paused ? { spec: { paused: false } } : undefined),
  statusPatch({ spec, status = {} }, _, { full }) {
    if (full) return status.currentPodHash === status.stableRS ? undefined : { status: { promoteFull: true } };
    const steps = spec?.strategy?.canary?.steps?.length;
    const currentStepIndex = steps ? Math.min((status.currentStepIndex ?? 0) + 1, steps) : undefined;
    if (!status.pauseConditions?.length) return steps ? { status: { currentStepIndex } } : undefined;
    // The controller would pause again for the same inconclusive analysis.
    const isInconclusive =
      status.canary?.currentStepAnalysisRunStatus?.status === 'Inconclusive' && status.controllerPause;
    return { status: { pauseConditions: null, ...(isInconclusive && { controllerPause: false, currentStepIndex }) } };
  },
  judge(rollout, run) {
    const { token, asWrite } = run;
    if (!token.startsWith(`${rollout.status?.currentPodHash} `)) return REPLACED;
    if (!token.endsWith(' full')) return placeOf(rollout) === token ? asWrite() : orAtPause(rollout, run);
    // A full promotion also takes up an aborted revision again, and the phase follows a moment later.
    const { promoteFull, abort } = rollout.status ?? {};
    return promoteFull && abort ? { phase: 'PENDING', message: 'It is being promoted.' } : asWrite();
  },
};

export const ABORT: Action<ArgoRollout> = {
  description: 'Stops an update and returns to the stable version, as `kubectl argo rollouts abort` does.',
  whileSuspended: true,
  refusal: refuseWhileUnseen,
  token: ({ status }) => `${status?.currentPodHash} ${status?.stableRS}`,
  statusPatch: () => ({ status: { abort: true } }),
  async judge(rollout, { token, asWrite, podsOf }) {
    const [aborted, stable] = token.split(' ');
    const { spec, status = {} } = rollout;
    if (status.currentPodHash !== aborted) return REPLACED;
    if (status.stableRS !== stable) return { phase: 'FAILED', message: 'The update was complete before the abort.' };
    if (aborted === stable) return asWrite();
    if (!status.abort) return { phase: 'SUPERSEDED', message: 'Somebody has taken the update up again.' };
    const lacking = whyStableDoesNotServe(rollout, await podsOf(rollout), spec?.replicas ?? 1);
    return lacking
      ? { phase: 'RUNNING', message: lacking }
      : { phase: 'SUCCEEDED', message: 'The stable version serves.' };
  },
};

/** Its revision, its step and its pause. */
function placeOf({ status = {} }: ArgoRollout): string {
  return `${status.currentPodHash} ${status.currentStepIndex ?? '-'} ${status.pauseConditions?.[0]?.startTime ?? '-'}`;
}

/** The verdict of a write, except that a pause of the controller's is a success. */
async function orAtPause({ status }: ArgoRollout, { health, asWrite }: ActionRun): Promise<Verdict> {
  const verdict = await asWrite();
  if (verdict.phase !== 'RUNNING' || health.health !== 'SUSPENDED' || !status?.pauseConditions?.length) return verdict;
  return { ...verdict, phase: 'SUCCEEDED', message: `It has reached a pause. ${health.message}` };
}

/** Until then, the status that a promotion or an abort would change is that of the revision before. */
function refuseWhileUnseen(rollout: ArgoRollout): undefined {
  if (observedGenerationOf(rollout) === rollout.metadata.generation) return;
  throw new GateError(
    'CONFLICT',
    `The controller has not seen the latest spec of the Rollout ${rollout.metadata.name}. Try again.`,
  );
}

function whyStableDoesNotServe(
  { spec, status = {} }: ArgoRollout,
  pods: Pod[] | undefined,
  wanted: number,
): string | undefined {
  if (status.phase !== 'Degraded') return 'The controller has not acted on the abort.';
  const { blueGreen, canary } = spec?.strategy ?? {};
  const isStable = ({ metadata }: Pod): boolean => metadata.labels?.['rollouts-pod-template-hash'] === status.stableRS;
  const ready =
    pods?.filter((pod) => isStable(pod) && isReady(pod)).length ??
    (status.availableReplicas ?? 0) - (status.updatedReplicas ?? 0);
  // With no router, every pod takes traffic.
  const stillServes = blueGreen
    ? status.blueGreen?.activeSelector !== status.stableRS
    : canary?.trafficRouting
      ? status.canary?.weights?.canary?.weight
      : status.updatedReplicas;
  return (
    shortOf(wanted, { 'stable and ready': Math.max(0, ready) }) ??
    (stillServes ? 'The aborted version still takes traffic.' : undefined)
  );
}

function isReady(pod: Pod): boolean {
  return conditionIsTrue(pod, 'Ready');
}
