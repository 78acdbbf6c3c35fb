/**
 * Keeps the cause of a failure under `restartPolicy: OnFailure`. The kubelet restarts such a container in place, and
 * when the Job gives up it deletes the pod, so by the time that the Job has failed nothing is left to say why. This
 * watches the pods of each namespace in which such a Job is running, and remembers each Job's last crash.
 */

import { Reflector } from '../../../../cluster/cache/reflector.ts';
import { type Job, PODS, type Pod } from '../../../../kube/builtins.ts';
import { failingContainer } from '../../../../kube/podTrouble.ts';
import { containerStatuses } from '../../../../kube/status.ts';
import { outcomeOf } from '../../jobs.ts';
import type { Context } from '../context.ts';

interface Watched {
  /** The namespace and name of the Job's GitJob. */
  owner: string;
  namespace: string | undefined;
  crash?: string;
}

export class CrashWatch {
  readonly #context: Context;
  readonly #onCrash: (owner: string) => void;
  readonly #byJobUid = new Map<string, Watched>();
  readonly #byNamespace = new Map<string | undefined, Reflector<Pod>>();

  constructor(context: Context, onCrash: (owner: string) => void) {
    this.#context = context;
    this.#onCrash = onCrash;
  }

  lastCrashOf({ metadata }: Job): string | undefined {
    return this.#byJobUid.get(metadata.uid)?.crash;
  }

  /** Starts to watch those of a GitJob's Jobs that need it. */
  follow(owner: string, jobs: readonly Job[]): void {
    for (const { metadata } of jobs.filter(restartsInPlace)) {
      const { uid, namespace } = metadata;
      if (this.#byJobUid.has(uid) || this.#context.signal.aborted) continue;
      this.#byJobUid.set(uid, { owner, namespace });
      const pods = this.#byNamespace.get(namespace) ?? this.#watch(namespace);
      for (const pod of pods.store.objects.all()) this.#note(pod);
    }
  }

  /** Forgets the GitJob's other Jobs. Call it once their outcomes are recorded. */
  retain(owner: string, jobs: readonly Job[]): void {
    const running = new Set(jobs.filter(restartsInPlace).map(({ metadata }) => metadata.uid));
    const needed = new Set<string | undefined>();
    for (const [uid, watched] of this.#byJobUid) {
      if (watched.owner === owner && !running.has(uid)) this.#byJobUid.delete(uid);
      else needed.add(watched.namespace);
    }
    for (const [namespace, pods] of this.#byNamespace) {
      if (needed.has(namespace)) continue;
      pods.stop();
      this.#byNamespace.delete(namespace);
    }
  }

  stop(): void {
    for (const pods of this.#byNamespace.values()) pods.stop();
  }

  #watch(namespace: string | undefined): Reflector<Pod> {
    const { client, log } = this.#context;
    const pods = new Reflector<Pod>(PODS, { client, log, namespace, trim });
    this.#byNamespace.set(namespace, pods);
    pods.store.listen((event) => {
      if ('object' in event) this.#note(event.object);
      else if (event.type === 'reset') for (const pod of pods.store.objects.all()) this.#note(pod);
    });
    return pods;
  }

  #note(pod: Pod): void {
    const watched = this.#byJobUid.get(jobUidOf(pod) ?? '');
    if (!watched || watched.namespace !== pod.metadata.namespace) return;
    // The exit code of a container that is stopped because its pod is being deleted is an effect, not the cause.
    const restarted = containerStatuses(pod).some(({ lastState }) => lastState?.terminated);
    if (pod.metadata.deletionTimestamp && (watched.crash || !restarted)) return;
    const crash = failingContainer(pod)?.text;
    if (!crash || crash === watched.crash) return;
    watched.crash = crash;
    this.#onCrash(watched.owner);
  }
}

function restartsInPlace(job: Job): boolean {
  return job.spec?.template.spec?.restartPolicy === 'OnFailure' && !outcomeOf(job);
}

function jobUidOf({ metadata }: Pod): string | undefined {
  return metadata.ownerReferences?.find(({ kind }) => kind === 'Job')?.uid;
}

function trim(pod: Pod): Pod {
  const { apiVersion, kind, status } = pod;
  const { annotations: _, labels: __, ...metadata } = pod.metadata;
  return { apiVersion, kind, metadata, ...(jobUidOf(pod) && { status }) };
}
