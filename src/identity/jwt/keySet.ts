/**
 * The signing keys of one issuer, found through OpenID discovery.
 *
 * Keys are fetched at the start, every few minutes, and when a token fits none of them, which is how a rotation shows.
 * Anybody can send such a token, so those fetches are rationed. While the issuer is down, the last keys stay in use.
 */
import { createPublicKey, type JsonWebKey, type KeyObject } from 'node:crypto';
import { compactVerify, decodeProtectedHeader } from 'jose';
import type { Logger } from 'pino';
import { GateError, messageOf } from '../../base/errors.ts';
import { TokenBucket } from '../../base/tokenBucket.ts';
import type { IssuerClient } from '../../cluster/connection/issuerClient.ts';
import { refusal } from './claims.ts';

/** Those that the API server accepts. None is symmetric, so a public key can never serve as an HMAC secret. */
const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'ES256', 'ES384', 'ES512', 'PS256', 'PS384', 'PS512'];

const REFRESH_MS = 5 * 60_000;
const RETRY_MS = 10_000;
/** Tokens can cause this many fetches at once, and after that one in each SECONDS_PER_FETCH. */
const FETCH_BURST = 3;
const SECONDS_PER_FETCH = 5;

interface SigningKey {
  id: unknown;
  key: KeyObject;
}

export interface KeySetOptions {
  issuer: string;
  discoveryUrl?: string | undefined;
  client: Pick<IssuerClient, 'discover' | 'json'>;
  log: Logger;
}

export class KeySet {
  readonly #options: KeySetOptions;
  readonly #allowance = new TokenBucket(1 / SECONDS_PER_FETCH, FETCH_BURST);
  /** By fingerprint. Undefined until a fetch has succeeded. */
  #keys: Map<string, SigningKey> | undefined;
  #keysUrl: string | undefined;
  #fetching: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #problem: string | undefined;
  #closed = false;

  constructor(options: KeySetOptions) {
    this.#options = options;
    void this.#refresh();
  }

  /** Checks a token's signature, and gives the fingerprint of the key that made it. */
  async verify(token: string): Promise<string> {
    const keyId = keyIdOf(token);
    const tried = this.#keys;
    let signer = await this.#signerOf(token, keyId);
    if (signer) return signer;
    if (this.#keys === tried) await this.#refreshIfAllowed();
    if (!this.#keys) {
      throw new GateError('UNAVAILABLE', `The keys of the token's issuer ${this.#options.issuer} cannot be fetched.`);
    }
    if (this.#keys !== tried) signer = await this.#signerOf(token, keyId);
    if (!signer) throw refusal("it is not signed by any of its issuer's keys");
    return signer;
  }

  /** Whether the issuer still published this key when it was last asked. */
  has(fingerprint: string): boolean {
    return this.#keys?.has(fingerprint) ?? false;
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  async #signerOf(token: string, keyId: string | undefined): Promise<string | undefined> {
    for (const [fingerprint, { id, key }] of this.#keys ?? []) {
      if (keyId && id !== keyId) continue;
      if (await compactVerify(token, key, { algorithms: ALGORITHMS }).catch(() => false)) return fingerprint;
    }
    return undefined;
  }

  #refreshIfAllowed(): Promise<void> | undefined {
    if (this.#fetching || this.#allowance.empty) return this.#fetching;
    this.#allowance.take();
    return this.#refresh();
  }

  #refresh(): Promise<void> {
    const { issuer, log } = this.#options;
    clearTimeout(this.#timer);
    this.#fetching ??= this.#fetchKeys()
      .then(
        (keys) => {
          if (this.#problem) log.info({ issuer }, "fetched the issuer's keys");
          this.#keys = keys;
          this.#problem = undefined;
        },
        (error) => {
          const reason = messageOf(error);
          if (reason !== this.#problem && !this.#closed) log.warn({ issuer, reason }, "cannot fetch the issuer's keys");
          this.#problem = reason;
          // The keys may have moved.
          this.#keysUrl = undefined;
        },
      )
      .finally(() => {
        this.#fetching = undefined;
        if (this.#closed) return;
        this.#timer = setTimeout(() => this.#refresh(), this.#problem ? RETRY_MS : REFRESH_MS).unref();
      });
    return this.#fetching;
  }

  async #fetchKeys(): Promise<Map<string, SigningKey>> {
    const { issuer, discoveryUrl, client } = this.#options;
    if (!this.#keysUrl) {
      const metadata = await client.discover(issuer, discoveryUrl);
      if (metadata.issuer !== issuer) throw new Error(`Its discovery document names the issuer "${metadata.issuer}".`);
      if (!metadata.jwks_uri) throw new Error('Its discovery document has no jwks_uri.');
      this.#keysUrl = metadata.jwks_uri;
    }
    const { keys } = await client.json<{ keys?: JsonWebKey[] }>(this.#keysUrl);
    if (!Array.isArray(keys)) throw new Error(`${this.#keysUrl} is not a JSON Web Key Set.`);
    return new Map(keys.flatMap(importKey));
  }
}

/** A key of a type that cannot be read is left out, so that it does not take the issuer's other keys with it. */
function importKey(jwk: JsonWebKey): [fingerprint: string, key: SigningKey][] {
  try {
    const key = createPublicKey({ key: jwk, format: 'jwk' });
    return [[`${jwk.kid}/${key.export({ type: 'spki', format: 'der' }).toString('base64')}`, { id: jwk.kid, key }]];
  } catch {
    return [];
  }
}

function keyIdOf(token: string): string | undefined {
  let header: { alg?: string; kid?: string };
  try {
    header = decodeProtectedHeader(token);
  } catch {
    throw refusal('it is not a well-formed JWT');
  }
  if (!ALGORITHMS.includes(header.alg ?? '')) throw refusal(`it must be signed with one of ${ALGORITHMS.join(', ')}`);
  return header.kid;
}
