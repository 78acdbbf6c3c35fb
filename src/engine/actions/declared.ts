/**
 * Carries out an action that a definition declares, at most once for each idempotency key.
 *
 * A key is stored on the object by the same patch that starts the run, and that patch is guarded by the resourceVersion.
 * So two replicas cannot both start it, and after a lost reply the next read shows whether it went through.
 * An action with a second write, which creates an object or patches the status, takes three steps: store the key as
 * pending, with the run's token; make that write; clear `pending`. A repeat finishes whatever is left.
 */

import { badArgument, GateError, ignoring, invalidManifest } from '../../base/errors.ts';
import { timeToken } from '../../base/timeToken.ts';
import { equalJson } from '../../encoding/json.ts';
import { apiVersionOf, type JsonObject, type KubeObject, keyOf, own, pathText, valueAt } from '../../kube/object.ts';
import type { Action } from '../../model/actionRules.ts';
import { type Kind, type LocalKind, ruleOf } from '../../model/kind.ts';
import { healthOf } from '../../model/kindHealth.ts';
import { isDone, type Verdict } from '../../model/runRules.ts';
import { digestOf } from '../runs/digest.ts';
import { type Judge, judgeWrite } from '../runs/judge.ts';
import { ObjectFollower, toObjectRun } from '../runs/objectFollower.ts';
import { keyOfRun, type RunDetails } from '../runs/objectKey.ts';
import { whyUnprovable } from '../runs/proof.ts';
import { authorizeReads, liveReads } from '../runs/relatedReads.ts';
import { detailsOfObject, detailsOfWrite } from '../runs/runDetails.ts';
import type { Session } from '../session.ts';
import { droppedPaths } from '../writes/dropped.ts';
import { mergePatched } from '../writes/mergePatched.ts';
import { MANAGERS } from '../writes/ownership.ts';
import { fetchStored, pathsIn } from '../writes/plan.ts';
import { findKeyed, type KeyedRun, withKeyed } from './keyHistory.ts';
import { persist } from './persist.ts';
import { type Attempt, type Procedure, TRIGGER } from './procedure.ts';

export const AS_ACTION = { fieldManager: MANAGERS.trigger };

export function declared(action: Action): Procedure {
  const judge: Judge = async (kind, key, object, reads) => {
    const { token = '', generation } = key;
    const asWrite = (): Promise<Verdict> => judgeWrite(kind, key, object, reads);
    return (
      action.judge?.(object, { token, generation, health: healthOf(kind, object), asWrite, ...reads }) ?? asWrite()
    );
  };
  return {
    description: action.description,
    arguments: action.arguments,
    storesKeys: true,
    admit: (session, kind, target) => session.access.authorize('get', kind, target),
    async start(session, kind, attempt) {
      const { object, details, isNew } = await new Performance(session, kind, action, attempt).start();
      const key = keyOfRun(kind, object, details);
      // Where the object as written is proof enough, as for a cordon, even a request with no wait is told so.
      const judgesAtOnce = isNew && action.judge && !action.reads && !attempt.waits && !attempt.dryRun;
      const judging = judgesAtOnce ? new ObjectFollower(kind, key, judge).judge(session, object, 'live') : undefined;
      // The write is stored, so a judge that throws must not fail the request.
      const verdict = await judging?.catch(() => undefined);
      return { run: toObjectRun(key, verdict && isDone(verdict) ? verdict : { phase: 'PENDING' }), current: isNew };
    },
    follower: (kind, key) => new ObjectFollower(kind, key, judge),
  };
}

/** One attempt at an action. */
class Performance {
  readonly #session: Session;
  readonly #kind: LocalKind;
  readonly #action: Action;
  readonly #attempt: Attempt;

  constructor(session: Session, kind: Kind, action: Action, attempt: Attempt) {
    this.#session = session;
    this.#kind = session.kinds.local(kind);
    this.#action = action;
    this.#attempt = attempt;
  }

