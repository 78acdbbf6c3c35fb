import type { Logger } from 'pino';
import { pause } from '../base/backoff.ts';
import { ChangeSignal } from '../base/changeSignal.ts';
import { GateError, hasCode, messageOf } from '../base/errors.ts';
import type { KubeClient } from './connection/client.ts';

/** As long as an access review may take: a cluster that is slower than this could answer nobody anyway. */
const TIMEOUT_MS = 3000;
const PROBE_WHILE_UP_MS = 2000;
const PROBE_WHILE_DOWN_MS = 1000;

/**
 * Whether a cluster answers, learnt by asking for its version again and again. It starts as reachable, and follows
 * the latest probe. In a fleet, requests to a cluster that is down fail at once instead of each waiting for a timeout.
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

  stop(): void {
    this.#stopped.abort();
  }

  async #keepProbing(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      await pause(this.outage ? PROBE_WHILE_DOWN_MS : PROBE_WHILE_UP_MS, signal);
      if (!signal.aborted) await this.#probe();
    }
  }

  async #probe(): Promise<void> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    // An exec plugin that hangs holds the request back before its signal counts.
    const late = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
    try {
      const asked = this.#client.json<{ gitVersion?: string }>({ path: '/version', signal });
      this.#record(undefined, (await Promise.race([late, asked])).gitVersion);
    } catch (error) {
      const message = signal.aborted ? `The API server did not answer in ${TIMEOUT_MS / 1000} s.` : messageOf(error);
      this.#record(hasCode(error, 'FORBIDDEN') ? undefined : message, this.version);
    }
  }

  #record(problem: string | undefined, version: string | undefined): void {
    if (this.#stopped.signal.aborted || (Boolean(problem) === Boolean(this.outage) && version === this.version)) return;
    if (problem) this.#log.warn({ problem }, 'cluster unreachable');
    else if (this.outage) this.#log.info('cluster reachable again');
    this.version = version;
    this.outage = problem ? { since: new Date(), message: problem } : undefined;
    this.changes.emit();
  }
}
