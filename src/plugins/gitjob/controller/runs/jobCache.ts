import { Reflector } from '../../../../cluster/cache/reflector.ts';
import type { Store } from '../../../../cluster/cache/store.ts';
import { JOBS, type Job } from '../../../../kube/builtins.ts';
import { groupOf, keyOf, type OwnerReference } from '../../../../kube/object.ts';
import { GITJOBS, type GitJob } from '../../types.ts';
import type { Context } from '../context.ts';

const byOwner = (job: Job): string[] => [ownerOf(job)?.uid ?? []].flat();

/** The Jobs of each GitJob, and the last state of those just deleted, which may hold an outcome not yet recorded. */
export class JobCache {
  readonly store: Store<Job>;
  readonly #reflector: Reflector<Job>;
  readonly #deleted = new Map<string, Job[]>();

  /** `onChange` is given the key of the GitJob whose Job changed, or nothing when any may have. */
  constructor({ client, log, settings }: Context, onChange: (key?: string) => void) {
    this.#reflector = new Reflector<Job>(JOBS, { client, log, trim, namespace: settings.namespace });
    this.store = this.#reflector.store;
    this.store.listen((event) => {
      if (event.type === 'reset') onChange();
      const owner = 'object' in event && ownerOf(event.object);
      if (!owner) return;
      const key = keyOf({ namespace: event.object.metadata.namespace, name: owner.name });
      if (event.type === 'deleted') this.#deleted.set(key, [...(this.#deleted.get(key) ?? []), event.object]);
      onChange(key);
    });
  }

  of(gitJob: GitJob): Job[] {
    return this.store.objects.lookup(byOwner, gitJob.metadata.uid).filter((job) => isJobOf(job, gitJob));
  }

  deleted(key: string): readonly Job[] {
    return this.#deleted.get(key) ?? [];
  }

  /** Drops the oldest `count` deleted Jobs of a GitJob, once they have been dealt with. */
  dismiss(key: string, count: number): void {
    const rest = this.deleted(key).slice(count);
    if (rest.length > 0) this.#deleted.set(key, rest);
    else this.#deleted.delete(key);
  }

  stop(): void {
    this.#reflector.stop();
  }
}

/** An owner reference can name any uid, but only one in the GitJob's own namespace counts. */
export function isJobOf(job: Job, { metadata }: GitJob): boolean {
  return ownerOf(job)?.uid === metadata.uid && job.metadata.namespace === metadata.namespace;
}

function ownerOf(job: Job): OwnerReference | undefined {
  return job.metadata.ownerReferences?.find(
    ({ apiVersion, kind }) => kind === GITJOBS.kind && groupOf(apiVersion) === GITJOBS.group,
  );
}

/** Of a GitJob's Job, the pod template is all that is large. Of any other Job, only its name is needed. */
function trim(job: Job): Job {
  const { apiVersion, kind, metadata, spec } = job;
  const template = { spec: { containers: [], restartPolicy: spec?.template.spec?.restartPolicy } };
  if (ownerOf(job)) return { ...job, spec: { ...spec, template } };
  const { namespace, name, uid, resourceVersion } = metadata;
  return { apiVersion, kind, metadata: { namespace, name, uid, resourceVersion } };
}
