import { Backoff, pause } from '../../../../backoff.ts';
import { messageOf } from '../../../../errors.ts';
import { keyOf } from '../../../../object.ts';
import type { GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import { findCommit } from './lsRemote.ts';
import { PollQueue } from './pollQueue.ts';
import { secretEnv } from './secretEnv.ts';
import { type Source, SourceError, sourceOf } from './source.ts';

export type Poll = { source: Source; commit: string; at: Date; problem?: undefined } | { problem: string };

interface Loop {
  /** The uid and generation that it polls for. */
  version: string;
  stop: AbortController;
  latest?: Poll;
}

const DEFAULT_INTERVAL_SECONDS = 15;
const MAX_INTERVAL_SECONDS = 7 * 24 * 3600;
const MAX_BACKOFF_MS = 120_000;
const QUICK_RETRIES = 3;

/** Keeps polling each GitJob's repository. A new generation starts afresh, and never sees an earlier poll. */
export class Poller {
  readonly #context: Context;
  readonly #onPoll: (gitJob: GitJob) => void;
  readonly #queue: PollQueue<string>;
  readonly #loops = new Map<string, Loop>();
  readonly #unfinished = new Set<Promise<void>>();

  constructor(context: Context, onPoll: (gitJob: GitJob) => void) {
    this.#context = context;
    this.#onPoll = onPoll;
    this.#queue = new PollQueue(context.settings.maxPolls);
  }

  /** This generation's latest poll, if there has been one yet. Asking starts the polling. */
  latest(gitJob: GitJob, urgent: boolean): Poll | undefined {
    const key = keyOf(gitJob.metadata);
    const version = `${gitJob.metadata.uid}/${gitJob.metadata.generation}`;
    if (this.#loops.get(key)?.version !== version && !this.#context.signal.aborted) {
      this.forget(key);
      const loop = { version, stop: new AbortController() };
      this.#loops.set(key, loop);
      const running = this.#keepPolling(gitJob, loop, urgent).finally(() => this.#unfinished.delete(running));
      this.#unfinished.add(running);
    }
    return this.#loops.get(key)?.latest;
  }

  forget(key: string): void {
    this.#loops.get(key)?.stop.abort();
    this.#loops.delete(key);
  }

  /** Resolves when no git process is left. The context's signal is what ends them. */
  async stop(): Promise<void> {
    for (const key of this.#loops.keys()) this.forget(key);
    await Promise.all(this.#unfinished);
  }

  async #keepPolling(gitJob: GitJob, loop: Loop, urgent: boolean): Promise<void> {
    const { signal } = loop.stop;
    let source: Source;
    try {
      source = sourceOf(gitJob.spec);
    } catch (error) {
      loop.latest = { problem: messageOf(error) };
      return;
    }
    const seconds = Math.max(0, gitJob.spec?.syncInterval ?? 0) || DEFAULT_INTERVAL_SECONDS;
    const backoff = new Backoff(Math.min(seconds, DEFAULT_INTERVAL_SECONDS) * 1000, MAX_BACKOFF_MS);
    while (!signal.aborted) {
      const poll = await this.#pollWithRetries(gitJob, source, loop, urgent && !loop.latest);
      if (!poll) return;
      loop.latest = poll;
      this.#onPoll(gitJob);
      if (poll.problem === undefined) backoff.reset();
      await pause(poll.problem ? backoff.nextMs() : Math.min(seconds, MAX_INTERVAL_SECONDS) * 1000, signal);
    }
  }

  /** Undefined once the loop is stopped. Only the repository's and the GitJob's faults count as a failed poll. */
  async #pollWithRetries(gitJob: GitJob, source: Source, loop: Loop, urgent: boolean): Promise<Poll | undefined> {
    const { client, settings, log, signal } = this.#context;
    const { namespace } = gitJob.metadata;
    const key = JSON.stringify([source.secretName && namespace, source]);
    const poll = async (): Promise<string> => {
      signal.throwIfAborted();
      return findCommit(source, { ...settings, signal, secrets: await secretEnv(client, namespace, source, signal) });
    };
    const failing = Boolean(loop.latest?.problem);
    const deadline = Date.now() + settings.pollTimeoutSeconds * 1000;
    const backoff = new Backoff(300, 10_000);
    for (let failures = 0; !loop.stop.signal.aborted; await backoff.wait(loop.stop.signal)) {
      try {
        const suspect = failing || failures > 0;
        const commit = await this.#queue.run({
          key,
          repository: source.url,
          server: source.server,
          urgent,
          suspect,
          poll,
        });
        return { source, commit, at: new Date() };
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
