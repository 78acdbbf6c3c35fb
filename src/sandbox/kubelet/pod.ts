import type { Container, ContainerStatus, Pod, PodStatus } from '../../kube/builtins.ts';
import { type ContainerRole, pauseSeconds, SimulatedContainer } from './container.ts';
import type { Script } from './script.ts';

export interface PodHooks {
  podIP: string;
  script(container: Container): Promise<Script>;

  report(status: PodStatus): Promise<void>;
  /** Records a Warning event about one of the pod's containers. */
  warn(reason: string, message: string, fieldPath: string): Promise<void>;
}

type Condition = NonNullable<PodStatus['conditions']>[number];

const SIGTERM_EXIT_CODE = 143;
const now = (): string => new Date().toISOString();

/** Plays one pod's containers, init containers first, and reports each change of its status in order. */
export class SimulatedPod {
  readonly containers: SimulatedContainer[];
  /** Resolves once the pod has ended and that is reported. */
  readonly ended: Promise<void>;
  readonly #hooks: PodHooks;
  readonly #startTime = now();
  /** Its reason is the exit code of the containers that it ends. */
  readonly #interrupt = new AbortController();
  readonly #conditions = new Map<string, Condition>();
  #initialized: boolean;
  #outcome: 'Succeeded' | 'Failed' | undefined;
  #forcedReady: boolean | undefined;
  #reported: Promise<void> = Promise.resolve();

  constructor({ spec }: Pod, hooks: PodHooks) {
    this.#hooks = hooks;
    const { initContainers = [], containers = [], restartPolicy = 'Always' } = spec ?? {};
    this.#initialized = initContainers.length === 0;
    this.containers = [
      ...initContainers.map((each) => this.#container(each, each.restartPolicy === 'Always' ? 'sidecar' : 'init')),
      ...containers.map((each) => this.#container(each, 'main')),
    ];
    this.ended = this.#run(restartPolicy);
  }

  /** Ends the containers now. */
  interrupt(exitCode = SIGTERM_EXIT_CODE): void {
    this.#interrupt.abort(exitCode);
  }

  /** Ends the containers once they have taken their time to stop, or the grace period is over. */
  async terminate(graceSeconds: number): Promise<void> {
    const needed = Math.max(...this.containers.map(({ stopSeconds }) => stopSeconds));
    await pauseSeconds(Math.min(needed, graceSeconds), this.#interrupt.signal);
    this.interrupt();
    await this.ended;
  }

  /** Overrides the readiness of the running containers. Undefined gives it back to their scripts. */
  forceReady(ready: boolean | undefined): void {
    if (ready === this.#forcedReady) return;
    this.#forcedReady = ready;
    void this.#report();
  }

  #container(spec: Container, role: ContainerRole): SimulatedContainer {
    const fieldPath = `spec.${role === 'main' ? 'containers' : 'initContainers'}{${spec.name}}`;
    return new SimulatedContainer(spec, role, this.#initialized ? 'ContainerCreating' : 'PodInitializing', {
      script: () => this.#hooks.script(spec),
      changed: () => this.#report(),
      warn: (reason, message) => this.#hooks.warn(reason, message, fieldPath),
      signal: this.#interrupt.signal,
    });
  }

  async #run(restartPolicy: string): Promise<void> {
    const sidecars: Promise<boolean>[] = [];
    let succeeded = true;
    for (const container of this.containers.filter(({ role }) => role !== 'main')) {
      if (container.role === 'sidecar') sidecars.push(container.run(restartPolicy));
      else succeeded = await container.run(restartPolicy);
      if (!succeeded) break;
    }
    if (succeeded) {
      this.#initialized = true;
      const main = this.containers.filter(({ role }) => role === 'main');
      succeeded = (await Promise.all(main.map((container) => container.run(restartPolicy)))).every(Boolean);
    }
    this.interrupt(0);
    await Promise.all(sidecars);
    this.#outcome = succeeded ? 'Succeeded' : 'Failed';
    await this.#report();
  }

  #report(): Promise<void> {
    const status = this.#status();
    this.#reported = this.#reported.then(() => this.#hooks.report(status));
    return this.#reported;
  }

  #status(): PodStatus {
    const statuses = (...roles: ContainerRole[]): ContainerStatus[] =>
      this.containers
        .filter(({ role }) => roles.includes(role))
        .map(({ status, role }) =>
          status.state?.running && role !== 'init' ? { ...status, ready: this.#forcedReady ?? status.ready } : status,
        );
    const containerStatuses = statuses('main');
    const allStarted = containerStatuses.every(({ containerID }) => containerID);
    const unready = statuses('sidecar', 'main').flatMap(({ name, ready }) => (ready ? [] : name));
    const whyUnready = this.#outcome
      ? { reason: this.#outcome === 'Succeeded' ? 'PodCompleted' : 'PodFailed' }
      : { reason: 'ContainersNotReady', message: `containers with unready status: [${unready.join(' ')}]` };
    const { podIP } = this.#hooks;
    return {
      phase: this.#outcome ?? (allStarted ? 'Running' : 'Pending'),
      startTime: this.#startTime,
      hostIP: '127.0.0.1',
      podIP,
      podIPs: [{ ip: podIP }],
      conditions: [
        this.#condition('Initialized', this.#initialized, { reason: 'ContainersNotInitialized' }),
        this.#condition('Ready', unready.length === 0, whyUnready),
        this.#condition('ContainersReady', unready.length === 0, whyUnready),
        this.#condition('PodScheduled', true),
      ],
      initContainerStatuses: statuses('init', 'sidecar'),
      containerStatuses,
    };
  }

  /** The time moves only with the status: a workload's `minReadySeconds` counts from that of Ready. */
  #condition(type: string, holds: boolean, whyNot?: { reason: string; message?: string }): Condition {
    const status = holds ? 'True' : 'False';
    const before = this.#conditions.get(type);
    const lastTransitionTime = before?.status === status ? before.lastTransitionTime : now();
    const condition = { type, status, lastTransitionTime, ...(holds ? {} : whyNot) };
    this.#conditions.set(type, condition);
    return condition;
  }
}
