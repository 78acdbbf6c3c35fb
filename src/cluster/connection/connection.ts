import type { Logger } from 'pino';
import type { Dispatcher } from 'undici';
import { pause } from '../../base/backoff.ts';
import { GateError, messageOf } from '../../base/errors.ts';
import { travelsInClear } from '../../base/loopback.ts';
import { overdue, run, type Work } from '../../base/scheduler.ts';
import { parseJson, stringifyJson } from '../../encoding/json.ts';
import type { KubeClient, KubeRequest, ResponseBody } from './client.ts';
import { type Credential, impersonationHeaders, type UserInfo } from './credential.ts';
import type { ClusterConfig } from './kubeconfig.ts';
import { type LoadedCredentials, OwnCredentials } from './ownCredentials.ts';
import { budgetRefusal, isFromApiServer, outcomeUnknown, type Status, statusError } from './statusError.ts';
import { createDispatcher, fileOrData } from './transport.ts';
import { whoAmI } from './whoAmI.ts';

/** Told of every upstream call; the status is 0 when there was no answer. */
export type RequestObserver = (request: KubeRequest, status: number) => void;

export interface ConnectionSettings {
  observe?: RequestObserver;
  /** Gets an exec plugin's messages, such as a URL at which to sign in. Default: standard error. */
  log?: Logger | undefined;
  /** When given, errors keep the cluster's address and an exec plugin's output to this log. */
  concealIn?: Logger | undefined;
}

const MAX_THROTTLED_RETRIES = 3;
const MAX_RETRY_AFTER_SECONDS = 10;
const LONG_ANSWER_BYTES = 64 * 1024;

/** Pooled connections to one API server. It sends nothing by itself: `as` gives a client for one Credential. */
export class Connection {
  readonly #config: ClusterConfig;
  readonly #origin: string;
  readonly #prefix: string;
  readonly #travelsInClear: boolean;
  readonly #own: OwnCredentials;
  readonly #observe: RequestObserver;
  readonly #concealIn: Logger | undefined;
  #impersonationWorks = false;
  #closed = false;
  #lastConcealed: string | undefined;
  /** A client certificate outranks a token, so callers get connections that present none. */
  readonly #plain: Dispatcher;
  #certified: { cert: string; dispatcher: Dispatcher } | undefined;

  constructor(config: ClusterConfig, { observe = () => {}, log, concealIn }: ConnectionSettings = {}) {
    const server = URL.parse(config.cluster.server);
    if (!server?.protocol.startsWith('http'))
      throw new Error(`The cluster's server is no URL: ${config.cluster.server}`);
    this.#config = config;
    this.#origin = server.origin;
    this.#prefix = server.pathname.replace(/\/$/, '');
    this.#travelsInClear = travelsInClear(server.href, config.cluster.proxyUrl);
    this.#own = new OwnCredentials(config, log && ((text) => log.warn({ text }, 'message about credentials')));
    this.#observe = observe;
    this.#concealIn = concealIn;
    this.#plain = this.#connect({});
  }

