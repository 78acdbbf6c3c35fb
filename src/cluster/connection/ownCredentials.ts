import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { GateError, messageOf } from '../../errors.ts';
import { runExecPlugin } from './execPlugin.ts';
import type { ClusterConfig } from './kubeconfig.ts';

export interface LoadedCredentials {
  headers: Record<string, string | string[]>;
  cert: string | undefined;
  key: string | undefined;
  expiresAt: number;
}

const REREAD_MS = 60_000;
const RETRY_MS = 1000;

/** The kubeconfig's own identity. Concurrent requests share one read of a token file or one run of an exec plugin. */
export class OwnCredentials {
  readonly #config: ClusterConfig;
  readonly #source = new KubeConfig();
  readonly #closing = new AbortController();
  #current: Promise<LoadedCredentials> | undefined;
  #loaded: LoadedCredentials | undefined;
  #expiresAt = 0;

  constructor(config: ClusterConfig) {
    this.#config = config;
    // Only the user's half is wanted here, and client-node refuses a plain-HTTP cluster.
    const cluster = { name: 'none', server: 'https://', skipTLSVerify: false };
    this.#source.loadFromClusterAndUser(cluster, { ...config.user, exec: undefined });
  }

  get(): Promise<LoadedCredentials> {
    if (this.#current && Date.now() < this.#expiresAt) return this.#current;
    this.#expiresAt = Number.POSITIVE_INFINITY;
    this.#loaded = undefined;
    this.#current = this.#load().then(
      (credential) => {
        this.#expiresAt = Math.max(credential.expiresAt, Date.now() + RETRY_MS);
        this.#loaded = credential;
        return credential;
      },
      (error) => {
        this.#expiresAt = Date.now() + RETRY_MS;
        throw new GateError('UNAVAILABLE', `Cannot get the kubeconfig's credentials: ${messageOf(error).trim()}`);
      },
    );
    return this.#current;
  }

  /** Forgets a credential that the API server rejected. */
  reject(credential: LoadedCredentials): void {
    if (credential === this.#loaded) this.#expiresAt = 0;
  }

  /** Ends an exec plugin that is still running. */
  close(): void {
    this.#closing.abort();
  }

  async #load(): Promise<LoadedCredentials> {
    const { cluster, user, tokenFile, impersonation } = this.#config;
    const options: RequestOptions = {};
    await this.#source.applyToHTTPSOptions(options);
    const { Authorization, ...others } = options.headers as Record<string, string>;
    const basic = options.auth && `Basic ${Buffer.from(options.auth).toString('base64')}`;
    const stated = tokenFile ? `Bearer ${await readToken(tokenFile)}` : (Authorization?.trim() ?? basic);
    // As with kubectl, a plugin is not run for a user who has other credentials.
    const usesPlugin = user.exec && !stated && !options.cert;
    const plugin = usesPlugin ? await runExecPlugin(user.exec, cluster, this.#closing.signal) : undefined;
    const authorization = plugin?.token ? `Bearer ${plugin.token.trim()}` : stated;
    return {
      headers: { ...others, ...impersonation, ...(authorization && { authorization }) },
      cert: plugin?.clientCertificateData ?? options.cert?.toString(),
      key: plugin?.clientKeyData ?? options.key?.toString(),
      expiresAt: plugin
        ? Date.parse(plugin.expirationTimestamp ?? '') || Number.POSITIVE_INFINITY
        : Date.now() + REREAD_MS,
    };
  }
}

/** An empty token would pass as the anonymous user. */
async function readToken(path: string): Promise<string> {
  const token = (await readFile(path, 'utf8')).trim();
  if (!token) throw new Error(`${path} is empty.`);
  return token;
}
