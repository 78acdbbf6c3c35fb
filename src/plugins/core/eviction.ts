/** The eviction of one pod, and the action `evict`. A pod is never deleted in its place, so every budget is kept. */
import { badArgument, type GateError, hasCode } from '../../base/errors.ts';
import { BudgetRefusal } from '../../cluster/connection/statusError.ts';
import type { Procedure } from '../../engine/actions/procedure.ts';
import { digestOf } from '../../engine/runs/digest.ts';
import { ObjectFollower, type ObjectRun, toObjectRun } from '../../engine/runs/objectFollower.ts';
import { keyOfRun, type ObjectRunKey } from '../../engine/runs/objectKey.ts';
import type { Follower } from '../../engine/runs/runner.ts';
import type { Writer } from '../../engine/writes/door.ts';
import { readStored } from '../../engine/writes/plan.ts';
import { PODS } from '../../kube/builtins.ts';
import type { ObjectKey } from '../../kube/object.ts';
import type { ActionArgument } from '../../model/actionRules.ts';
import { isDone } from '../../model/runRules.ts';

export const GRACE_PERIOD: ActionArgument = {
  type: 'Int',
  min: 0,
  description: "How long a pod has to stop. Default: the pod's own terminationGracePeriodSeconds.",
};

/** The pause after a refusal doubles from the first to the last, which is kubectl's. */
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 5000;

export class Eviction {
  /** Whether the API server has taken it, or the pod had gone already. */
  accepted = false;
  /** Why the last attempt failed. */
  refusal: GateError | undefined;
  /** When to try next. Never, once it is accepted or the refusal is one that stays. */
  dueAt = 0;
  readonly #pod: ObjectKey & { uid?: string | undefined };
  readonly #gracePeriodSeconds: number | undefined;
  #retryMs = FIRST_RETRY_MS;

  /** With a uid, a pod that has been made again under that name is safe from it. */
  constructor(pod: ObjectKey & { uid?: string | undefined }, gracePeriodSeconds: number | undefined) {
    this.#pod = pod;
    this.#gracePeriodSeconds = gracePeriodSeconds;
  }

  get hasFailed(): boolean {
    return !this.accepted && this.dueAt === Number.POSITIVE_INFINITY;
  }

  async attempt(writer: Writer, dryRun = false): Promise<void> {
    const { namespace, name, uid } = this.#pod;
    // With no apiVersion, the API server takes its own: policy/v1beta1 before 1.22, and policy/v1 since.
    const body = {
      metadata: { namespace, name },
      deleteOptions: { gracePeriodSeconds: this.#gracePeriodSeconds, preconditions: uid && { uid } },
    };
    try {
      await writer.send({
        method: 'POST',
        ref: PODS,
        target: { namespace, name },
        subresource: 'eviction',
        body,
        dryRun,
      });
      this.refusal = undefined;
    } catch (error) {
      if (!hasCode(error, 'NOT_FOUND', 'CONFLICT', 'FORBIDDEN', 'BAD_USER_INPUT', 'UNAVAILABLE', 'OUTCOME_UNKNOWN'))
        throw error;
      const isGone = uid && (error.code === 'NOT_FOUND' || /\bUID in (the )?precondition/.test(error.message));
      this.refusal = isGone ? undefined : error;
    }
    this.accepted = !this.refusal;
    this.dueAt = this.refusal && mayPass(this.refusal) ? Date.now() + this.#retryMs : Number.POSITIVE_INFINITY;
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }
}

/** A Namespace that is being deleted takes no evictions, and will remove its pods by itself. */
function mayPass(refusal: GateError): boolean {
  if (refusal instanceof BudgetRefusal) return refusal.mayPass;
  return (
    ['CONFLICT', 'UNAVAILABLE', 'OUTCOME_UNKNOWN'].includes(refusal.code) || /being terminated/.test(refusal.message)
  );
}

export const EVICT: Procedure<{ gracePeriodSeconds?: number }> = {
  description: 'Evicts it, as far as its disruption budget allows. With a wait, a refusal is tried again.',
  arguments: { gracePeriodSeconds: GRACE_PERIOD },
  admit: (session, kind, target) => session.access.authorize('get', kind, target),
  async start(session, kind, { namespace, name, args, key, waits, writer }) {
    if (key !== undefined)
      throw badArgument('idempotencyKey', 'cannot be kept by an eviction, since the pod that would hold it goes');
    const target = { namespace, name };
    // The run's id needs the uid. A caller who may not get the pod learns it only by evicting it.
    const pod =
      (await readStored(session, PODS, target)) ??
      (await session.reader.asGateway.live({ kind: PODS, verb: 'get', ...target }))?.get(target);
    const server = digestOf(await session.reader.asGateway.clusterIdentity());
    const runKey = keyOfRun(kind, pod ?? { metadata: { ...target, uid: '' } }, { deletes: true, server });
    const eviction = new Eviction({ ...target, uid: pod?.metadata.uid }, args.gracePeriodSeconds);
    await eviction.attempt(writer);
    if (eviction.refusal && (!waits || eviction.hasFailed)) throw eviction.refusal;
    const driver = eviction.accepted
      ? undefined
      : persisting(eviction, writer, runKey, new ObjectFollower(kind, runKey));
    return { run: toObjectRun(runKey, { phase: 'RUNNING' }), current: true, driver };
  },
};

/** Tries the eviction again whenever it is due, until the pod is gone. */
function persisting(
  eviction: Eviction,
  writer: Writer,
  key: ObjectRunKey,
  follower: ObjectFollower,
): Follower<ObjectRun> {
  return {
    concerns: (object) => follower.concerns(object),
    async look(session, moment) {
      if (!moment.last && Date.now() >= eviction.dueAt) await eviction.attempt(writer);
      const run = await follower.look(session, moment);
      if (isDone(run) || !eviction.refusal) return run;
      session.execution.reads.expire(eviction.dueAt);
      return toObjectRun(key, { phase: eviction.hasFailed ? 'FAILED' : 'PENDING', message: eviction.refusal.message });
    },
  };
}
