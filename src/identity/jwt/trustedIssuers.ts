import type { Logger } from 'pino';
import { followConfigFile } from '../../cluster/configFile.ts';
import { parseAuthenticationConfig } from './authenticationConfig.ts';
import { issuerOf, refusal, unverifiedClaims } from './claims.ts';
import { Issuer, type VerifiedToken } from './issuer.ts';

/** The issuers in the file of `--authentication-config`, kept in step with that file. */
export class TrustedIssuers {
  readonly #stopPolling: () => void;
  #byUrl = new Map<string, Issuer>();
  /** Every issuer that the file has named. Tokens that were meant for the gateway never go on to a cluster. */
  readonly #everNamed = new Set<string>();

  constructor(path: string, log: Logger) {
    this.#stopPolling = followConfigFile('authentication config', path, log, (text) => this.#use(text, log));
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

  #use(text: string, log: Logger): void {
    const next = new Map<string, Issuer>();
    for (const settings of parseAuthenticationConfig(text)) {
      const { url } = settings.issuer;
      const earlier = this.#byUrl.get(url);
      next.set(url, earlier?.update(settings) ? earlier : new Issuer(settings, log));
      this.#everNamed.add(url);
    }
    for (const [url, issuer] of this.#byUrl) if (next.get(url) !== issuer) issuer.close();
    this.#byUrl = next;
  }
}
