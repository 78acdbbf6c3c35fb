import type { Logger } from 'pino';
import { pause } from '../base/backoff.ts';
import { ChangeSignal } from '../base/changeSignal.ts';
import { GateError, ignoring, messageOf } from '../base/errors.ts';
import type { KubeClient } from './connection/client.ts';

/** A probe that has had no answer for this long, or has failed, is followed by a second request. */
const SECOND_TRY_MS = 3000;
const TIMEOUT_MS = 6000;
const PROBE_WHILE_UP_MS = 2000;
const PROBE_WHILE_DOWN_MS = 1000;

/**
 * Whether a cluster answers, learnt by probing it again and again. It starts as reachable. In a fleet, requests to a
 * cluster that is down fail at once instead of each waiting for a timeout. So a busy cluster must not pass for one that
 * is down: it takes two different requests to fail, and a late answer to either counts.
 */
export class Reachability {
  version: string | undefined;
  /** Set while the cluster does not answer. */
  outage: { since: Date; message: string } | undefined;
  readonly changes = new ChangeSignal();
  readonly #client: KubeClient;
  readonly #log: Logger;
  readonly #failsFast: boolean;
  readonly #stopped = new AbortController();
  #firstProbe: Promise<void> | undefined;
  #unreviewedSince: Date | undefined;

  constructor(client: KubeClient, log: Logger, failsFast: boolean) {
    this.#client = client;
    this.#log = log;
    this.#failsFast = failsFast;
    if (failsFast) void this.known();
  }

  /** Starts the probes, if they are not running yet, and resolves when the first is over. */
  known(): Promise<void> {
    this.#firstProbe ??= this.#probe().then(() => void this.#keepProbing());
    return this.#firstProbe;
  }

  /** Throws when there is no point in sending a request. */
  require(): void {
    if (this.#failsFast && this.outage) throw new GateError('UNAVAILABLE', this.outage.message);
  }

  /** Since when the caches may be behind. A cluster that hangs does not break its watches, so they cannot tell. */
  get staleSince(): Date | undefined {
    return this.#unreviewedSince ?? (this.#failsFast ? this.outage?.since : undefined);
  }

  /** The kubeconfig's own user reads the cache even without an access review. It is stale until `reviewAnswered`. */
  ownReviewFailed(): void {
    if (this.#unreviewedSince) return;
    this.#unreviewedSince = this.outage?.since ?? new Date();
    this.changes.emit();
  }

  reviewAnswered(): void {
    if (!this.#unreviewedSince) return;
    this.#unreviewedSince = undefined;
    this.changes.emit();
  }

  stop(): void {
    this.#stopped.abort();
  }

  async #keepProbing(): Promise<void> {
    const { signal } = this.#stopped;
    for (let tookMs = 0; ; ) {
      // A cluster that hangs always has a probe waiting, so its outage ends with its first answer.
      await pause(this.outage ? Math.max(0, PROBE_WHILE_DOWN_MS - tookMs) : PROBE_WHILE_UP_MS, signal);
      if (signal.aborted) return;
      const startedAt = performance.now();
      await this.#probe();
      tookMs = performance.now() - startedAt;
    }
  }

  async #probe(): Promise<void> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    // An exec plugin that hangs holds the request back before its signal counts.
    const late = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
    const ask = (path: string): Promise<{ gitVersion?: string } | undefined> =>
      Promise.race([late, this.#client.json<{ gitVersion?: string }>({ path, signal })]).catch(ignoring('FORBIDDEN'));
    const first = ask('/version');
    const second = Promise.race([first, pause(SECOND_TRY_MS, this.#stopped.signal).then(() => Promise.reject())]).catch(
      () => ask('/api'),
    );
    try {
      this.#record(undefined, (await Promise.any([first, second]))?.gitVersion ?? this.version);
    } catch (error) {
      const [reason] = (error as AggregateError).errors;
      const message = signal.aborted ? `The API server did not answer in ${TIMEOUT_MS / 1000} s.` : messageOf(reason);
      this.#record(message, this.version);
    }
  }

  #record(problem: string | undefined, version: string | undefined): void {
    if (this.#stopped.signal.aborted || (Boolean(problem) === Boolean(this.outage) && version === this.version)) return;
    if (problem) this.#log.warn({ problem }, 'cluster unreachable');
    else if (this.outage) this.#log.info('cluster reachable again');
    if (!problem) this.#unreviewedSince = undefined;
    this.version = version;
    this.outage = problem ? { since: new Date(), message: problem } : undefined;
    this.changes.emit();
  }
}
