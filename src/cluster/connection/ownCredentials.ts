/**
 * The gateway's own identity in one cluster: what the kubeconfig's user or the pod's service account presents.
 *
 * Credentials are loaded on first use, and again when they expire or the API server rejects them. Concurrent requests
 * share one load, so an exec plugin never runs twice at once. A failed load is the answer for a second, and for up to
 * ten if it keeps failing, so that a broken plugin is not started over and over.
 */

import { Backoff } from '../../base/backoff.ts';
import { GateError, messageOf } from '../../base/errors.ts';
import { readText } from '../configFile.ts';
import { AuthProvider, type ProvidedToken } from './authProvider.ts';
import type { ClusterConfig } from './clusterConfig.ts';
import { runExecPlugin } from './execPlugin.ts';
import { fileOrData } from './transport.ts';

export interface LoadedCredentials {
  headers: Record<string, string | string[]>;
  cert: string | undefined;
  key: string | undefined;
  expiresAt: number;
}

/** Gets what a person needs to see while credentials load, such as an exec plugin's URL at which to sign in. */
export type CredentialMessages = (message: string) => void;

/** How often token and certificate files are read again. */
const REREAD_MS = 60_000;
const RETRY_MS = 1000;

export class OwnCredentials {
  readonly #config: ClusterConfig;
  readonly #onMessage: CredentialMessages;
  readonly #provider: AuthProvider | undefined;
  readonly #closing = new AbortController();
  readonly #retries = new Backoff(RETRY_MS, 10_000);
  #current: Promise<LoadedCredentials> | undefined;
  #loaded: LoadedCredentials | undefined;
  #expiresAt = 0;

  constructor(config: ClusterConfig, onMessage: CredentialMessages = (line) => process.stderr.write(`${line}\n`)) {
    const { authProvider } = config.user;
    this.#config = config;
    this.#onMessage = onMessage;
    this.#provider = authProvider && new AuthProvider(authProvider, this.#closing.signal, onMessage);
  }

  /** `signal` ends this caller's wait. The load goes on, for a person may still be signing in. */
  get(signal?: AbortSignal): Promise<LoadedCredentials> {
    if (!this.#current || Date.now() >= this.#expiresAt) this.#current = this.#reload();
    const loading = this.#current;
    if (this.#loaded || !signal) return loading;
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(unavailable('they are still being fetched, perhaps while a person signs in.'));
      if (signal.aborted) giveUp();
      signal.addEventListener('abort', giveUp);
      loading.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  /** Forgets a credential that the API server rejected. */
  reject(credential: LoadedCredentials): void {
    if (credential === this.#loaded) this.#expiresAt = 0;
  }

  /** Ends an exec plugin that is still running. */
  close(): void {
    this.#closing.abort();
  }

  async #reload(): Promise<LoadedCredentials> {
    this.#expiresAt = Number.POSITIVE_INFINITY;
    this.#loaded = undefined;
    try {
      this.#loaded = await this.#load();
      this.#expiresAt = Math.max(this.#loaded.expiresAt, Date.now() + RETRY_MS);
      this.#retries.reset();
      return this.#loaded;
    } catch (error) {
      this.#expiresAt = Date.now() + this.#retries.nextMs();
      throw unavailable(messageOf(error).trim());
    }
  }

  async #load(): Promise<LoadedCredentials> {
    const { cluster, user, impersonation } = this.#config;
    const provided = await this.#token();
    const basic = user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ''}`).toString('base64')}`;
    const stated = provided ? `Bearer ${provided.token}` : basic;
    const cert = fileOrData(user.certFile, user.certData);
    const headersWith = (authorization: string | undefined): LoadedCredentials['headers'] => ({
      ...impersonation,
      ...(authorization && { authorization }),
    });
    // As with kubectl, a plugin is not run for a user who has other credentials.
    if (!user.exec || stated || cert) {
      const key = cert && fileOrData(user.keyFile, user.keyData);
      const expiresAt = Math.min(provided?.expiresAt ?? Number.POSITIVE_INFINITY, Date.now() + REREAD_MS);
      return { headers: headersWith(stated), cert, key, expiresAt };
    }
    const status = await runExecPlugin(user.exec, cluster, {
      signal: this.#closing.signal,
      onMessage: this.#onMessage,
    });
    return {
      headers: headersWith(status.token && `Bearer ${status.token.trim()}`),
      cert: status.clientCertificateData,
      key: status.clientKeyData,
      expiresAt: Date.parse(status.expirationTimestamp ?? '') || Number.POSITIVE_INFINITY,
    };
  }

  /** In kubectl's order: the token file if it can be read, the token, the auth-provider. */
  async #token(): Promise<ProvidedToken | undefined> {
    const { token, tokenFile } = this.#config.user;
    try {
      if (tokenFile) return { token: readToken(tokenFile) };
    } catch (error) {
      if (!token) throw error;
    }
    return token ? { token } : this.#provider?.token();
  }
}

function unavailable(why: string): GateError {
  return new GateError('UNAVAILABLE', `Cannot get the kubeconfig's credentials: ${why}`);
}

/** An empty token would pass as the anonymous user. */
function readToken(path: string): string {
  const token = readText(path).trim();
  if (!token) throw new Error(`${path} is empty.`);
  return token;
}
