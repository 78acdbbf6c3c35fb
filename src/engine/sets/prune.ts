/** Deletes the members that the body no longer has, in the reverse of the order in which they are written. */
import { hasCode } from '../../base/errors.ts';
import type { KubeObject } from '../../kube/object.ts';
import { planDelete } from '../writes/delete.ts';
import { commit } from '../writes/plan.ts';
import { isRunningTask, whyKept } from './actions.ts';
import { isRefusal, withoutCluster } from './faults.ts';
import type { Entry } from './ledger.ts';
import { inParallel, readMany } from './live.ts';
import { isBuiltIn, servedKind } from './members.ts';
import { memberId, wasAppliedBy } from './membership.ts';
import { byRank, rankOf } from './order.ts';
import { inRounds, isPassing, type Unfinished } from './rounds.ts';
import { withoutSecrets } from './secrets.ts';
import { type SetContext, STILL_RUNNING, versionOf } from './steps.ts';

/**
 * True once all are gone. With a wait, each rank is gone before the next is deleted, so that an operator is still there
 * to finalize its objects.
 */
export async function prune(context: SetContext, entries: readonly Entry[]): Promise<boolean> {
  const { session, store, deadline } = context;
  let areGone = true;
  for (const group of byRank(entries, ({ kind, resource }) => rankOf(kind, isBuiltIn(session, resource))).reverse()) {
    areGone = (await inRounds(context, group, (left) => round(context, left))) && areGone;
    if (group.some((entry) => store.entry(memberId(entry))?.failure)) return false;
    if (!areGone && deadline !== undefined) return false;
  }
  return areGone;
}

async function round(context: SetContext, entries: readonly Entry[]): Promise<Unfinished<Entry>[]> {
  const { session, store, revision } = context;
  const doomed = await look(context, entries);
  const errors = new Map<Entry, Unfinished<Entry>['error']>();
  const failures = new Map<string, (entry: Entry) => Entry>();
  const due = [...doomed].filter(([, object]) => !object.metadata.deletionTimestamp && !isRunningTask(object));
  await inParallel(due, async ([entry, object]) => {
    const [fork, kind] = [session.fork(), servedKind(session, entry.resource)];
    const options = { namespace: entry.namespace, name: entry.name, precondition: versionOf(object) };
    try {
      if (kind) await commit(fork, await planDelete(fork, kind, options));
    } catch (thrown) {
      const error = withoutSecrets(thrown, object);
      if (isPassing(error) || hasCode(error, 'CONFLICT', 'NOT_FOUND')) errors.set(entry, error);
      else if (isRefusal(error))
        failures.set(memberId(entry), (stored) => ({ ...stored, failure: withoutCluster(error) }));
      else throw error;
    }
  });
  if (failures.size > 0) return store.update(session, revision, failures).then(() => []);
  const left = due.length > 0 ? await look(context, [...doomed.keys()]) : doomed;
  return [...left.keys()].map((item) => ({ item, error: errors.get(item) }));
}

/**
 * Reads the objects, records how each stands, and gives those that are still to go. The ledger is checked after the
 * read, so a version that is given is not one that a later body has written.
 */
async function look(
  { session, store, setId, revision }: SetContext,
  entries: readonly Entry[],
): Promise<Map<Entry, KubeObject>> {
  const live = await readMany(session, setId, entries);
  const inBody = new Set(store.ledger?.entries.map(({ action, uid }) => (action === 'PRUNE' ? undefined : uid)));
  const doomed = new Map<Entry, KubeObject>();
  const changes = new Map<string, (entry: Entry) => Entry>();
  for (const entry of entries) {
    const change = (part: Partial<Entry>): void =>
      void changes.set(memberId(entry), (stored) => ({ ...stored, ...part }));
    const object = live.get(memberId(entry));
    const keptBecause = object && whyKept(entry.resource, object);
    if (!object || !wasAppliedBy(setId, object) || inBody.has(object.metadata.uid))
      change({ member: false, stage: 'written', message: undefined });
    else if (keptBecause) change({ action: 'LEAVE', stage: 'waiting', message: keptBecause });
    else {
      doomed.set(entry, object);
      change({
        stage: 'writing',
        uid: object.metadata.uid,
        message: isRunningTask(object) ? STILL_RUNNING : undefined,
      });
    }
  }
  await store.update(session, revision, changes);
  return doomed;
}
