import type { UserEntry } from './kubeconfigFile.ts';

/** How to reach one API server, and as whom. Paths are absolute, and `…Data` is base64 as in a kubeconfig. */
export interface ClusterConfig {
  cluster: ServerSettings;
  user: UserSettings;
  /** Where a manifest goes that names no namespace. */
  namespace: string | undefined;
  /** The `Impersonate-*` headers for the user's `as…` settings. */
  impersonation: Record<string, string | string[]>;
}

export interface ServerSettings {
  server: string;
  caFile?: string | undefined;
  caData?: string | undefined;
  skipTLSVerify?: boolean | undefined;
  tlsServerName?: string | undefined;
  proxyUrl?: string | undefined;
}

export interface UserSettings {
  token?: string | undefined;
  tokenFile?: string | undefined;
  username?: string | undefined;
  password?: string | undefined;
  certFile?: string | undefined;
  certData?: string | undefined;
  keyFile?: string | undefined;
  keyData?: string | undefined;
  exec?: ExecSettings | undefined;
  /**
   * Where the settings of an `auth-provider` are. They are read when they are needed, because they hold tokens that
   * get replaced, and that must not count as a change of the cluster's settings.
   */
  authProvider?: AuthProviderLocation | undefined;
}

export interface AuthProviderLocation {
  name: string;
  kubeconfig: string;
  user: string;
}

export interface ExecSettings extends NonNullable<UserEntry['exec']> {
  /** The cluster's `client.authentication.k8s.io/exec` extension. */
  clusterExtension?: unknown;
}
