import type { Logger } from 'pino';
import { DEFAULT_LIMITS, type Limits } from '../base/limits.ts';
import type { ClusterSource } from '../cluster/connection/clusterSource.ts';
import type { AuthMode } from '../identity/authenticator.ts';
import type { LoginOptions } from '../identity/login.ts';
import type { Tls } from './http/tls.ts';
import type { Plugin } from './plugin.ts';

/** A gateway's settings, with the defaults filled in. */
export interface CoreOptions extends LoginOptions {
  source: ClusterSource;
  plugins: readonly Plugin[];
  /** False for a gateway that is only asked for its schema. */
  fillsCaches?: boolean;
  log: Logger;
  host: string;
  /** 0 takes any free port. */
  port: number;
  auth: AuthMode;
  /** Set where `auth` is `kubeconfig` only by default. A request through a proxy then needs a token. */
  refusesProxies?: boolean;
  /** Whether a caller's Kubernetes token is also sent to clusters other than the request's home. */
  shareTokens: boolean;
  /** The path of an AuthenticationConfiguration, whose issuers' JWTs the gateway judges itself. */
  authenticationConfig?: string | undefined;
  /** The path of a YAML list of health rules, in the format of Flux's `healthCheckExprs`. */
  healthRules?: string | undefined;
  /** Kinds to serve besides the default set. */
  resources: readonly string[];
  /** Kinds that take writes besides those that always do. */
  writable: readonly string[];
  /** Served kinds whose caches are filled at the start and never dropped. Readiness waits for the default home's. */
  preload: readonly string[];
  readOnly: boolean;
  /** Also serves the API at `/subgraph`, for Apollo Federation, with this before every name. */
  subgraph?: string | undefined;
  corsOrigins: readonly string[];
  tls?: Tls | undefined;
  /** Serves `/metrics` on this port of `host`, in plain HTTP, and no longer on `port`. */
  metricsPort?: number | undefined;
  limits: Limits;
  /** How often each watch is renewed, which bounds how long a silent one goes unnoticed. */
  watchSeconds: number;
}

export const DEFAULT_OPTIONS: Omit<CoreOptions, 'source' | 'plugins' | 'log' | 'auth'> = {
  host: '127.0.0.1',
  port: 4000,
  shareTokens: false,
  resources: [],
  writable: [],
  preload: [],
  readOnly: false,
  corsOrigins: [],
  limits: DEFAULT_LIMITS,
  watchSeconds: 30,
};
