import { fetch, type RequestInit } from 'undici';
import { messageOf } from '../../base/errors.ts';
import { createDispatcher } from './transport.ts';

/** The parts of an OpenID provider's discovery document that kubegate reads. */
export interface ProviderMetadata {
  issuer: string;
  jwks_uri?: string;
  token_endpoint?: string;
  revocation_endpoint?: string;
  token_endpoint_auth_methods_supported?: string[];
}

export interface IssuerAnswer {
  status: number;
  text: string;
}

/** OAuth's `client_secret_basic`. */
export function basicAuthorization(clientId: string, secret: string): string {
  return `Basic ${btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(secret)}`)}`;
}

const TIMEOUT_MS = 10_000;
const MAX_ANSWER_BYTES = 1 << 20;

/** Calls an OpenID provider. Such calls are rare, so each has a connection of its own. */
export class IssuerClient {
  readonly #ca: string | Buffer | undefined;
  readonly #closing: AbortSignal;

  /** `ca` holds the authorities to trust; the default is the system's. */
  constructor(ca: string | Buffer | undefined, closing: AbortSignal) {
    this.#ca = ca;
    this.#closing = closing;
  }

  discover(issuer: string, discoveryUrl?: string): Promise<ProviderMetadata> {
    return this.json(discoveryUrl || `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  }

  async json<T>(url: string, init?: RequestInit): Promise<T> {
    const text = await this.text(url, init);
    try {
      return JSON.parse(text) ?? {};
    } catch {
      throw new Error(`${url} did not answer with JSON.`);
    }
  }

  async text(url: string, init?: RequestInit): Promise<string> {
    const { status, text } = await this.send(url, init);
    if (status < 300) return text;
    // Only OAuth's error code is quoted, since the rest of the answer could repeat a token.
    throw new Error(`${url}: It answered ${status} ${/"error"\s*:\s*"(\w{1,40})"/.exec(text)?.[1] ?? ''}`.trim());
  }

  /** Rejects only when there is no answer. */
  async send(url: string, init?: RequestInit): Promise<IssuerAnswer> {
    this.#closing.throwIfAborted();
    const dispatcher = createDispatcher(new URL(url), { ca: this.#ca });
    const abandon = (): void => void dispatcher.destroy();
    this.#closing.addEventListener('abort', abandon);
    try {
      const response = await fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of response.body ?? []) {
        size += chunk.length;
        if (size > MAX_ANSWER_BYTES) throw new Error('The answer is larger than 1 MiB.');
        chunks.push(chunk);
      }
      return { status: response.status, text: Buffer.concat(chunks).toString() };
    } catch (error) {
      throw new Error(`${url}: ${messageOf((error as Error).cause ?? error)}`);
    } finally {
      this.#closing.removeEventListener('abort', abandon);
      abandon();
    }
  }
}
