/**
 * Carries out a definition's Trigger, at most once for each idempotency key.
 *
 * A key is stored on the object by the same patch that starts the run, and that patch is guarded by the resourceVersion.
 * So two replicas cannot both start it, and after a lost reply the next read shows whether it went through.
 * A trigger that creates an object takes three steps: store the key as pending, with the token that names the new
 * object; create that; clear `pending`. A repeat finishes whatever is left, and never creates again after the third.
 */

import { GateError, ignoring } from '../../base/errors.ts';
import { timeToken } from '../../base/timeToken.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { apiVersionOf, type JsonObject, type KubeObject, keyOf, own, valueAt } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import { healthOf } from '../../model/kindHealth.ts';
import type { Trigger } from '../../model/runRules.ts';
import type { Session } from '../session.ts';
import type { Writer } from '../writes/door.ts';
import { droppedPaths } from '../writes/dropped.ts';
import { MANAGERS } from '../writes/ownership.ts';
import { pathsIn, type Write } from '../writes/plan.ts';
import { findKeyed, type KeyedRun, withKeyed } from './keyHistory.ts';
import type { RunDetails } from './objectKey.ts';
import type { TriggerAttempt } from './runner.ts';

const AS_TRIGGER = { fieldManager: MANAGERS.trigger };

export interface Started {
  object: KubeObject;
  details: RunDetails;
  /** False if the key had been seen before. */
  isNew: boolean;
}

export async function tryTrigger(
  session: Session,
  served: Kind,
  trigger: Trigger,
  attempt: TriggerAttempt,
  detailsOf: (write: Write) => RunDetails,
): Promise<Started> {
  const kind = session.localKind(served);
  if (attempt.parameters)
    throw new GateError(
      'BAD_USER_INPUT',
      `A trigger of a ${kind.kind} takes no body. Give ?wait= in the URL and Idempotency-Key as a header.`,
    );
  const object = await session.send<KubeObject>(kind, { path: resourcePath(kind, attempt) });
  if (object.metadata.deletionTimestamp)
    throw new GateError('NOT_FOUND', `The ${kind.kind} ${keyOf(attempt)} is being deleted.`);
  const writer = new TriggerWriter(attempt.writer, kind, trigger);
  const earlier = attempt.key === undefined ? undefined : findKeyed(object, attempt.key);
  if (earlier) return { object, details: await writer.finish(object, earlier), isNew: false };

  const { health, message } = healthOf(kind, object);
  const refusal = trigger.refusal?.(object) ?? (health === 'SUSPENDED' && !trigger.whileSuspended && message);
  if (refusal)
    throw new GateError('BAD_USER_INPUT', `The ${kind.kind} ${keyOf(attempt)} cannot be triggered. ${refusal}`, {
      status: 422,
    });

  const token = trigger.token?.(object) ?? timeToken();
  const patch = trigger.patch?.(object, token);
  // The run's id depends on what the patch makes of the object, and has to be stored by that same patch.
  const rehearsed = patch ? await writer.rehearse(object, patch) : object;
  const details = { ...detailsOf({ object: rehearsed, before: object, paths: pathsIn(patch ?? {}) }), token };
  if (attempt.key === undefined) {
    const written = patch ? await writer.patch(object, patch) : object;
    await writer.create(written, token);
    return { object, details, isNew: true };
  }
  await writer.create(object, token, true);
  const entry: KeyedRun = { key: attempt.key, run: details, pending: trigger.create ? true : undefined };
  const written = await writer.patch(object, patch ?? {}, withKeyed(object, entry));
  return { object, details: await writer.finish(written, entry), isNew: true };
}

class TriggerWriter {
  readonly #writer: Writer;
  readonly #kind: LocalKind;
  readonly #trigger: Trigger;

  constructor(writer: Writer, kind: LocalKind, trigger: Trigger) {
    this.#writer = writer;
    this.#kind = kind;
    this.#trigger = trigger;
  }

  /** What the patch would make of the object. A patch that would start nothing must not be followed as a run. */
  async rehearse(object: KubeObject, patch: JsonObject): Promise<KubeObject> {
    const result = await this.patch(object, patch, {}, true);
    const [dropped] = droppedPaths(patch, result);
    const unnoticeable = !this.#trigger.judge && result.metadata.generation === object.metadata.generation;
    if (dropped === undefined && !unnoticeable) return result;
    const why = dropped === undefined ? 'it does not raise the generation' : `the cluster drops ${dropped}`;
    throw new GateError(
      'FORBIDDEN',
      `The trigger would have no effect: ${why}. An admission webhook may be undoing it.`,
    );
  }

  async patch(
    object: KubeObject,
    patch: JsonObject,
    annotations: JsonObject = {},
    dryRun = false,
  ): Promise<KubeObject> {
    const metadata = {
      ...(own(patch, 'metadata') as JsonObject),
      annotations: { ...(valueAt(patch, ['metadata', 'annotations']) as JsonObject), ...annotations },
      resourceVersion: object.metadata.resourceVersion,
    };
    const [ref, target, body] = [this.#kind, object.metadata, { ...patch, metadata }];
    return (await this.#writer.send({ method: 'PATCH', ref, target, body, query: AS_TRIGGER, dryRun })).object;
  }

  async create(object: KubeObject, token: string, dryRun = false): Promise<void> {
    const { ref, manifest } = this.#trigger.create?.(object, token) ?? {};
    if (!ref) return;
    const target = { namespace: valueAt(manifest, ['metadata', 'namespace']) as string | undefined };
    const body = { apiVersion: apiVersionOf(ref), kind: ref.kind, ...manifest };
    await this.#writer.send({ method: 'POST', ref, target, body, query: AS_TRIGGER, dryRun });
  }

  async finish(object: KubeObject, { pending, ...entry }: KeyedRun): Promise<RunDetails> {
    if (pending) {
      await this.create(object, entry.run.token ?? '').catch(ignoring('ALREADY_EXISTS'));
      await this.patch(object, {}, withKeyed(object, entry));
    }
    return entry.run;
  }
}
