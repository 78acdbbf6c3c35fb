/**
 * The trigger of Flux's kinds, and of any other that follows their protocol: a client writes a new value into an
 * annotation, and the controller copies it to the status when it has finished a reconciliation that began after that.
 */
import { conditionOf, describeCondition } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import type { TriggeredRun, Verdict } from '../../model/runRules.ts';
import { declares } from '../../model/shape.ts';
import type { KubeObject } from '../../object.ts';
import { timeToken } from '../../timeToken.ts';

const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';

interface FluxObject extends KubeObject {
  spec?: { type?: string };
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

export const FLUX: KindDefinition<FluxObject> = {
  appliesTo: ({ shape }) => declares(shape, ['status', 'lastHandledReconcileAt']),
  trigger: {
    description: 'Asks for a reconciliation, as `flux reconcile` does. It does not reconcile the source first.',
    refusal: ({ kind, spec }) =>
      kind === 'HelmRepository' && spec?.type === 'oci'
        ? 'Flux never reconciles an OCI HelmRepository. Trigger the HelmChart or the HelmRelease that uses it.'
        : undefined,
    token: ({ metadata }) => timeToken(metadata.annotations?.[REQUESTED_AT]),
    patch: (_, time) => ({ metadata: { annotations: { [REQUESTED_AT]: time } } }),
    judge,
  },
};

function judge(object: FluxObject, { token, health }: TriggeredRun): Verdict {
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

  // After a failure, a source's artifact is still that of its last success, so it is not this run's revision.
  const stalled = conditionOf(object, 'Stalled');
  const retrying = conditionOf(object, 'Reconciling')?.reason === 'ProgressingWithRetry';
  const readiness = conditionOf(object, 'Ready');
  const cause =
    stalled?.status === 'True' ? stalled : retrying && readiness?.status === 'False' ? readiness : undefined;
  return {
    phase: stalled?.status === 'True' || retrying ? 'FAILED' : 'RUNNING',
    message: cause ? describeCondition(cause) : health.message,
    revision: lastAttemptedRevision,
  };
}