  /** Gives the object as it was last written. `isNew` is false if the key had been seen before. */
  async start(): Promise<{ object: KubeObject; details: RunDetails; isNew: boolean }> {
    const [action, { key, args, dryRun }] = [this.#action, this.#attempt];
    const object = await this.#read();
    const argsDigest = Object.keys(args).length > 0 ? digestOf(args) : undefined;
    const earlier = key === undefined ? undefined : findKeyed(object, key);
    if (earlier && earlier.args !== argsDigest) {
      const message = 'was used before with other arguments; use a new key for a new request';
      throw invalidManifest([{ field: 'idempotencyKey', message }]);
    }
    if (this.#attempt.waits) await this.#admitWait(object);
    if (earlier) return { object: await this.#finish(object, earlier), details: earlier.run, isNew: false };

    this.#checkRefusal(object);
    const token = action.token?.(object, args) ?? timeToken();
    const patch = await action.patch?.(object, token, { args, ...liveReads(this.#session.fork()) });
    const details = await this.#rehearse(object, token, patch);
    // The first write is not made if the second would be refused.
    if (dryRun || ((patch || key !== undefined) && !this.#kind.source?.aggregated))
      await this.#writeSecond(object, token, true);
    if (key === undefined) {
      if (dryRun) return { object, details, isNew: true };
      const written = patch ? await this.#patch(object, patch) : object;
      return { object: await this.#writeSecond(written, token), details, isNew: true };
    }
    const pending = action.create || action.statusPatch ? true : undefined;
    const entry: KeyedRun = { key, args: argsDigest, run: details, pending };
    const written = await this.#patch(object, patch ?? {}, withKeyed(object, entry));
    return { object: await this.#finish(written, entry), details, isNew: true };
  }

  async #read(): Promise<KubeObject> {
    const kind = this.#kind;
    const object = await fetchStored(this.#session, kind, this.#attempt);
    if (!object.metadata.deletionTimestamp || ruleOf(kind, 'worksUntilGone')) return object;
    throw new GateError('NOT_FOUND', `The ${kind.kind} ${keyOf(this.#attempt)} is being deleted.`);
  }

  async #admitWait(object: KubeObject): Promise<void> {
    const [kind, { judge, reads, unprovable }] = [this.#kind, this.#action];
    const why = unprovable?.(object) ?? (judge ? undefined : whyUnprovable(kind, object));
    if (why) throw badArgument('wait', why);
    for (const list of judge ? [reads] : [reads, ruleOf(kind, 'rollout')?.reads])
      await authorizeReads(this.#session, list, object.metadata.namespace, object);
  }

  #checkRefusal(object: KubeObject): void {
    const [kind, action, attempt] = [this.#kind, this.#action, this.#attempt];
    const { health, message } = healthOf(kind, object);
    const refusal =
      action.refusal?.(object, attempt.args) ?? (health === 'SUSPENDED' && !action.whileSuspended && message);
    if (!refusal) return;
    const what = `The ${kind.kind} ${keyOf(attempt)} takes no ${attempt.action} now.`;
    throw new GateError('BAD_USER_INPUT', `${what} ${refusal}`, { status: 422 });
  }

  /** The run's id depends on what the patch makes of the object, and has to be stored by that same patch. */
  async #rehearse(object: KubeObject, token: string, patch: JsonObject | undefined): Promise<RunDetails> {
    const [kind, { judge }, { action }] = [this.#kind, this.#action, this.#attempt];
    const named = { token, action: action === TRIGGER ? undefined : action };
    if (!patch && !judge) return { ...detailsOfObject(kind, object, {}), ...named };
    const result = patch ? await this.#tryPatch(object, patch) : object;
    const [dropped] = droppedPaths(patch, result);
    if (dropped === undefined && (judge || result.metadata.generation !== object.metadata.generation))
      return { ...detailsOfWrite(kind, { object: result, before: object, paths: pathsIn(patch ?? {}) }, {}), ...named };
    // A patch that would start nothing must not be followed as a run.
    const why = dropped === undefined ? 'it does not raise the generation' : `the cluster drops ${pathText(dropped)}`;
    throw new GateError(
      'FORBIDDEN',
      `The ${action} would have no effect: ${why}. An admission webhook may be undoing it.`,
    );
  }

  /** An aggregated API gets no dry run, so there the result is worked out. */
  async #tryPatch(object: KubeObject, patch: JsonObject): Promise<KubeObject> {
    if (!this.#kind.source?.aggregated || this.#attempt.dryRun) return this.#patch(object, patch, {}, true);
    const result = mergePatched(object, patch) as KubeObject;
    const { generation } = object.metadata;
    if (!generation || equalJson(own(result, 'spec'), own(object, 'spec'))) return result;
    return mergePatched(result, { metadata: { generation: generation + 1 } }) as KubeObject;
  }

  async #finish(object: KubeObject, { pending, ...entry }: KeyedRun): Promise<KubeObject> {
    if (!pending || this.#attempt.dryRun) return object;
    const written = await this.#writeSecond(object, entry.run.token ?? '').catch(ignoring('ALREADY_EXISTS'));
    return this.#patch(written ?? object, {}, withKeyed(written ?? object, entry));
  }

  /** The writes that cannot be part of the patch. Gives the object as it is after them. */
  async #writeSecond(object: KubeObject, token: string, dryRun = false): Promise<KubeObject> {
    const [action, { args, writer }] = [this.#action, this.#attempt];
    const { ref, manifest } = action.create?.(object, token, args) ?? {};
    if (ref) {
      const target = { namespace: valueAt(manifest, ['metadata', 'namespace']) as string | undefined };
      const body = { apiVersion: apiVersionOf(ref), kind: ref.kind, ...manifest };
      await writer.send({ method: 'POST', ref, target, body, query: AS_ACTION, dryRun });
    }
    if (!action.statusPatch) return object;
    // A conflict here must not start the whole action over, since its patch has been stored.
    let attempts = 0;
    return persist(async () => {
      const current = attempts++ === 0 ? object : await this.#read();
      const isSame = current.metadata.uid === object.metadata.uid && action.token?.(current, args) === token;
      const patch = isSame ? action.statusPatch?.(current, token, args) : undefined;
      if (patch) return this.#patch(current, patch, {}, dryRun, 'status');
      return current.metadata.uid === object.metadata.uid ? current : object;
    }, false);
  }

  async #patch(
    object: KubeObject,
    patch: JsonObject,
    annotations: JsonObject = {},
    dryRun = false,
    subresource?: string,
  ): Promise<KubeObject> {
    const metadata = {
      ...(own(patch, 'metadata') as JsonObject),
      annotations: { ...(valueAt(patch, ['metadata', 'annotations']) as JsonObject), ...annotations },
      resourceVersion: object.metadata.resourceVersion,
    };
    const request = { ref: this.#kind, target: object.metadata, subresource, body: { ...patch, metadata }, dryRun };
    return (await this.#attempt.writer.send({ method: 'PATCH', ...request, query: AS_ACTION })).object;
  }
}
