import type { Container, Pod } from '../../kube/builtins.ts';

/** What a simulated container does in place of its command. */
export interface Script {
  exitCode: number;
  /** How long it runs. Infinity for a container that keeps running. */
  seconds: number;
  /** How long after its start it becomes ready. Infinity for one whose readiness probe keeps failing. */
  readySeconds: number;
  /** How long it goes on running once its pod is deleted, within the pod's grace period. */
  stopSeconds: number;
  /** How long its first CrashLoopBackOff lasts. Each further one is twice as long. */
  backoffSeconds: number;
  /** Written evenly over its time, or at once if it keeps running. */
  log: string[];
  /** A reason such as `ImagePullBackOff`. The container then waits with that reason and never starts. */
  waiting: string | undefined;
}

/** Set on a running pod, this ends its containers now, with the annotation's value as their exit code. */
export const EXIT_ANNOTATION = 'simulate.kubegate.dev/exit-code';

/** Set on a pod to "true" or "false", this decides whether its running containers are ready. */
export const READY_ANNOTATION = 'simulate.kubegate.dev/ready';

/** Image tags that stand for variables, so that a change of image alone can break a rollout. */
const TAGS = new Map<string, Record<string, string>>([
  ['missing', { SIMULATE_WAITING: 'ImagePullBackOff' }],
  ['crash', { SIMULATE_EXIT_CODE: '1' }],
  ['unready', { SIMULATE_READY_SECONDS: 'never' }],
]);

/**
 * Reads a container's script from its image's tag and from the variables SIMULATE_EXIT_CODE, SIMULATE_SECONDS,
 * SIMULATE_READY_SECONDS, SIMULATE_STOP_SECONDS, SIMULATE_BACKOFF_SECONDS, SIMULATE_LOG and SIMULATE_WAITING. A time
 * may be `forever` or `never`.
 */
export function scriptOf(pod: Pod, container: Container): Script {
  const env = new Map([
    ...Object.entries(TAGS.get(container.image?.split(':').at(-1) ?? '') ?? {}),
    ...envOf(container),
  ]);
  const exitCode = Math.trunc(Number(env.get('SIMULATE_EXIT_CODE'))) || 0;
  // With no probe a container is ready for as long as it runs. With one, it is taken to crash before the probe passes.
  const crashesUnready = exitCode !== 0 && container.readinessProbe !== undefined;
  const notice = `Simulated: the sandbox's kubelet did not run container ${container.name} (${container.image}).`;
  return {
    exitCode,
    seconds: secondsOf(env.get('SIMULATE_SECONDS') ?? usualSeconds(pod, container, exitCode)),
    readySeconds: secondsOf(env.get('SIMULATE_READY_SECONDS') ?? (crashesUnready ? 'never' : '0')),
    stopSeconds: secondsOf(env.get('SIMULATE_STOP_SECONDS') ?? '0'),
    backoffSeconds: secondsOf(env.get('SIMULATE_BACKOFF_SECONDS') ?? '10'),
    log: (env.get('SIMULATE_LOG') ?? notice).replace(/\n$/, '').split('\n'),
    waiting: env.get('SIMULATE_WAITING'),
  };
}

/** A container's variables as its process would see them. Those that come from a Secret or a field are empty. */
export function envOf(container: Container): Map<string, string> {
  const env = new Map<string, string>();
  for (const { name, value = '' } of container.env ?? []) env.set(name, expandVariables(value, env));
  return env;
}

/** Kubernetes' rule for commands and variables: `$(NAME)` is replaced if it is defined, and `$$` is one `$`. */
export function expandVariables(text: string, env: ReadonlyMap<string, string>): string {
  return text.replace(/\$\$|\$\(([^)]*)\)/g, (whole, name?: string) =>
    name === undefined ? '$' : (env.get(name) ?? whole),
  );
}

function secondsOf(text: string): number {
  return text === 'forever' || text === 'never' ? Number.POSITIVE_INFINITY : Number(text) || 0;
}

function usualSeconds(pod: Pod, container: Container, exitCode: number): string {
  if (pod.spec?.initContainers?.includes(container)) return container.restartPolicy === 'Always' ? 'forever' : '0.1';
  return exitCode !== 0 || pod.metadata.ownerReferences?.some(({ kind }) => kind === 'Job') ? '1' : 'forever';
}
