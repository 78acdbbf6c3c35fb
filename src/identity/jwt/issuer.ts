import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { messageOf } from '../../base/errors.ts';
import type { UserInfo } from '../../cluster/connection/credential.ts';
import { IssuerClient } from '../../cluster/connection/issuerClient.ts';
import { isJsonObject, own } from '../../kube/object.ts';
import type { JwtSettings } from './authenticationConfig.ts';
import { type Claims, checkStandardClaims, issuerOf, refusal, unverifiedClaims } from './claims.ts';
import { KeySet } from './keySet.ts';
import { mapUser } from './mapUser.ts';

/** What an accepted JWT proves. */
export interface VerifiedToken {
  user: UserInfo;
  /** In milliseconds since 1970. */
  expiresAt: number;
  /** False once the issuer's settings have changed or it has withdrawn the key. The token must then be judged again. */
  isCurrent(): boolean;
}

/** One issuer of the AuthenticationConfiguration: its keys, and the rules for its tokens. */
export class Issuer {
  readonly #closing = new AbortController();
  readonly #client: IssuerClient;
  readonly #keys: KeySet;
  /** The keys of other issuers, which sign distributed claims. */
  readonly #claimProviders: LRUCache<string, KeySet>;
  readonly #log: Logger;
  #settings: JwtSettings;

  constructor(settings: JwtSettings, log: Logger) {
    const { url, discoveryURL, certificateAuthority } = settings.issuer;
    const client = new IssuerClient(certificateAuthority, this.#closing.signal);
    this.#settings = settings;
    this.#log = log;
    this.#client = client;
    this.#keys = new KeySet({ issuer: url, discoveryUrl: discoveryURL, client, log });
    this.#claimProviders = new LRUCache({
      max: 16,
      memoMethod: (issuer) => new KeySet({ issuer, client, log }),
      dispose: (keys) => keys.close(),
    });
  }

  get certificateAuthority(): string | undefined {
    return this.#settings.issuer.certificateAuthority;
  }

  /** Takes new rules and keeps the keys. Gives false, and changes nothing, if the keys would come from elsewhere. */
  update(settings: JwtSettings): boolean {
    const sameSource = (['url', 'discoveryURL', 'certificateAuthority'] as const).every(
      (name) => settings.issuer[name] === this.#settings.issuer[name],
    );
    if (sameSource) this.#settings = settings;
    return sameSource;
  }

  /** `claims` are those of `token`, not yet verified. */
  async verify(token: string, claims: Claims): Promise<VerifiedToken> {
    const settings = this.#settings;
    // This is checked first because it is cheap, and so that an expired token never causes a fetch of the keys.
    const expiresAt = checkStandardClaims(claims, settings.issuer.audiences);
    const signer = await this.#keys.verify(token);
    const user = mapUser(settings, await this.#withDistributedGroups(claims, settings));
    const isCurrent = (): boolean =>
      this.#settings === settings && !this.#closing.signal.aborted && this.#keys.has(signer);
    return { user, expiresAt, isCurrent };
  }

  close(): void {
    this.#keys.close();
    this.#claimProviders.clear();
    this.#closing.abort();
  }

  /** In place of its groups, a token may name an endpoint that gives them in another JWT (OpenID Connect Core 5.6.2). */
  async #withDistributedGroups(claims: Claims, settings: JwtSettings): Promise<Claims> {
    const name = settings.claimMappings.groups.claim;
    const { _claim_names: names, _claim_sources: sources } = claims;
    if (!name || Object.hasOwn(claims, name) || !isJsonObject(names) || !Object.hasOwn(names, name)) return claims;
    const source = isJsonObject(sources) && own(sources, String(names[name]));
    if (!isJsonObject(source)) throw refusal(`it gives no source for its distributed "${name}" claim`);
    if (!source.endpoint) return claims;
    try {
      const headers = source.access_token ? { authorization: `Bearer ${source.access_token}` } : undefined;
      const token = (await this.#client.text(String(source.endpoint), { headers })).trim();
      const distributed = unverifiedClaims(token) ?? {};
      const signer = issuerOf(distributed);
      if (!signer || !Object.hasOwn(distributed, name)) throw new Error('The answer is not a JWT with that claim.');
      checkStandardClaims(distributed, settings.issuer.audiences);
      await (signer === settings.issuer.url ? this.#keys : this.#claimProviders.memo(signer)).verify(token);
      return { ...claims, [name]: distributed[name] };
    } catch (error) {
      this.#log.warn({ issuer: settings.issuer.url, reason: messageOf(error) }, 'cannot resolve a distributed claim');
      throw refusal(`its distributed "${name}" claim could not be resolved`);
    }
  }
}
