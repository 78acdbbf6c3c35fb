import { tmpdir } from 'node:os';

export interface Settings {
  /** The only namespace whose GitJobs are run. Default: all. */
  namespace?: string | undefined;
  /** Runs the clone step. It needs sh, git and ssh, and a passwd entry for uid 65534. */
  cloneImage: string;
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
  leaseNamespace: 'default',
  leaseSeconds: 15,
  maxPolls: 16,
  pollTimeoutSeconds: 30,
  scratchFolder: tmpdir(),
  proxyEnv: {},
};

/** The proxy variables of an environment in both cases, because curl ignores `HTTP_PROXY` in capitals. */
export function proxyEnvOf(env: NodeJS.ProcessEnv): Record<string, string> {
  const entries = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => {
    const value = env[name] || env[name.toLowerCase()];
    return value ? [name, name.toLowerCase()].map((spelling) => [spelling, value]) : [];
  });
  return Object.fromEntries(entries);
}
