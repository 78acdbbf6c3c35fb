// One simulated container. Its state goes from waiting to running to terminated, as a real kubelet reports it. When the
// restart policy wants it again, the run that ended becomes its `lastState`. The first restart follows at once, and
// each later one after a CrashLoopBackOff. test/node/kubelet.node.test.ts compares this with a real kubelet.
import { createHash, randomBytes } from 'node:crypto';
import { pause } from '../../base/backoff.ts';
import type { Container, ContainerStatus } from '../../kube/builtins.ts';
import { ContainerLog } from './logs.ts';
import type { Script } from './script.ts';

export type ContainerRole = 'init' | 'sidecar' | 'main';

export interface ContainerHooks {
  /** Asked before each start. */
  script(): Promise<Script>;
  /** Resolves once the pod's status is reported. */
  changed(): Promise<void>;
  /** Records a Warning event. */
  warn(reason: string, message: string): Promise<void>;
  /** Ends the container for good. Its reason is the exit code. */
  signal: AbortSignal;
}

type Terminated = NonNullable<NonNullable<ContainerStatus['state']>['terminated']>;

const LONGEST_PAUSE_MS = 2 ** 31 - 1;
const LONGEST_BACKOFF_SECONDS = 300;
/** A kubelet looks at its containers once a second, so one that has exited stays `terminated` at least that long. */
const RELIST_SECONDS = 1;
const now = (): string => new Date().toISOString();

export function pauseSeconds(seconds: number, signal: AbortSignal): Promise<void> {
  return pause(Math.min(Math.max(0, seconds * 1000), LONGEST_PAUSE_MS), signal);
}

export class SimulatedContainer {
  readonly spec: Container;
  readonly role: ContainerRole;
  status: ContainerStatus;
  /** How long the run that is under way would take to stop. */
  stopSeconds = 0;
  readonly #hooks: ContainerHooks;
  #log: ContainerLog | undefined;
  #previousLog: ContainerLog | undefined;

  constructor(spec: Container, role: ContainerRole, waitingReason: string, hooks: ContainerHooks) {
    this.spec = spec;
    this.role = role;
    this.#hooks = hooks;
    const state = { waiting: { reason: waitingReason } };
    const { name, image = '' } = spec;
    this.status = { name, image, imageID: '', ready: false, started: false, restartCount: 0, state };
  }

  /** The log of the latest run, or with `previous` that of the run in `lastState`. */
  log(previous: boolean): ContainerLog | undefined {
    return previous ? this.#previousLog : this.#log;
  }

  /** Runs the container as often as the pod's restart policy says, and gives whether it succeeded. */
  async run(restartPolicy: string): Promise<boolean> {
    const { signal } = this.#hooks;
    const always = this.role === 'sidecar' || (this.role === 'main' && restartPolicy === 'Always');
    for (let restartCount = 0; !signal.aborted; restartCount++) {
      const script = await this.#hooks.script();
      if (script.waiting) return this.#neverStart(script.waiting);
      const terminated = await this.#runOnce(script, restartCount);
      const succeeded = terminated.exitCode === 0;
      const isLast = signal.aborted || (!always && (succeeded || restartPolicy === 'Never'));
      await this.#update({ state: { terminated }, started: false, ready: succeeded && this.role === 'init' });
      if (isLast) return succeeded;
      await pauseSeconds(RELIST_SECONDS, signal);
      if (restartCount > 0 && !signal.aborted) await this.#backOff(script.backoffSeconds * 2 ** (restartCount - 1));
    }
    return false;
  }

  async #backOff(wantedSeconds: number): Promise<void> {
    const { signal, warn } = this.#hooks;
    const { name } = this.spec;
    const seconds = Math.min(wantedSeconds, LONGEST_BACKOFF_SECONDS);
    const waiting = { reason: 'CrashLoopBackOff', message: `back-off ${seconds}s restarting failed container=${name}` };
    await warn('BackOff', `Back-off restarting failed container ${name}`);
    await this.#update({ state: { waiting } });
    await pauseSeconds(seconds - RELIST_SECONDS, signal);
  }

  async #neverStart(reason: string): Promise<false> {
    const { signal, warn } = this.#hooks;
    const image = `image "${this.spec.image}"`;
    const pulling = reason === 'ImagePullBackOff';
    const message = pulling ? `Back-off pulling ${image}` : `Simulated for ${image}`;
    if (pulling) await warn('Failed', `Failed to pull ${image}: not found`);
    await warn('Failed', `Error: ${reason}`);
    await this.#update({ state: { waiting: { reason, message } } });
    await pause(LONGEST_PAUSE_MS, signal);
    return false;
  }

  async #runOnce(script: Script, restartCount: number): Promise<Terminated> {
    const { signal } = this.#hooks;
    const { image, terminationMessagePolicy } = this.spec;
    const log = new ContainerLog();
    const startedAt = now();
    const containerID = `containerd://${randomBytes(32).toString('hex')}`;
    const imageID = `sha256:${createHash('sha256').update(`${image}`).digest('hex')}`;
    const endless = !Number.isFinite(script.seconds);
    const probed = this.role !== 'init';
    this.stopSeconds = script.stopSeconds;
    if (endless) for (const line of script.log) log.write(line);
    const ready = probed && script.readySeconds === 0;
    const running = { state: { running: { startedAt } }, started: true, ready, restartCount, containerID, imageID };
    const reported = this.#update(running);
    this.#log = log;
    await reported;

    const exited = new AbortController();
    const probing = probed && !ready ? this.#probe(script, exited.signal) : undefined;
    if (endless) await pause(LONGEST_PAUSE_MS, signal);
    for (const line of endless ? [] : script.log) {
      if (signal.aborted) break;
      log.write(line);
      await pauseSeconds(script.seconds / script.log.length, signal);
    }
    exited.abort();
    await probing;
    log.end();
    this.stopSeconds = 0;

    const exitCode: number = signal.aborted ? signal.reason : script.exitCode;
    const fromLog = exitCode !== 0 && terminationMessagePolicy === 'FallbackToLogsOnError';
    // The kubelet takes the last 80 lines or 2,048 bytes, whichever is less.
    const message = fromLog ? log.tail(80).slice(-2048) : undefined;
    return { exitCode, reason: exitCode ? 'Error' : 'Completed', message, startedAt, finishedAt: now(), containerID };
  }

  async #probe({ readySeconds, seconds }: Script, exited: AbortSignal): Promise<void> {
    if (!Number.isFinite(readySeconds) && !Number.isFinite(seconds)) {
      await this.#hooks.warn('Unhealthy', 'Readiness probe failed: connection refused');
    }
    await pauseSeconds(readySeconds, exited);
    if (!exited.aborted) await this.#update({ ready: true });
  }

  /** A terminated state that gives way to another becomes the `lastState`, and its log the previous one. */
  #update(change: Partial<ContainerStatus>): Promise<void> {
    if (change.state && this.status.state?.terminated) {
      this.status = { ...this.status, lastState: this.status.state };
      this.#previousLog = this.#log;
    }
    this.status = { ...this.status, ...change };
    return this.#hooks.changed();
  }
}
