import { tmpdir } from 'node:os';
import type { Container } from '../../../kube/builtins.ts';
import { PROXY_VARIABLES } from '../parameters.ts';

export interface Settings {
  /** The only namespace whose GitJobs are run. Default: all. */
  namespace?: string | undefined;
  /** The clone container's image. It needs sh, git and ssh, and a passwd entry for uid 65534. */
  cloneImage: string;
  /** The clone container's requests and limits. Without any, a namespace with a compute quota refuses the pod. */
  cloneResources: NonNullable<Container['resources']>;
  /**
   * The clone container's uid. `assigned` names none, and leaves it to the pod or the cluster. `auto` is the pod's
   * `runAsUser` if it has one, else `assigned` on OpenShift, else 65534.
   */
  cloneUser: 'auto' | 'assigned' | number;
  /** If false, an SSH repository whose Secret has no `known_hosts` is used with any host key, and the status says so. */
  strictHostKeys: boolean;
  /** Holds the Lease. Controllers that name different namespaces do not know of each other. */
  leaseNamespace: string;
  /** How long a standby waits for a silent leader. */
  leaseSeconds: number;
  /** How many repositories are polled at once. */
  maxPolls: number;
  pollTimeoutSeconds: number;
  /** Each poll gets a private folder in here, which holds its SSH key for as long as it runs. */
  scratchFolder: string;
  /** Proxy variables for git, in polls and in pods. */
  proxyEnv: Record<string, string>;
}

export const DEFAULT_SETTINGS: Settings = {
  cloneImage: 'docker.io/alpine/git:v2.49.1',
  cloneResources: { requests: { cpu: '50m', memory: '64Mi' }, limits: { cpu: '1', memory: '1Gi' } },
  cloneUser: 'auto',
  strictHostKeys: true,
  leaseNamespace: 'default',
  leaseSeconds: 15,
  maxPolls: 16,
  pollTimeoutSeconds: 30,
  scratchFolder: tmpdir(),
  proxyEnv: {},
};

/** The proxy variables of an environment in both cases, because curl ignores `HTTP_PROXY` in capitals. */
export function proxyEnvOf(env: NodeJS.ProcessEnv): Record<string, string> {
  const entries = PROXY_VARIABLES.flatMap((name) => {
    const value = env[name] || env[name.toLowerCase()];
    return value ? [name, name.toLowerCase()].map((spelling) => [spelling, value]) : [];
  });
  return Object.fromEntries(entries);
}
