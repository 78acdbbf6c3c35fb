import { readFileSync } from 'node:fs';

import { type ConnectionOptions, createSecureContext } from 'node:tls';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { GateError, messageOf } from '../errors.ts';
import { pause } from './backoff.ts';
import { type Credential, Credentials } from './credentials.ts';
import type { ClusterConfig } from './kubeconfig.ts';
import { outcomeUnknown, type Status, statusError } from './statusError.ts';

export interface KubeRequest {
  /** Default: GET. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** Default: JSON, or a merge patch for PATCH. */
  contentType?: string;
  /** The caller's token. With it, none of the kubeconfig's credentials are sent. */
  token?: string | undefined;
  /** True for a POST that stores nothing, so that losing its reply is no OUTCOME_UNKNOWN. */
  harmless?: boolean;
  /** How long the server may stay silent, before or during its answer. Default: 60 s; 0 is for ever. */
  idleMs?: number;
  signal?: AbortSignal | undefined;
}

export type ResponseBody = Dispatcher.ResponseData['body'];

/** Told of every upstream call; the status is 0 when there was no answer. */
export type RequestObserver = (request: KubeRequest, status: number) => void;

const MAX_THROTTLED_RETRIES = 3;
const MAX_RETRY_AFTER_SECONDS = 10;

/** Pooled connections to one API server, as the kubeconfig's user or as a caller. Every failure is a GateError. */
export class KubeClient {
  readonly #config: ClusterConfig;
  readonly #origin: string;
  readonly #prefix: string;
  readonly #credentials: Credentials;
  readonly #observe: RequestObserver;
  /** A client certificate outranks a token, so callers get connections that present none. */
  readonly #plain: Dispatcher;
  #certified: { cert: string; dispatcher: Dispatcher } | undefined;

  constructor(config: ClusterConfig, observe: RequestObserver = () => {}) {
    const server = URL.parse(config.cluster.server);
    if (!server?.protocol.startsWith('http'))
      throw new Error(`The cluster's server is no URL: ${config.cluster.server}`);
    this.#config = config;
    this.#origin = server.origin;
    this.#prefix = server.pathname.replace(/\/$/, '');
    this.#credentials = new Credentials(config);
    this.#observe = observe;
    this.#plain = this.#connect({});
  }

  async json<T>(request: KubeRequest): Promise<T> {
    const body = await this.open(request);
    try {
      return (await body.json()) as T;
    } catch (error) {
      throw lost(request, error instanceof SyntaxError ? 'its answer was not JSON' : messageOf(error));
    }
  }

  /** Sends a request and gives the body of a successful answer as a stream. */
  async open(request: KubeRequest): Promise<ResponseBody> {
    for (let attempt = 0; ; attempt++) {
      const credential = request.token === undefined ? await this.#credentials.get() : undefined;
      const { statusCode, headers, body } = await this.#send(request, credential);
      if (statusCode < 300) return body;
      const status = ((await body.json().catch(() => undefined)) ?? {}) as Status;
      // The API server refuses with 401 and 429 before it does anything, so even a write may be repeated.
      if (statusCode === 401 && credential && attempt === 0) {
        this.#credentials.reject(credential);
      } else if (statusCode === 429 && attempt < MAX_THROTTLED_RETRIES && !request.signal?.aborted) {
        const seconds = Math.min(Number(headers['retry-after']) || 1, MAX_RETRY_AFTER_SECONDS);
        await pause(seconds * 1000, request.signal);
      } else {
        throw statusError(statusCode, status, writes(request));
      }
    }
  }

  async close(): Promise<void> {
    this.#credentials.close();
    await Promise.all([this.#plain.destroy(), this.#certified?.dispatcher.destroy()]);
  }

  async #send(request: KubeRequest, credential: Credential | undefined): Promise<Dispatcher.ResponseData> {
    const { method = 'GET', path, query = {}, body, signal, idleMs = 60_000 } = request;
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
    const contentType = request.contentType ?? `application/${method === 'PATCH' ? 'merge-patch+json' : 'json'}`;
    try {
      const response = await this.#dispatcher(credential).request({
        origin: this.#origin,
        path: this.#prefix + path + (search.size > 0 ? `?${search}` : ''),
        method,
        headers: {
          accept: 'application/json, */*',
          'user-agent': 'kubegate',
          ...(body !== undefined && { 'content-type': contentType }),
          ...(credential?.headers ?? { authorization: `Bearer ${request.token}` }),
        },
        body: body === undefined ? null : toJson(body),
        idempotent: !writes(request),
        headersTimeout: idleMs,
        bodyTimeout: idleMs,
        signal,
      });
      this.#observe(request, response.statusCode);
      // A body that is aborted before anyone reads it would otherwise take the process down.
      response.body.on('error', () => {});
      return response;
    } catch (error) {
      this.#observe(request, 0);
      throw lost(neverConnected(error) ? { ...request, harmless: true } : request, messageOf(error));
    }
  }

  #dispatcher(credential: Credential | undefined): Dispatcher {
    if (!credential?.cert) return this.#plain;
    if (this.#certified?.cert !== credential.cert) {
      this.#certified?.dispatcher.close().catch(() => {});
      this.#certified = {
        cert: credential.cert,
        dispatcher: this.#connect({ cert: credential.cert, key: credential.key }),
      };
    }
    return this.#certified.dispatcher;
  }

  #connect(identity: ConnectionOptions): Dispatcher {
    const { caData, caFile, skipTLSVerify, tlsServerName, proxyUrl } = this.#config.cluster;
    const ca = caData ? Buffer.from(caData, 'base64') : caFile && readFileSync(caFile);
    // Made once, where each connection would otherwise parse the certificates again.
    const secureContext = createSecureContext({ ...identity, ca });
    const tls = { secureContext, rejectUnauthorized: !skipTLSVerify, servername: tlsServerName };
    const pool = { keepAliveTimeout: 30_000 };
    return proxyUrl
      ? new ProxyAgent({ ...pool, uri: proxyUrl, requestTls: tls })
      : new Agent({ ...pool, connect: tls });
  }
}

/** The API server reads an apply's JSON as YAML, which refuses these characters or takes them for line breaks. */
function toJson(body: unknown): string {
  return JSON.stringify(body).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function writes({ method = 'GET', harmless, query }: KubeRequest): boolean {
  return method !== 'GET' && !harmless && !query?.dryRun;
}

function lost(request: KubeRequest, why: string): GateError {
  return writes(request) ? outcomeUnknown(why) : new GateError('UNAVAILABLE', `Cannot reach the API server: ${why}`);
}

function neverConnected(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE/.test(code);
}
