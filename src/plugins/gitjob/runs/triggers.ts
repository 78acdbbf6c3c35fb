import { Backoff } from '../../../backoff.ts';
import { JOBS } from '../../../builtins.ts';
import { checkName, resourcePath } from '../../../cluster/connection/paths.ts';
import type { Session } from '../../../engine/session.ts';
import { checkWait } from '../../../engine/waitFor.ts';
import { expectInCache, mutate } from '../../../engine/writes/mutation.ts';
import { MANAGERS } from '../../../engine/writes/ownership.ts';
import { badArgument, GateError, hasCode } from '../../../errors.ts';
import { type KubeObject, keyOf } from '../../../object.ts';
import { triggerHistory } from '../annotations.ts';
import { fleetOwner, GITREPOS } from '../fleet.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import { type Run, stateOf, toRun } from './run.ts';
import type { RunKey } from './runId.ts';
import type { Runs } from './runs.ts';
import { type GitRepo, gitJobTrigger, gitRepoTrigger, hashKey } from './triggerWrite.ts';

export interface TriggerRequest {
  namespace: string;
  name: string;
  idempotencyKey?: string | null | undefined;
  waitSeconds?: number | null | undefined;
}

interface Triggered {
  key: RunKey;
  /** The GitJob as just written; undefined when the run is not new, or comes through Fleet. */
  written?: GitJob;
}

const DEADLINE_MS = 30_000;

/** Starts runs. One gateway's triggers of one GitJob take turns, which saves them from conflicting with each other. */
export class Triggers {
  readonly #runs: Runs;
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(runs: Runs) {
    this.#runs = runs;
  }

  async trigger(session: Session, request: TriggerRequest): Promise<Run> {
    const { namespace, name, idempotencyKey, waitSeconds } = request;
    const { key, written } = await mutate(session, { verb: 'trigger', ref: GITJOBS, namespace, name }, async () => {
      if (idempotencyKey?.trim() === '')
        throw badArgument('idempotencyKey', 'must not be empty; leave it out to have none');
      checkName('namespace', namespace);
      checkName('name', name);
      await prepareToFollow(session, request);
      return this.#inTurn(keyOf(request), () => writeTrigger(session, request));
    });
    const promise = { generation: key.generation };
    if (written && !waitSeconds) return toRun(key, promise, stateOf(written, promise));
    return this.#runs.follow(session, key, waitSeconds).catch((error) => {
      if (waitSeconds || !hasCode(error, 'FORBIDDEN', 'UNAVAILABLE')) throw error;
      return toRun(key, promise, {
        phase: 'PENDING',
        note: `The run is triggered, but its phase is not known. ${error.message}`,
      });
    });
  }

  #inTurn<T>(queue: string, task: () => Promise<T>): Promise<T> {
    const turn = (this.#queues.get(queue) ?? Promise.resolve()).then(task);
    const last: Promise<unknown> = turn
      .catch(() => {})
      .then(() => this.#queues.get(queue) === last && this.#queues.delete(queue));
    this.#queues.set(queue, last);
    return turn;
  }
}

/** A wait that would be refused is refused before the write, and the Jobs' watch starts in time to see the first Job. */
export async function prepareToFollow(
  session: Session,
  { namespace, name, waitSeconds }: Partial<TriggerRequest>,
): Promise<void> {
  const jobs = session.execution.model.get(JOBS);
  if (checkWait(session, waitSeconds) > 0) {
    session.execution.takeStreamSlot()();
    await session.authorize('get', GITJOBS, { namespace, name });
    await session.authorize('list', jobs, { namespace });
  }
  if (await session.may('list', jobs, { namespace })) await session.warm(jobs);
}

async function writeTrigger(session: Session, { namespace, name, idempotencyKey }: TriggerRequest): Promise<Triggered> {
  const hashed = idempotencyKey == null ? undefined : hashKey(idempotencyKey);
  const deadline = Date.now() + DEADLINE_MS;
  const backoff = new Backoff(10, 500);
  let unconfirmed: GateError | undefined;
  for (;;) {
    try {
      return await tryTrigger(session, { namespace, name }, hashed);
    } catch (error) {
      // With a key, the next read shows whether a write whose reply was lost went through.
      if (hashed && hasCode(error, 'OUTCOME_UNKNOWN') && Date.now() < deadline) unconfirmed = error;
      else if (!hasCode(error, 'CONFLICT') || Date.now() >= deadline) throw unconfirmed ?? error;
      await backoff.wait();
    }
  }
}

async function tryTrigger(
  session: Session,
  place: { namespace: string; name: string },
  hashed: string | undefined,
): Promise<Triggered> {
  const gitJob = await session.send<GitJob>(GITJOBS, { path: resourcePath(GITJOBS, place) });
  if (gitJob.metadata.deletionTimestamp)
    throw new GateError('NOT_FOUND', `The GitJob ${keyOf(place)} is being deleted.`);
  const owner = fleetOwner(gitJob);
  const ref = owner ? GITREPOS : GITJOBS;
  const path = resourcePath(ref, owner ?? place);
  const gitRepo = owner && (await session.send<GitRepo>(ref, { path }));

  const earlier = hashed && triggerHistory.read(gitRepo ?? gitJob).find(({ key }) => key === hashed);
  const { record, patch } = gitRepo ? gitRepoTrigger(gitRepo, gitJob, hashed) : gitJobTrigger(gitJob, hashed);
  const { generation, force } = earlier || record;
  const key = { cluster: session.clusterInIds, ...place, uid: gitJob.metadata.uid, generation, force };
  if (earlier) return { key };

  const written = await session.send<KubeObject>(ref, {
    method: 'PATCH',
    path,
    body: patch,
    query: { fieldManager: MANAGERS.trigger },
  });
  expectInCache(session, ref, written);
  if (gitRepo) return { key };
  if (written.metadata.generation !== generation)
    throw new GateError('FORBIDDEN', 'The cluster undid the trigger, perhaps in an admission webhook.');
  return { key, written };
}