  as(credential: Credential): KubeClient {
    const client: KubeClient = {
      json: (request) => this.#json(request, credential),
      open: (request) => this.#open(request, credential),
    };
    if (credential.type !== 'impersonated') return client;
    const checked = async (request: KubeRequest): Promise<KubeRequest> => {
      if (!this.#impersonationWorks) await this.#checkImpersonation(client, credential.user, request.signal);
      return request;
    };
    return {
      json: (request) => checked(request).then(client.json<never>),
      open: (request) => checked(request).then(client.open),
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#own.close();
    await Promise.all([this.#plain.destroy(), this.#certified?.dispatcher.destroy()]);
  }

  /** A proxy that dropped the `Impersonate-*` headers would lend the gateway's own rights to everybody who signs in. */
  async #checkImpersonation(
    client: KubeClient,
    { username }: UserInfo,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const seen = await whoAmI(client, signal);
    // A header cannot carry half of a surrogate pair, so the name is compared as it was sent.
    const works = seen ? seen.username === Buffer.from(username).toString() : await this.#refusesHalfAnIdentity(signal);
    if (!works) {
      throw new GateError(
        'UNAVAILABLE',
        'Impersonation has no effect on this cluster. A proxy before it may drop the headers.',
      );
    }
    this.#impersonationWorks = true;
  }

  /** A cluster that is too old to say who is calling still fails a request that impersonates a group and no user. */
  async #refusesHalfAnIdentity(signal: AbortSignal | undefined): Promise<boolean> {
    const credential = { type: 'impersonated', user: { username: '', groups: ['kubegate'] } } as const;
    const { statusCode, body } = await this.#send(
      { path: '/api', signal },
      credential,
      await this.#ownCredentials(signal),
    );
    await body.dump();
    return statusCode === 400 || statusCode === 500;
  }

  async #json<T>(request: KubeRequest, credential: Credential): Promise<T> {
    const body = await this.#open(request, credential);
    try {
      return (await run(parsedInTurn(await body.bytes()))) as T;
    } catch (error) {
      throw lost(request, error instanceof SyntaxError ? 'its answer was not JSON' : this.#reasonFor(error));
    }
  }

  async #open(request: KubeRequest, credential: Credential): Promise<ResponseBody> {
    if (credential.type === 'bearer' && this.#travelsInClear)
      throw new GateError('UNAVAILABLE', 'The cluster has an http:// server, so your token is not sent there.');
    for (let attempt = 0; ; attempt++) {
      const own = credential.type === 'bearer' ? undefined : await this.#ownCredentials(request.signal);
      const { statusCode, headers, body } = await this.#send(request, credential, own);
      request.onAnswer?.(statusCode, warningsIn(headers.warning));
      if (statusCode < 300) return body;
      const status = ((await body.json().catch(() => undefined)) ?? {}) as Status;
      // The API server refuses with 401 and 429 before it does anything, so even a write may be repeated.
      if (statusCode === 401 && own && attempt === 0) {
        this.#own.reject(own);
      } else if (
        statusCode === 429 &&
        !budgetRefusal(status) &&
        attempt < MAX_THROTTLED_RETRIES &&
        !request.signal?.aborted
      ) {
        const seconds = Math.min(Number(headers['retry-after']) || 1, MAX_RETRY_AFTER_SECONDS);
        await pause(seconds * 1000, request.signal);
      } else if (statusCode === 401 && credential.type === 'impersonated') {
        // The caller's token is not at fault, so they must not be told to sign in again.
        throw new GateError('UNAVAILABLE', "The API server did not accept the gateway's own credentials.");
      } else if (statusCode === 404 && !isFromApiServer(status, headers)) {
        throw new GateError('UNAVAILABLE', 'Cannot reach the API server: something in front of it answered 404.');
      } else {
        throw statusError(statusCode, this.#withoutAddress(status), writes(request));
      }
    }
  }

  async #send(
    request: KubeRequest,
    credential: Credential,
    own: LoadedCredentials | undefined,
    mayRepeat = request.harmless,
  ): Promise<Dispatcher.ResponseData> {
    const { method = 'GET', path, query = {}, body, signal, idleMs = 60_000 } = request;
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value));
    const contentType = request.contentType ?? `application/${method === 'PATCH' ? 'merge-patch+json' : 'json'}`;
    try {
      const response = await this.#dispatcher(own).request({
        origin: this.#origin,
        path: this.#prefix + path + (search.size > 0 ? `?${search}` : ''),
        method,
        headers: {
          accept: 'application/json, */*',
          'user-agent': 'kubegate',
          ...(body !== undefined && { 'content-type': contentType }),
          ...own?.headers,
          ...(credential.type === 'bearer' && { authorization: `Bearer ${credential.token}` }),
          ...(credential.type === 'impersonated' && impersonationHeaders(credential.user)),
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
      if (mayRepeat && wasClosed(error)) return this.#send(request, credential, own, false);
      throw lost(neverConnected(error) ? { ...request, harmless: true } : request, this.#reasonFor(error));
    }
  }

  async #ownCredentials(signal: AbortSignal | undefined): Promise<LoadedCredentials> {
    try {
      return await this.#own.get(signal);
    } catch (error) {
      if (!this.#concealIn) throw error;
      throw new GateError('UNAVAILABLE', `Cannot get the gateway's credentials: ${this.#reasonFor(error)}`);
    }
  }

  /** What a caller may be told of a failure that is not the API server's own answer. */
  #reasonFor(error: unknown): string {
    const problem = messageOf(error);
    if (!this.#concealIn) return problem;
    // What the gateway ends by itself is no failure of the cluster. A deadline is one, and ends with a TimeoutError.
    if (this.#closed || (error as Error).name === 'AbortError') return 'the gateway withdrew the request.';
    if (problem !== this.#lastConcealed) this.#concealIn.warn({ problem }, 'request to the cluster failed');
    this.#lastConcealed = problem;
    const { code = '' } = error as NodeJS.ErrnoException;
    const named = error instanceof GateError || !/^[A-Z_]+$/.test(code) ? '' : `${code}; `;
    return `${named}the gateway's log has the details.`;
  }

  #withoutAddress(status: Status): Status {
    if (!this.#concealIn) return status;
    const { host, hostname } = new URL(this.#origin);
    return { ...status, message: status.message?.replaceAll(host, '…').replaceAll(`//${hostname}`, '//…') };
  }

  #dispatcher(own: LoadedCredentials | undefined): Dispatcher {
    if (!own?.cert) return this.#plain;
    if (this.#certified?.cert !== own.cert) {
      this.#certified?.dispatcher.close().catch(() => {});
      this.#certified = {
        cert: own.cert,
        dispatcher: this.#connect({ cert: own.cert, key: own.key }),
      };
    }
    return this.#certified.dispatcher;
  }

  #connect(identity: { cert?: string; key?: string | undefined }): Dispatcher {
    const { caData, caFile, ...settings } = this.#config.cluster;
    return createDispatcher(new URL(this.#origin), { ...settings, ...identity, ca: fileOrData(caFile, caData) });
  }
}

/** Many answers of a megabyte each can arrive in one turn of the event loop. A short one does not wait for them. */
function* parsedInTurn(bytes: Uint8Array): Work<unknown> {
  if (bytes.length > LONG_ANSWER_BYTES && overdue()) yield;
  return parseJson(new TextDecoder().decode(bytes));
}

/** The API server reads an apply's JSON as YAML, which refuses these characters or takes them for line breaks. */
function toJson(body: unknown): string {
  return stringifyJson(body).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Kubernetes sends each warning as `299 - "text"`, in UTF-8, which undici reads as Latin-1. A proxy may join several. */
function warningsIn(header: string | string[] = []): string[] {
  const text = Buffer.from([header].flat().join(), 'latin1').toString();
  return [...text.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)].map(([, quoted = '']) => quoted.replace(/\\(.)/g, '$1'));
}

function writes({ method = 'GET', harmless, query }: KubeRequest): boolean {
  return method !== 'GET' && !harmless && !query?.dryRun;
}

function lost(request: KubeRequest, why: string): GateError {
  return writes(request) ? outcomeUnknown(why) : new GateError('UNAVAILABLE', `Cannot reach the API server: ${why}`);
}

/** A pooled connection can turn out to have been closed just as it is used. */
function wasClosed(error: unknown): boolean {
  return ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes((error as NodeJS.ErrnoException).code ?? '');
}

function neverConnected(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE/.test(code);
}
