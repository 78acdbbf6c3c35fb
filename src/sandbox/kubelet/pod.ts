import { Backoff, pause } from '../../backoff.ts';
import type { Container, ContainerStatus, Pod, PodStatus } from '../../builtins.ts';
import { ContainerLog } from './logs.ts';
import type { Script } from './script.ts';

export interface PodHooks {
  script(container: Container): Script | Promise<Script>;
  report(status: PodStatus): Promise<void>;
}

const now = (): string => new Date().toISOString();
const LONGEST_PAUSE_MS = 2 ** 31 - 1;
const SIGTERM_EXIT_CODE = 143;

/** Plays one pod's scripts, init containers first, and reports each change of its status. */
export class SimulatedPod {
  readonly logs = new Map<string, ContainerLog>();
  /** Resolves once the pod has ended and that is reported. */
  readonly ended: Promise<void>;
  readonly #spec: NonNullable<Pod['spec']>;
  readonly #hooks: PodHooks;
  readonly #statuses = new Map<Container, ContainerStatus>();
  readonly #startTime = now();
  /** Its reason is the exit code of the containers that it ends. */
  readonly #interrupt = new AbortController();
  #phase = 'Pending';
  #reported: Promise<void> = Promise.resolve();

  constructor(pod: Pod, hooks: PodHooks) {
    this.#spec = pod.spec ?? { containers: [] };
    this.#hooks = hooks;
    const { initContainers = [], containers } = this.#spec;
    const state = { waiting: { reason: initContainers.length > 0 ? 'PodInitializing' : 'ContainerCreating' } };
    for (const container of [...initContainers, ...containers]) {
      const { name, image = '' } = container;
      this.#statuses.set(container, { name, image, imageID: '', ready: false, restartCount: 0, state });
    }
    this.ended = this.#run();
  }

  interrupt(exitCode = SIGTERM_EXIT_CODE): void {
    this.#interrupt.abort(exitCode);
  }

  async #run(): Promise<void> {
    const sidecars: Promise<boolean>[] = [];
    let succeeded = true;
    for (const container of this.#spec.initContainers ?? []) {
      if (container.restartPolicy === 'Always') sidecars.push(this.#keepRunning(container));
      else succeeded = await this.#keepRunning(container);
      if (!succeeded) break;
    }
    if (succeeded) {
      succeeded = (await Promise.all(this.#spec.containers.map((each) => this.#keepRunning(each)))).every(Boolean);
    }
    this.interrupt(0);
    await Promise.all(sidecars);
    this.#phase = succeeded ? 'Succeeded' : 'Failed';
    await this.#report();
  }

  /** Runs a container as often as the restart policy says, and gives whether it succeeded. */
  async #keepRunning(container: Container): Promise<boolean> {
    const { signal } = this.#interrupt;
    const backoff = new Backoff(1000, 300_000);
    for (let restartCount = 0; ; restartCount++) {
      const script = await this.#hooks.script(container);
      if (script.waiting) {
        const waiting = { reason: script.waiting, message: `Simulated for image "${container.image}"` };
        await this.#update(container, { state: { waiting } });
        await pause(LONGEST_PAUSE_MS, signal);
        return false;
      }
      const state = await this.#runOnce(container, script, restartCount);
      const succeeded = state.terminated.exitCode === 0;
      if (succeeded || signal.aborted || this.#spec.restartPolicy === 'Never') {
        await this.#update(container, { state, ready: succeeded && !this.#spec.containers.includes(container) });
        return succeeded;
      }
      const waiting = { reason: 'CrashLoopBackOff', message: 'back-off restarting failed container' };
      await this.#update(container, { state: { waiting }, lastState: state, ready: false });
      await backoff.wait(signal);
    }
  }

  async #runOnce(container: Container, script: Script, restartCount: number) {
    const { signal } = this.#interrupt;
    const log = new ContainerLog();
    const startedAt = now();
    this.logs.set(container.name, log);
    const endless = !Number.isFinite(script.seconds);
    if (endless) for (const line of script.log) log.write(line);
    const main = this.#spec.containers.includes(container);
    if (main) this.#phase = 'Running';
    await this.#update(container, { state: { running: { startedAt } }, ready: main, restartCount });
    if (endless) await pause(LONGEST_PAUSE_MS, signal);
    for (const line of endless ? [] : script.log) {
      if (signal.aborted) break;
      log.write(line);
      await pause((script.seconds * 1000) / script.log.length, signal);
    }
    log.end();
    const exitCode: number = signal.aborted ? signal.reason : script.exitCode;
    const fromLogs = exitCode !== 0 && container.terminationMessagePolicy === 'FallbackToLogsOnError';
    const message = fromLogs ? log.lines.slice(-80).join('').slice(-2048) : undefined;
    return {
      terminated: { exitCode, reason: exitCode ? 'Error' : 'Completed', message, startedAt, finishedAt: now() },
    };
  }

  #update(container: Container, change: Partial<ContainerStatus>): Promise<void> {
    this.#statuses.set(container, { ...(this.#statuses.get(container) as ContainerStatus), ...change });
    return this.#report();
  }

  #report(): Promise<void> {
    const of = (containers: Container[] = []): ContainerStatus[] =>
      containers.flatMap((container) => this.#statuses.get(container) ?? []);
    const containerStatuses = of(this.#spec.containers);
    const ready = containerStatuses.every((status) => status.ready);
    const initialized = containerStatuses.some(({ state }) => state?.waiting?.reason !== 'PodInitializing');
    const conditions = { PodScheduled: true, Initialized: initialized, ContainersReady: ready, Ready: ready };
    const status: PodStatus = {
      phase: this.#phase,
      startTime: this.#startTime,
      hostIP: '127.0.0.1',
      conditions: Object.entries(conditions).map(([type, holds]) => ({ type, status: holds ? 'True' : 'False' })),
      initContainerStatuses: of(this.#spec.initContainers),
      containerStatuses,
    };
    this.#reported = this.#reported.then(() => this.#hooks.report(status));
    return this.#reported;
  }
}
