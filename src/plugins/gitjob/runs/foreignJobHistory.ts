import { LRUCache } from 'lru-cache';
import type { CacheListener } from '../../../cluster/cache/cache.ts';
import type { Job } from '../../../kube/builtins.ts';
import { byAge } from '../../../kube/podTrouble.ts';
import { byOwner } from '../../../model/indexes.ts';
import { commitOf, generationOf, ordinalOf, outcomeOf } from '../jobs.ts';
import { GITJOBS } from '../types.ts';

/** One run under another controller. */
export interface SeenRun {
  /** Its latest Job, as last seen. */
  job: Job;
  /** Of that Job and of those that it took over from. */
  uids: readonly string[];
}

export interface Seen {
  /** Oldest first. */
  runs: readonly SeenRun[];
  /** Whether the watch saw the first of them arrive, and so knows it to be its generation's first. */
  fromTheStart: boolean;
}

const RUNS_PER_GENERATION = 5;
const JOBS_PER_RUN = 50;

/**
 * Remembers the Jobs of other controllers. Rancher's deletes a Job as it makes the next and keeps no record,
 * so without this, an outcome that lasted a moment would be missed.
 */
export class ForeignJobHistory {
  readonly #seen = new LRUCache<string, Seen>({ maxSize: 10_000, sizeCalculation: () => 1 });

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
      runs: [...others, job].sort(byAge).reduce(withJob, []),
      fromTheStart: event.type === 'added' && others.length === 0,
    };
    const runs = withJob(seen.runs, job);
    this.#seen.set(`${namespace}/${owner.uid}/${generation}`, {
      ...seen,
      runs: runs.length > RUNS_PER_GENERATION ? runs.toSpliced(1, 1) : runs,
    });
  };
}

/**
 * One generation's runs, with this Job taken in. Rancher's controller often deletes a Job that it has just made and
 * makes it again, so a Job that follows an unfinished one of the same commit carries on that run.
 */
export function withJob(runs: readonly SeenRun[], job: Job): readonly SeenRun[] {
  const { uid } = job.metadata;
  if (runs.some(({ uids }) => uids.includes(uid))) {
    return runs.map((run) => (run.job.metadata.uid === uid ? { ...run, job } : run));
  }
  const last = runs.at(-1);
  if (!last || outcomeOf(last.job) || commitOf(last.job) !== commitOf(job)) return [...runs, { job, uids: [uid] }];
  return runs.with(-1, { job, uids: [...last.uids, uid].slice(-JOBS_PER_RUN) });
}
