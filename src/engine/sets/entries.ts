/** What the ledger says of each object: at the start of a request, and after a write. */
import { type KubeObject, own } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { detailsOfObject, detailsOfWrite } from '../runs/runDetails.ts';
import type { Write } from '../writes/plan.ts';
import { outcomeOf } from './actions.ts';
import type { Entry, Ledger } from './ledger.ts';
import type { Identity } from './members.ts';
import { memberId, ownershipDigestOf } from './membership.ts';
import { changesSpec, type Step } from './steps.ts';

/** A member that the body no longer has. */
export interface Stray {
  entry: Entry;
  live?: KubeObject | undefined;
  /** Undefined if it may be pruned. */
  keptBecause: string | undefined;
}

export const NOT_THIS_TIME = 'It is a hook for another occasion.';

interface Findings {
  previous: Ledger | undefined;
  revision: string;
  steps: readonly Step[];
  skipped: readonly Identity[];
  strays: readonly Stray[];
}

/** The entries to store before the first write. They name all that the set has, and all that it is about to have. */
export function entriesOf({ previous, revision, steps, skipped, strays }: Findings): Entry[] {
  const isRepeat = previous?.revision === revision;
  const before = new Map(previous?.entries.map((entry) => [memberId(entry), entry]));
  const entries = new Map<string, Entry>();
  const isContested = (entry: Entry | undefined): boolean =>
    entry?.contested ?? (!isRepeat && entry?.stage === 'writing');
  function add(object: Identity, rest: Partial<Entry>): void {
    const earlier = before.get(memberId(object));
    const stage = isRepeat && earlier?.stage === 'writing' ? 'writing' : 'waiting';
    const contested = isContested(earlier) || undefined;
    const { resource, kind, namespace, name } = object;
    entries.set(memberId(object), { resource, kind, namespace, name, member: true, stage, contested, ...rest });
  }

  for (const { member, action, live, blockedBy } of steps) {
    const earlier = isRepeat ? before.get(member.id) : undefined;
    const outcome = action === 'UPDATE' ? outcomeOf(live) : undefined;
    if (earlier && !earlier.failure && action === 'UNCHANGED') entries.set(member.id, earlier);
    else add(member, { action, outcome, isTask: member.isTask || undefined, message: blockedBy });
  }
  for (const object of skipped)
    add(object, { action: 'SKIP', member: before.get(memberId(object))?.member ?? false, message: NOT_THIS_TIME });
  for (const { entry, live, keptBecause } of strays)
    add(entry, { action: keptBecause ? 'LEAVE' : 'PRUNE', uid: live?.metadata.uid, message: keptBecause });
  for (const [id, entry] of before) {
    if (entries.has(id)) continue;
    if (isRepeat && entry.action === 'PRUNE') entries.set(id, { ...entry, member: false, stage: 'written' });
    // A create cannot be fenced off, so the object stays on record for one more revision, in case it appears.
    else if (isRepeat ? !entry.action : entry.stage === 'writing' && entry.action !== 'PRUNE')
      add(entry, { contested: undefined });
  }
  // A repeat keeps the order, so that one which changes nothing writes nothing.
  return [...new Set([...(isRepeat ? before.keys() : []), ...entries.keys()])].flatMap((id) => entries.get(id) ?? []);
}

/** Whether the entry's revision has created the object or changed its spec, so that its status has to prove that. */
export function wroteSpec({ action, run }: Entry): boolean {
  return action === 'CREATE' || Boolean(run?.status);
}

/** Marks an entry just before its write. What will prove the write is noted now, in case its answer is lost. */
export function beforeWrite(entry: Entry, kind: Kind | undefined, step: Step): Entry {
  if (entry.stage !== 'waiting') return entry;
  const { plan, live } = step;
  // The plan may be in another version of the kind than the one whose status will be judged.
  const write = changesSpec(step) &&
    plan && { ...plan, object: Object.assign({}, plan.planned, { status: own(live, 'status') }) };
  return { ...entry, stage: 'writing', run: write && kind ? detailsOfWrite(kind, write, {}) : undefined };
}

/** Without a write, `object` was found to be as the body wants it. */
export function afterWrite(entry: Entry, kind: Kind, object: KubeObject, write: Write | undefined): Entry {
  const { uid, generation } = object.metadata;
  const ownership = ownershipDigestOf(object);
  if (entry.stage === 'written' && entry.uid === uid && entry.ownership === ownership) return entry;
  // If an earlier request for this body changed the spec, a status from before that still proves nothing. Otherwise any
  // status counts for a spec that is as it was: no controller reports anew for a chart's new label.
  const isSameSpec = entry.run?.generation === generation && (entry.uid ?? uid) === uid;
  const { status, remembered, at } = entry.run ?? {};
  const earlier = entry.run && isSameSpec ? { status, remembered, at } : { status: undefined };
  const details = write ? detailsOfWrite(kind, write, {}) : detailsOfObject(kind, object, {});
  const isNewSpec = write && write.before?.metadata.generation !== generation;
  const run = { ...details, ...(!isNewSpec && earlier), settle: undefined };
  // A failure is recorded by the judge, which can tell its cause.
  const outcome = outcomeOf(object) === 'SUCCEEDED' ? 'SUCCEEDED' : undefined;
  return { ...entry, stage: 'written', uid, ownership, run, outcome, message: undefined, failure: undefined };
}
