import type { Logger } from 'pino';
import type { ClusterConfig } from '../../cluster/connection/kubeconfig.ts';
import type { AuthMode } from '../../identity/authenticator.ts';
import { DEFAULT_LIMITS, type Limits } from '../../limits.ts';

export interface GatewayOptions {
  cluster: ClusterConfig;
  log: Logger;
  host: string;
  /** 0 takes any free port. */
  port: number;
  auth: AuthMode;
  /** Kinds to serve besides the default set. */
  resources: readonly string[];
  /** Kinds that take writes besides GitJob. */
  writable: readonly string[];
  readOnly: boolean;
  corsOrigins: readonly string[];
  tls?: { cert: Buffer; key: Buffer } | undefined;
  limits: Limits;
  /** How often each watch is renewed, which bounds how long a silent one goes unnoticed. */
  watchSeconds: number;
}

export const DEFAULT_OPTIONS: Omit<GatewayOptions, 'cluster' | 'log' | 'auth'> = {
  host: '127.0.0.1',
  port: 4000,
  resources: [],
  writable: [],
  readOnly: false,
  corsOrigins: [],
  limits: DEFAULT_LIMITS,
  watchSeconds: 30,
};
