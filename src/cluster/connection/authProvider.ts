/**
 * A kubeconfig's `auth-provider: oidc`. It gives the stored ID token until that expires, and then gets a new one
 * with the refresh token. New tokens are written back, as kubectl does: an issuer may accept each refresh token only
 * once, and the one in the file would otherwise be useless to kubectl and to the gateway's next start.
 */
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { decodeJwt } from 'jose';
import { isMap, isSeq } from 'yaml';
import { messageOf } from '../../base/errors.ts';
import { travelsInClear } from '../../base/loopback.ts';
import { parseYaml, readText } from '../configFile.ts';
import type { AuthProviderLocation } from './clusterConfig.ts';
import { basicAuthorization, IssuerClient } from './issuerClient.ts';
import { KubeconfigFile } from './kubeconfigFile.ts';
import { fileOrData } from './transport.ts';

type Settings = Record<string, string | undefined>;

export interface ProvidedToken {
  token: string;
  /** When to ask again, in milliseconds since 1970. Undefined if that is not known. */
  expiresAt?: number;
}

/** kubectl renews a token this long before it expires. */
const EXPIRY_MARGIN_MS = 10_000;

export class AuthProvider {
  readonly #location: AuthProviderLocation;
  readonly #closing: AbortSignal;
  readonly #warn: (message: string) => void;
  /** The settings as the file last had them, and the newer tokens that could not be written to it. */
  #stored: Settings = {};
  #unsaved: Settings = {};

  constructor(location: AuthProviderLocation, closing: AbortSignal, warn: (message: string) => void) {
    this.#location = location;
    this.#closing = closing;
    this.#warn = warn;
  }

  async token(): Promise<ProvidedToken> {
    const settings = this.#settings();
    const stored = settings['id-token'];
    if (stored && renewalTime(stored) > Date.now()) return { token: stored, expiresAt: renewalTime(stored) };
    const renewed = await this.#refresh(settings);
    try {
      this.#save(renewed);
      this.#unsaved = {};
    } catch (error) {
      this.#unsaved = renewed;
      this.#warn(`The renewed oidc tokens are kept in memory only: ${messageOf(error)}`);
    }
    return { token: renewed['id-token'], expiresAt: renewalTime(renewed['id-token']) };
  }

  /** The file is read each time, since kubectl or another cluster with the same user may have renewed the tokens. */
  #settings(): Settings {
    const { kubeconfig, user } = this.#location;
    try {
      const stored = new KubeconfigFile(kubeconfig).user(user)?.['auth-provider']?.config ?? this.#stored;
      if (stored['refresh-token'] !== this.#stored['refresh-token']) this.#unsaved = {};
      this.#stored = stored;
    } catch {
      // After a broken edit, which is reported where the files are watched, the last good settings stay in use.
    }
    return { ...this.#stored, ...this.#unsaved };
  }

  async #refresh(settings: Settings): Promise<Settings & { 'id-token': string }> {
    const {
      'idp-issuer-url': issuer,
      'client-id': id,
      'client-secret': secret,
      'refresh-token': refreshToken,
    } = settings;
    if (!issuer || !id || !refreshToken) {
      throw new Error('The oidc id-token has expired. Renewing it needs refresh-token, idp-issuer-url and client-id.');
    }
    const ca = fileOrData(settings['idp-certificate-authority'], settings['idp-certificate-authority-data']);
    const client = new IssuerClient(ca, this.#closing);
    const { token_endpoint: endpoint } = await client.discover(issuer);
    if (!endpoint) throw new Error(`The discovery document of ${issuer} has no token_endpoint.`);
    if (travelsInClear(endpoint)) throw new Error(`The refresh token is not sent in clear to ${endpoint}.`);

    const post = (form: object, headers?: Record<string, string>): Promise<Settings> => {
      const body = new URLSearchParams({ grant_type: 'refresh_token', refresh_token: refreshToken, ...form });
      return client.json(endpoint, { method: 'POST', body, headers });
    };
    // Issuers differ in where they want the client's secret. Like kubectl, try the header first and then the form.
    const answer = await (secret
      ? post({}, { authorization: basicAuthorization(id, secret) }).catch(() =>
          post({ client_id: id, client_secret: secret }),
        )
      : post({ client_id: id }));
    if (!answer.id_token) throw new Error(`${endpoint} gave no id_token. Sign in again with the scope "openid".`);
    return { 'id-token': answer.id_token, 'refresh-token': answer.refresh_token || refreshToken };
  }

  /** Changes only these values, and holds the lock file that kubectl takes for its own writes. */
  #save(tokens: Settings): void {
    const { kubeconfig, user } = this.#location;
    closeSync(openSync(`${kubeconfig}.lock`, 'wx'));
    try {
      const [document] = parseYaml(readText(kubeconfig), 'failsafe');
      const users = document?.get('users');
      const entry = isSeq(users) && users.items.find((item) => isMap(item) && (item.get('name') ?? '') === user);
      const config = isMap(entry) && entry.getIn(['user', 'auth-provider', 'config']);
      if (!document || !isMap(config)) throw new Error(`${kubeconfig} has no plain auth-provider for "${user}".`);
      for (const [name, value] of Object.entries(tokens)) config.set(name, value);
      writeFileSync(kubeconfig, document.toString({ lineWidth: 0 }));
    } finally {
      rmSync(`${kubeconfig}.lock`, { force: true });
    }
  }
}

function renewalTime(idToken: string): number {
  try {
    return Number(decodeJwt(idToken).exp ?? 0) * 1000 - EXPIRY_MARGIN_MS;
  } catch {
    throw new Error('The oidc id-token is not a JWT.');
  }
}
