/**
 * The other objects that a verdict rests on, such as a CronJob's Job or a Deployment's pods.
 *
 * Each kind has a watch of its own, so their caches can disagree about which moment it is. A final verdict that rests
 * on a cached list, or on an object's absence from the cache, is therefore reached a second time from live reads.
 * A kind that is not served has no cache: it is always read live, at each of the wait's periodic looks.
 */

import { ignoring } from '../../base/errors.ts';
import { RECHECK_MS } from '../../cluster/access/principal.ts';
import { normalizeObject } from '../../cluster/connection/objects.ts';
import { type KubeObject, keyOf, type ObjectKey, own, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import {
  type CallerReads,
  isDone,
  type LabelFilter,
  type RunReadList,
  type RunReads,
  type Verdict,
} from '../../model/runRules.ts';
import { getObject } from '../reads/get.ts';
import type { Session } from '../session.ts';
import { fetchStored } from '../writes/plan.ts';
import { childOf, runningPods } from './workloadPods.ts';

/**
 * `live` reads everything from the API server, and `cached` nothing that has a cache. `usual` reads pods live, because
 * a wait opens no watch for them.
 */
export type Freshness = 'live' | 'usual' | 'cached';

export class RelatedReads {
  /** Whether the last verdict looked at pods, which may be of a later moment than the object that it judged. */
  restsOnPods = false;
  /** The last version seen of each object that was asked for by name, by its kind and key. */
  readonly #named = new Map<string, KubeObject | undefined>();
  readonly #listed = new Map<string, (object: KubeObject) => boolean>();

  concerns(object: KubeObject): boolean {
    return this.#named.has(nameOf(object, object.metadata)) || [...this.#listed.values()].some((test) => test(object));
  }

  remember(seen: readonly KubeObject[]): void {
    for (const object of seen) {
      const name = nameOf(object, object.metadata);
      if (this.#named.has(name)) this.#named.set(name, object);
    }
  }

  async judge<V extends Verdict>(
    session: Session,
    freshness: Freshness,
    judge: (reads: RunReads) => Promise<V>,
  ): Promise<V> {
    const live = freshness === 'live';
    let doubtful = false;
    this.restsOnPods = false;
    const reads = (fromServer: boolean): RunReads => ({
      get: async <Other extends KubeObject>(ref: ResourceRef, key: ObjectKey) => {
        const object = await getAny(session, ref, key, fromServer);
        doubtful ||= !object;
        return this.#orLastSeen(nameOf(ref, key), object) as Other | undefined;
      },
      list: async <Other extends KubeObject>(ref: ResourceRef, filter: LabelFilter) => {
        doubtful = true;
        this.#listed.set(JSON.stringify([ref.kind, filter]), (each) => each.kind === ref.kind && fits(each, filter));
        return (await listAny(session, ref, filter, fromServer)) as Other[];
      },
      podsOf: (workload) => {
        this.restsOnPods = true;
        return runningPods(session, workload, freshness === 'cached' || session.execution.streaming);
      },
      childOf: (owner, ref, name) => childOf(session, owner, ref, name),
    });
    const verdict = await judge(reads(live));
    const unreliable = (doubtful && isDone(verdict)) || session.execution.reads.staleSince;
    return freshness === 'usual' && unreliable ? judge(reads(true)) : verdict;
  }

  #orLastSeen(name: string, object: KubeObject | undefined): KubeObject | undefined {
    const last = object ?? this.#named.get(name);
    this.#named.set(name, last);
    if (object || !last) return object;
    return { ...last, metadata: { deletionTimestamp: new Date().toISOString(), ...last.metadata } };
  }
}

/** Reads that go to the API server, for a rule that decides what to write. */
export function liveReads(session: Session): CallerReads {
  return {
    get: (ref, key) => getAny(session, ref, key, true),
    list: (ref, filter) => listAny(session, ref, filter, true),
  } as CallerReads;
}

/** Refuses a caller who may not read what a rule says that it will. `object` is needed for a list that depends on it. */
export async function authorizeReads(
  session: Session,
  list: RunReadList | undefined,
  namespace: string | undefined,
  object: KubeObject | undefined,
): Promise<void> {
  const reads = typeof list === 'function' ? object && list(object) : list;
  for (const { verb, ref, allNamespaces, key } of reads ?? [])
    await session.access.authorize(verb, ref, key ?? { namespace: allNamespaces ? undefined : namespace });
}

function nameOf({ kind }: { kind: string }, key: ObjectKey): string {
  return `${kind} ${keyOf(key)}`;
}

function fits({ metadata }: KubeObject, { namespace, labels = {} }: LabelFilter): boolean {
  if (namespace !== undefined && metadata.namespace !== namespace) return false;
  return Object.entries(labels).every(([label, value]) => own(metadata.labels, label) === value);
}

async function getAny(
  session: Session,
  ref: ResourceRef,
  key: ObjectKey,
  live: boolean,
): Promise<KubeObject | undefined> {
  const kind = session.execution.model.named(resourceName(ref));
  if (kind) return getObject(session, kind, key, live);
  session.execution.account.liveRead();
  expireSoon(session);
  const object = await fetchStored(session, ref, key).catch(ignoring('NOT_FOUND'));
  return object && normalizeObject({ ...ref, cluster: session.cluster }, object);
}

async function listAny(session: Session, ref: ResourceRef, filter: LabelFilter, live: boolean): Promise<KubeObject[]> {
  const { namespace } = filter;
  const labels = Object.entries(filter.labels ?? {});
  const labelSelector = labels.map((pair) => pair.join('=')).join(',');
  if (!session.execution.model.named(resourceName(ref))) expireSoon(session);
  const objects = await session.reader.viewOnTheWay(ref, { namespace, labelSelector, live });
  const [first] = labels;
  return (first ? objects.lookup(byLabel(first[0]), first[1]) : objects.all()).filter((each) => fits(each, filter));
}

/** No watch tells of a change in such a kind, so a subscription has to run again by the clock. */
function expireSoon({ execution }: Session): void {
  execution.reads.expire(Date.now() + RECHECK_MS);
}

/** An index is known by its function's identity, so there is one for each label. */
const labelIndexes = new Map<string, Index>();

function byLabel(label: string): Index {
  const index: Index = labelIndexes.get(label) ?? (({ metadata }) => [metadata.labels?.[label] ?? []].flat());
  labelIndexes.set(label, index);
  return index;
}
