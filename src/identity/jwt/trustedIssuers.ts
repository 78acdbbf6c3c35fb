/**
 * The issuers in the file of `--authentication-config`, kept in step with that file.
 * At the start a bad file is an error. Later, a bad edit is logged and the last good settings stay in use.
 */
import type { Logger } from 'pino';
import { messageOf } from '../../base/errors.ts';
import { pollFiles } from '../../base/pollFiles.ts';
import { readText } from '../../cluster/configFile.ts';
import { parseAuthenticationConfig } from './authenticationConfig.ts';
import { issuerOf, refusal, unverifiedClaims } from './claims.ts';
import { Issuer, type VerifiedToken } from './issuer.ts';

export class TrustedIssuers {
  readonly #path: string;
  readonly #log: Logger;
  readonly #stopPolling: () => void;
  #text: string | undefined;
  #byUrl = new Map<string, Issuer>();
  /** Every issuer that the file has named. Tokens that were meant for the gateway never go on to a cluster. */
  readonly #everNamed = new Set<string>();

  constructor(path: string, log: Logger) {
    this.#path = path;
    this.#log = log;
    this.#load();
    this.#stopPolling = pollFiles(
      () => [path],
      () => this.#reload(),
    );
  }

  /** Gives undefined, at once, for a token that names none of these issuers and so is for a cluster to judge. */
  verify(token: string): Promise<VerifiedToken> | undefined {
    const claims = unverifiedClaims(token);
    const url = claims && issuerOf(claims);
    if (!claims || url === undefined || !this.#everNamed.has(url)) return undefined;
    return this.#byUrl.get(url)?.verify(token, claims) ?? Promise.reject(refusal('its issuer is no longer trusted'));
  }

  /** The authorities that the file gives for an issuer's HTTPS certificate. */
  certificateAuthorityOf(url: string): string | undefined {
    return this.#byUrl.get(url)?.certificateAuthority;
  }

  close(): void {
    this.#stopPolling();
    for (const issuer of this.#byUrl.values()) issuer.close();
  }

  #reload(): void {
    try {
      if (this.#load()) this.#log.info({ issuers: [...this.#byUrl.keys()] }, 'the authentication config changed');
    } catch (error) {
      const reason = messageOf(error);
      this.#log.error({ reason }, 'the edited authentication config cannot be used, so the last good one stays in use');
    }
  }

  /** Gives whether the file had changed. */
  #load(): boolean {
    try {
      const text = readText(this.#path);
      if (text === this.#text) return false;
      const next = new Map<string, Issuer>();
      for (const settings of parseAuthenticationConfig(text)) {
        const { url } = settings.issuer;
        const earlier = this.#byUrl.get(url);
        next.set(url, earlier?.update(settings) ? earlier : new Issuer(settings, this.#log));
        this.#everNamed.add(url);
      }
      for (const [url, issuer] of this.#byUrl) if (next.get(url) !== issuer) issuer.close();
      this.#byUrl = next;
      this.#text = text;
      return true;
    } catch (error) {
      throw new Error(`Cannot use the authentication config ${this.#path}: ${messageOf(error)}`);
    }
  }
}
