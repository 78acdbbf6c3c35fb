/**
 * Polls the GitJobs' repositories, one loop for each. A loop belongs to one generation, so a trigger or an edit is
 * never given a commit that was found before it. A poll's result is a commit, or a problem that is the GitJob's or the
 * repository's own: an outage of the API server delays a poll, but does not fail it.
 */
import { Backoff, pause } from '../../../../base/backoff.ts';
import { messageOf } from '../../../../base/errors.ts';
import { keyOf } from '../../../../kube/object.ts';
import { POLL_REQUEST_ANNOTATION } from '../../controls.ts';
import type { GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import { readCredentials, type SecretKeys } from './credentials.ts';
import { findCommit } from './findCommit.ts';
import { PollQueue } from './pollQueue.ts';
import { type Source, SourceError, sourceOf } from './source.ts';

/** What a pod needs to check the commit out. */
export interface Checkout {
  source: Source;
  secretKeys: SecretKeys;
  commit: string;
}

export type Poll = (Checkout & { at: Date; problem?: undefined }) | { problem: string };

export interface Polls {
  /** Each is undefined until it has an answer. */
  first?: Poll;
  latest?: Poll;
  /** The one poll for the revision that this generation's trigger asked for. */
  ofRevision?: Poll;
}

interface Loop extends Polls {
  /** The GitJob's uid and generation. When either changes, a new loop takes this one's place. */
  subject: string;
  stop: AbortController;
  /** Aborted to ask for a poll now. Each poll starts with a new one, so a request during a poll gets another. */
  wake: AbortController;
  /** The last request for a poll that was seen in the annotation. */
  request: string | undefined;
  revision?: string;
}

const DEFAULT_INTERVAL_SECONDS = 15;
const MAX_INTERVAL_SECONDS = 7 * 24 * 3600;
const MAX_BACKOFF_MS = 120_000;
const QUICK_RETRIES = 3;

export class Poller {
  readonly #context: Context;
  readonly #onPoll: (gitJob: GitJob) => void;
  readonly #queue: PollQueue<Checkout>;
  readonly #loops = new Map<string, Loop>();
  readonly #unfinished = new Set<Promise<void>>();

  constructor(context: Context, onPoll: (gitJob: GitJob) => void) {
    this.#context = context;
    this.#onPoll = onPoll;
    this.#queue = new PollQueue(context.settings.maxPolls);
  }

  /** This generation's polls so far. Asking starts them. `urgent` says that a run is waiting for the first. */
  pollsOf(gitJob: GitJob, { urgent, revision }: { urgent: boolean; revision: string | undefined }): Polls {
    if (this.#context.signal.aborted) return {};
    const { uid, generation, annotations } = gitJob.metadata;
    const key = keyOf(gitJob.metadata);
    const subject = `${uid}/${generation}`;
    const request = annotations?.[POLL_REQUEST_ANNOTATION];
    let loop = this.#loops.get(key);
    if (loop?.subject !== subject) {
      this.forget(key);
      loop = { subject, request, stop: new AbortController(), wake: new AbortController() };
      this.#loops.set(key, loop);
      this.#track(gitJob, loop, this.#keepPolling(gitJob, loop, urgent));
    }
    if (request !== loop.request) loop.wake.abort();
    loop.request = request;
    if (revision && revision !== loop.revision) this.#track(gitJob, loop, this.#pollRevision(gitJob, loop, revision));
    const { first, latest, ofRevision } = loop;
    return { first, latest, ofRevision };
  }

  forget(key: string): void {
    const loop = this.#loops.get(key);
    loop?.stop.abort();
    loop?.wake.abort();
    this.#loops.delete(key);
  }

  /** Resolves when no git process is left. The context's signal is what ends them. */
  async stop(): Promise<void> {
    for (const key of this.#loops.keys()) this.forget(key);
    await Promise.all(this.#unfinished);
  }

  /** Whatever a loop throws, such as a spec that can never run, becomes that GitJob's problem and harms no other. */
  #track(gitJob: GitJob, loop: Loop, work: Promise<void>): void {
    const tracked = work
      .catch((error) => {
        loop.first = loop.latest = loop.ofRevision = { problem: messageOf(error) };
        this.#onPoll(gitJob);
      })
      .finally(() => this.#unfinished.delete(tracked));
    this.#unfinished.add(tracked);
  }

  async #keepPolling(gitJob: GitJob, loop: Loop, urgentAtFirst: boolean): Promise<void> {
    const source = sourceOf(gitJob);
    const seconds = Math.max(0, Number(gitJob.spec?.syncInterval ?? 0)) || DEFAULT_INTERVAL_SECONDS;
    const backoff = new Backoff(Math.min(seconds, DEFAULT_INTERVAL_SECONDS) * 1000, MAX_BACKOFF_MS);
    for (let urgent = urgentAtFirst; !loop.stop.signal.aborted; urgent = loop.wake.signal.aborted) {
      loop.wake = new AbortController();
      const poll = await this.#pollWithRetries(gitJob, source, loop, urgent);
      if (!poll) return;
      loop.first ??= poll;
      loop.latest = poll;
      this.#onPoll(gitJob);
      if (poll.problem === undefined) backoff.reset();
      await pause(poll.problem ? backoff.nextMs() : Math.min(seconds, MAX_INTERVAL_SECONDS) * 1000, loop.wake.signal);
    }
  }

  async #pollRevision(gitJob: GitJob, loop: Loop, revision: string): Promise<void> {
    loop.revision = revision;
    loop.ofRevision = undefined;
    const poll = await this.#pollWithRetries(gitJob, { ...sourceOf(gitJob), revision }, loop, true);
    if (loop.revision === revision) loop.ofRevision = poll;
    this.#onPoll(gitJob);
  }

  /** Undefined once the loop is stopped. A first failure is tried again quickly, in case it was a passing one. */
  async #pollWithRetries(gitJob: GitJob, source: Source, loop: Loop, urgent: boolean): Promise<Poll | undefined> {
    const { settings, log, signal } = this.#context;
    const { namespace } = gitJob.metadata;
    const request = {
      key: JSON.stringify([source.secretName && namespace, source]),
      repository: source.url,
      server: source.server,
      urgent,
      poll: async (): Promise<Checkout> => {
        signal.throwIfAborted();
        const { keys, values } = await readCredentials(this.#context, namespace, source);
        return { source, secretKeys: keys, commit: await findCommit(source, { ...settings, signal, secrets: values }) };
      },
    };
    const failing = Boolean(loop.latest?.problem);
    const deadline = Date.now() + settings.pollTimeoutSeconds * 1000;
    const backoff = new Backoff(300, 10_000);
    for (let failures = 0; !loop.stop.signal.aborted; await backoff.wait(loop.stop.signal)) {
      try {
        return { ...(await this.#queue.run({ ...request, suspect: failing || failures > 0 })), at: new Date() };
      } catch (error) {
        if (error instanceof SourceError) {
          if (failing || ++failures > QUICK_RETRIES || Date.now() >= deadline) return { problem: error.message };
        } else if (!signal.aborted) {
          log.warn({ gitJob: keyOf(gitJob.metadata), problem: messageOf(error) }, 'cannot begin a poll');
        }
      }
    }
    return undefined;
  }
}
