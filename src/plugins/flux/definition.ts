/**
 * The trigger of Flux's kinds, and of any other that follows their protocol: a client writes a new value into an
 * annotation, and the controller copies it to the status when it has finished a reconciliation that began after that.
 */

import { timeToken } from '../../base/timeToken.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Action, ActionRun } from '../../model/actionRules.ts';
import { type Condition, conditionOf, describeCondition } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import type { Verdict } from '../../model/runRules.ts';
import { declares } from '../../model/shape.ts';
import { type Applier, isApplier, judgeApplied, sourcesOf, whyUnchecked } from './appliers.ts';
import { isOciRepository } from './health.ts';

const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';

/**
 * With these reasons for Ready=False, `ProgressingWithRetry` tells of no failure of this request: it is left from an
 * earlier one, or the reconciliation was cut short to start again.
 */
const WAITING_REASONS = ['DependencyNotReady', 'HealthCheckCanceled'];

interface FluxObject extends KubeObject {
  status?: {
    lastHandledReconcileAt?: string;
    /** A source's. */
    artifact?: { revision?: string };
    /** A Kustomization's. */
    lastAppliedRevision?: string;
    /** A Kustomization's or a HelmRelease's. */
    lastAttemptedRevision?: string;
  };
}

const RECONCILE: Action<FluxObject> = {
  description: 'Asks for a reconciliation, as `flux reconcile` does. It does not reconcile the source first.',
  refusal: (object) =>
    isOciRepository(object)
      ? 'Flux never reconciles an OCI HelmRepository. Trigger the HelmChart or the HelmRelease that uses it.'
      : undefined,
  token: ({ metadata }) => timeToken(metadata.annotations?.[REQUESTED_AT]),
  patch: (_, time) => ({ metadata: { annotations: { [REQUESTED_AT]: time } } }),
  judge,
};

export const FLUX: KindDefinition<FluxObject> = {
  appliesTo: ({ shape }) => declares(shape, ['status', 'lastHandledReconcileAt']),
  trigger: RECONCILE,
};

/** After `FLUX`, whose trigger it replaces. */
export const FLUX_APPLIERS: KindDefinition<FluxObject & Applier> = {
  appliesTo: isApplier,
  rollout: {
    unprovable: whyUnchecked,
    reads: sourcesOf,
    judge: (applier, byHealth, _, reads) => judgeApplied(applier, byHealth, reads),
  },
  trigger: {
    ...RECONCILE,
    unprovable: whyUnchecked,
    reads: sourcesOf,
    judge: (applier, run) => judgeApplied(applier, judge(applier, run), run),
  },
};

function judge(object: FluxObject, { token, health }: ActionRun): Verdict {
  const { lastHandledReconcileAt, artifact, lastAppliedRevision, lastAttemptedRevision } = object.status ?? {};
  const handled = lastHandledReconcileAt === token;
  if (!handled && object.metadata.annotations?.[REQUESTED_AT] !== token)
    return { phase: 'SUPERSEDED', message: 'A later request for a reconciliation has replaced this one.' };
  // kustomize-controller marks a request to a suspended object as handled, and leaves Ready as it was.
  if (health.health === 'SUSPENDED') return { phase: 'FAILED', message: health.message };
  if (!handled) {
    const reconciling = conditionOf(object, 'Reconciling');
    const busy = reconciling?.status === 'True' ? ` It last reported: ${describeCondition(reconciling)}` : '';
    return { phase: 'PENDING', message: `The controller has not finished with this request.${busy}` };
  }
  if (health.health === 'READY')
    return { phase: 'SUCCEEDED', revision: artifact?.revision ?? lastAppliedRevision ?? lastAttemptedRevision };

  const cause = failureOf(object);
  if (!cause) return { phase: 'RUNNING', message: health.message };
  // After a failure, a source's artifact is still that of its last success, so it is not this run's revision.
  return { phase: 'FAILED', message: describeCondition(cause), revision: lastAttemptedRevision };
}

/** The condition that says why the last reconciliation failed. Undefined if it only has to wait for something. */
function failureOf(object: FluxObject): Condition | undefined {
  const [stalled, reconciling, readiness] = ['Stalled', 'Reconciling', 'Ready'].map((type) =>
    conditionOf(object, type),
  );
  if (stalled?.status === 'True') return stalled;
  if (reconciling?.reason !== 'ProgressingWithRetry' || WAITING_REASONS.includes(readiness?.reason ?? ''))
    return undefined;
  return readiness?.status === 'False' ? readiness : reconciling;
}
