import type { Container, Pod } from '../../builtins.ts';

/** What a simulated container does in place of its command. */
export interface Script {
  exitCode: number;
  /** Infinity for a container that keeps running. */
  seconds: number;
  /** Written evenly over its time, or at once if it keeps running. */
  log: string[];
  /** A reason such as `ImagePullBackOff`, with which it waits for ever. */
  waiting: string | undefined;
}

/** Set on a running pod, this ends its containers now, with the annotation's value as their exit code. */
export const EXIT_ANNOTATION = 'simulate.kubegate.dev/exit-code';

/** Reads the variables SIMULATE_EXIT_CODE, SIMULATE_SECONDS (or `forever`), SIMULATE_LOG and SIMULATE_WAITING. */
export function scriptOf(pod: Pod, container: Container): Script {
  const env = new Map<string, string>();
  for (const { name, value = '' } of container.env ?? []) env.set(name, expandVariables(value, env));
  const exitCode = Math.trunc(Number(env.get('SIMULATE_EXIT_CODE'))) || 0;
  const seconds = env.get('SIMULATE_SECONDS') ?? usualSeconds(pod, container, exitCode);
  const notice = `Simulated: the sandbox's kubelet did not run container ${container.name} (${container.image}).`;
  return {
    exitCode,
    seconds: seconds === 'forever' ? Number.POSITIVE_INFINITY : Number(seconds) || 0,
    log: (env.get('SIMULATE_LOG') ?? notice).replace(/\n$/, '').split('\n'),
    waiting: env.get('SIMULATE_WAITING'),
  };
}

/** Kubernetes' rule for commands and variables: `$(NAME)` is replaced if it is defined, and `$$` is one `$`. */
export function expandVariables(text: string, env: ReadonlyMap<string, string>): string {
  return text.replace(/\$\$|\$\(([^)]*)\)/g, (whole, name?: string) =>
    name === undefined ? '$' : (env.get(name) ?? whole),
  );
}

function usualSeconds(pod: Pod, container: Container, exitCode: number): number | 'forever' {
  if (pod.spec?.initContainers?.includes(container)) return container.restartPolicy === 'Always' ? 'forever' : 0.1;
  return exitCode !== 0 || pod.metadata.ownerReferences?.some(({ kind }) => kind === 'Job') ? 1 : 'forever';
}
