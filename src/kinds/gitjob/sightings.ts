import { LRUCache } from 'lru-cache';
import type { Job } from '../../builtins.ts';
import type { CacheListener } from '../../cache/cache.ts';
import { generationOf, ordinalOf } from '../../gitjob/jobs.ts';
import { GITJOBS } from '../../gitjob/types.ts';
import { byOwner } from '../../model/indexes.ts';

export interface Seen {
  /** As each was last seen, oldest first. */
  jobs: Job[];
  /** Whether the watch saw the first of them arrive, and so knows it to be its generation's first. */
  fromTheStart: boolean;
}

const JOBS_PER_GENERATION = 5;

/**
 * Remembers the Jobs of other controllers. Rancher's deletes a Job as it makes the next and keeps no record,
 * so without this, an outcome that lasted a moment would be missed.
 */
export class Sightings {
  readonly #seen = new LRUCache<string, Seen>({ max: 10_000 });

  /** The namespace is the one in which the caller may list Jobs: a uid alone would reach into any. */
  of(namespace: string | undefined, gitJobUid: string, generation: number): Seen | undefined {
    return this.#seen.get(`${namespace}/${gitJobUid}/${generation}`);
  }

  readonly listener: CacheListener = (event, objects) => {
    if (!('object' in event)) return;
    const { spec: _, ...job } = event.object as Job;
    const owner = job.metadata.ownerReferences?.find(({ kind }) => kind === GITJOBS.kind);
    if (!owner || ordinalOf(job) !== undefined) return;

    const { namespace, uid } = job.metadata;
    const generation = generationOf(job);
    const others = objects
      .lookup(byOwner, owner.uid)
      .filter(
        (other) =>
          generationOf(other) === generation && other.metadata.namespace === namespace && other.metadata.uid !== uid,
      );
    const seen = this.of(namespace, owner.uid, generation) ?? {
      jobs: others,
      fromTheStart: event.type === 'added' && others.length === 0,
    };
    const index = seen.jobs.findIndex(({ metadata }) => metadata.uid === uid);
    seen.jobs[index < 0 ? seen.jobs.length : index] = job;
    if (seen.jobs.length > JOBS_PER_GENERATION) seen.jobs.splice(1, 1);
    this.#seen.set(`${namespace}/${owner.uid}/${generation}`, seen);
  };
}
