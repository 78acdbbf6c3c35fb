import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig, type User } from '@kubernetes/client-node';
import { GateError, messageOf } from '../errors.ts';
import type { ClusterConfig } from './kubeconfig.ts';

export interface Credential {
  headers: Record<string, string | string[]>;
  cert: string | undefined;
  key: string | undefined;
}

const REREAD_MS = 60_000;
const PLUGIN_TIMEOUT_MS = 120_000;

/** The kubeconfig's own identity. Concurrent requests share one read of a token file or one run of an exec plugin. */
export class Credentials {
  readonly #config: ClusterConfig;
  #source: KubeConfig;
  #current: Promise<Credential> | undefined;
  #loaded: Credential | undefined;
  #expiresAt = 0;

  constructor(config: ClusterConfig) {
    this.#config = config;
    this.#source = this.#newSource();
  }

  get(): Promise<Credential> {
    if (this.#current && Date.now() < this.#expiresAt) return this.#current;
    this.#expiresAt = Number.POSITIVE_INFINITY;
    this.#loaded = undefined;
    this.#current = this.#load().then(
      (credential) => {
        this.#expiresAt = Date.now() + REREAD_MS;
        this.#loaded = credential;
        return credential;
      },
      (error) => {
        this.#expiresAt = Date.now() + 1000;
        throw new GateError('UNAVAILABLE', `Cannot get the kubeconfig's credentials: ${messageOf(error).trim()}`);
      },
    );
    return this.#current;
  }

  /** Forgets a credential that the API server rejected, along with what an exec plugin had cached. */
  reject(credential: Credential): void {
    if (credential !== this.#loaded) return;
    this.#source = this.#newSource();
    this.#loaded = undefined;
    this.#expiresAt = 0;
  }

  async #load(): Promise<Credential> {
    const { tokenFile, impersonation } = this.#config;
    const options: RequestOptions = {};
    await Promise.race([
      this.#source.applyToHTTPSOptions(options),
      sleep(PLUGIN_TIMEOUT_MS, undefined, { ref: false }).then(() => Promise.reject('the exec plugin did not answer')),
    ]);
    const { Authorization, ...others } = options.headers as Record<string, string>;
    const basic = options.auth && `Basic ${Buffer.from(options.auth).toString('base64')}`;
    const authorization = tokenFile ? `Bearer ${await readFile(tokenFile, 'utf8')}` : (Authorization ?? basic);
    return {
      headers: { ...others, ...impersonation, ...(authorization && { authorization: authorization.trim() }) },
      cert: options.cert?.toString(),
      key: options.key?.toString(),
    };
  }

  #newSource(): KubeConfig {
    const source = new KubeConfig();
    // Only the user's half is wanted here, and client-node refuses a plain-HTTP cluster.
    source.loadFromClusterAndUser(
      { name: 'none', server: 'https://', skipTLSVerify: false },
      withExecInfo(this.#config),
    );
    return source;
  }
}

function withExecInfo({ user, cluster }: ClusterConfig): User {
  if (!user.exec) return user;
  const clusterInfo = {
    server: cluster.server,
    'certificate-authority-data': cluster.caData,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify,
    'proxy-url': cluster.proxyUrl,
  };
  const info = {
    apiVersion: user.exec.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive: false, cluster: user.exec.provideClusterInfo ? clusterInfo : undefined },
  };
  const env = [...(user.exec.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify(info) }];
  return { ...user, exec: { ...user.exec, env } };
}
