import { hasCode, messageOf } from '../../../base/errors.ts';
import { Reflector } from '../../../cluster/cache/reflector.ts';
import { keyOf } from '../../../kube/object.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import type { Context } from './context.ts';
import { Poller } from './git/poller.ts';
import { Reconciler } from './reconciler.ts';
import { CrashWatch } from './runs/crashWatch.ts';
import { isJobOf, JobCache } from './runs/jobCache.ts';
import { WorkQueue } from './workQueue.ts';

const WORKERS = 8;

/**
 * All that the controller does while it holds the Lease: two watches feed a work queue of GitJobs, and a Reconciler
 * works on each. Each session lists afresh, so it sees all that the last leader did.
 */
export class LeaderSession {
  readonly #context: Context;
  readonly #queue = new WorkQueue(WORKERS, (key) => this.#work(key));
  readonly #reconcilers = new Map<string, Reconciler>();
  readonly #poller: Poller;
  readonly #gitJobs: Reflector<GitJob>;
  readonly #jobs: JobCache;
  readonly #crashes: CrashWatch;

  constructor(context: Context) {
    this.#context = context;
    this.#poller = new Poller(context, ({ metadata }) => this.#queue.add(keyOf(metadata)));
    this.#crashes = new CrashWatch(context, (key) => this.#queue.add(key));
    this.#jobs = new JobCache(context, (key) => (key ? this.#queue.add(key) : this.#addAll()));
    this.#gitJobs = new Reflector<GitJob>(GITJOBS, { ...context, namespace: context.settings.namespace });
    this.#gitJobs.store.listen((event) => {
      if ('object' in event) this.#queue.add(keyOf(event.object.metadata));
      else if (event.type === 'reset') this.#addAll();
    });
  }

  get ready(): boolean {
    return this.#gitJobs.store.state === 'ready' && this.#jobs.store.state === 'ready';
  }

  /** Call it once the context's signal has aborted. Resolves when no request or git process is left. */
  async stop(): Promise<void> {
    const stopped = this.#queue.stop();
    this.#gitJobs.stop();
    this.#jobs.stop();
    this.#crashes.stop();
    await Promise.all([stopped, this.#poller.stop()]);
  }

  #addAll(): void {
    const present = this.#gitJobs.store.objects.all().map(({ metadata }) => keyOf(metadata));
    for (const key of new Set([...present, ...this.#reconcilers.keys()])) this.#queue.add(key);
  }

  async #work(key: string): Promise<void> {
    const [namespace, name = ''] = key.split('/');
    const gitJob = this.#gitJobs.store.objects.get({ namespace, name });
    const deleted = this.#jobs.deleted(key);
    if (!gitJob) {
      this.#poller.forget(key);
      this.#reconcilers.delete(key);
      this.#crashes.retain(key, []);
      return this.#jobs.dismiss(key, deleted.length);
    }
    if (!this.ready) return;
    const reconciler = this.#reconcilers.get(key) ?? new Reconciler(this.#context, this.#poller);
    this.#reconcilers.set(key, reconciler);
    try {
      const live = this.#jobs.of(gitJob);
      this.#crashes.follow(key, live);
      await reconciler.reconcile(gitJob, {
        live,
        deleted: deleted.filter((job) => isJobOf(job, gitJob)),
        lastCrashOf: (job) => this.#crashes.lastCrashOf(job),
      });
      this.#crashes.retain(key, live);
      this.#jobs.dismiss(key, deleted.length);
    } catch (error) {
      const routine = this.#context.signal.aborted || hasCode(error, 'CONFLICT', 'NOT_FOUND');
      this.#context.log[routine ? 'debug' : 'warn']({ gitJob: key, problem: messageOf(error) }, 'will try again');
      throw error;
    }
  }
}
