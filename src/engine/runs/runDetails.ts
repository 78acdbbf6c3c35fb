/** Works out what a run's id has to hold of the write that started it. */
import { lastWriteTo, ownersOfField } from '../../kube/fieldOwners.ts';
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { suspendingField } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import type { Plan, Write } from '../writes/plan.ts';
import type { RunDetails } from './objectKey.ts';
import { ANY_STATUS, statusDigestOf, withStatus } from './proof.ts';
import { type Terms, withDefaults } from './terms.ts';
import { digestsOf, type WrittenFields, writtenFields } from './writeDigests.ts';

export function detailsOfWrite(kind: Kind, write: Write, terms: Terms): RunDetails {
  const { object } = write;
  const rollout = ruleOf(kind, 'rollout');
  const fields = writtenFields(kind, write);
  const held = isHeld(write) || undefined;
  const byHealth = terms.goal === undefined;
  const needsStatus = !byHealth || terms.failOn || rollout?.provedByNextStatus;
  return {
    ...detailsOfContent(kind, write, remember(kind, write, fields)),
    ...withDefaults(terms),
    held,
    suspends: (byHealth && !held && onlySuspends(object, fields)) || undefined,
    stored: (byHealth && rollout?.provedByStoring) || undefined,
    status: needsStatus ? earlierStatus(write, fields) : undefined,
    at: rollout?.deadline && startOf(write),
  };
}

/** The run of an object as it stands: as if somebody had just written all of it, and changed nothing. */
export function detailsOfObject(kind: Kind, object: KubeObject, terms: Terms): RunDetails {
  const remembered = ruleOf(kind, 'rollout')?.remember?.(object, []);
  const content = detailsOfContent(kind, { object, before: object, paths: [[]] }, remembered);
  return { ...content, ...withDefaults(terms), held: isSuspendedByNobody(object) || undefined };
}

/** What the kind's rule would remember of a write that has only been planned. */
export function rememberedOfPlan(kind: Kind, { planned, before, paths }: Plan): string | undefined {
  const write = { object: planned, before, paths };
  return remember(kind, write, writtenFields(kind, write));
}

function detailsOfContent(kind: Kind, write: Write, remembered: string | undefined): RunDetails {
  return { generation: write.object.metadata.generation, ...digestsOf(kind, write), remembered };
}

function remember(kind: Kind, { object, before, current }: Write, { changed }: WrittenFields): string | undefined {
  // The repeat of a create finds a status that came after the write, which no rule must take for one from before it.
  const written = current && !before ? withStatus(object, undefined) : object;
  return ruleOf(kind, 'rollout')?.remember?.(written, changed, before);
}

function raisedGeneration({ object, before }: Write): boolean {
  return object.metadata.generation !== before?.metadata.generation;
}

/** A new object's deadline counts from its creation, so that a repeat of a keyed create has the same id. */
function startOf(write: Write): number | undefined {
  if (!write.before) return Date.parse(write.object.metadata.creationTimestamp ?? '') / 1000 + 1 || undefined;
  return raisedGeneration(write) ? Math.ceil(Date.now() / 1000) : undefined;
}

/** The digest of a status that is known to be older than the spec. A repeat of a write changes nothing, but must wait too. */
function earlierStatus(write: Write, { set }: WrittenFields): string {
  const { object, before = object } = write;
  // There has been no other spec for a status to be about.
  if (object.metadata.generation === 1) return ANY_STATUS;
  const repeats = set.length > 0 && (lastWriteTo(before, 'status') ?? Number.NaN) < (lastWriteTo(before, 'spec') ?? 0);
  return raisedGeneration(write) || repeats ? statusDigestOf(object) : ANY_STATUS;
}

/** Whether the object is suspended although its spec's author did not ask for that, as when admission queues a Job. */
function isHeld({ object, before, paths, sent }: Write): boolean {
  const field = suspendingField(object);
  if (!field) return false;
  if (paths.some(([part, name = field]) => part === 'spec' && name === field))
    return valueAt(sent, ['spec', field]) === false;
  return !before || !suspendingField(before) || isSuspendedByNobody(before);
}

/** What admission adds to an object belongs to no field manager. */
function isSuspendedByNobody(object: KubeObject): boolean {
  const field = suspendingField(object);
  return field !== undefined && ownersOfField(object, ['spec', field])?.length === 0;
}

/** A repeat of such a write changes nothing, so then it is what the write names that counts. */
function onlySuspends(object: KubeObject, { set, changed }: WrittenFields): boolean {
  const [field, ...others] = changed.length > 0 ? changed : set;
  return field !== undefined && others.length === 0 && field === suspendingField(object);
}
