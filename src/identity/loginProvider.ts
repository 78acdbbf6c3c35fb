import type { Logger } from 'pino';
import { pause } from '../base/backoff.ts';
import { badArgument, GateError, messageOf } from '../base/errors.ts';
import { travelsInClear } from '../base/loopback.ts';
import { TokenBucket } from '../base/tokenBucket.ts';
import {
  basicAuthorization,
  type IssuerAnswer,
  IssuerClient,
  type ProviderMetadata,
} from '../cluster/connection/issuerClient.ts';
import type { LoginSettings } from './login.ts';

const RETRY_MS = 10_000;
/** Anybody can ask for a relay, so this bounds what the provider gets from the gateway. */
const [RELAYS_PER_SECOND, RELAYS_AT_ONCE] = [20, 100];

/** The requests that a page makes of its provider, by their required parameters. The secret is added to no other. */
const RELAYED = {
  authorization_code: {
    endpoint: 'token_endpoint',
    parameters: ['grant_type', 'code', 'code_verifier', 'redirect_uri'],
  },
  refresh_token: { endpoint: 'token_endpoint', parameters: ['grant_type', 'refresh_token'] },
  revocation: { endpoint: 'revocation_endpoint', parameters: ['token'] },
} as const;

/** The provider at which the pages sign in, as the gateway itself knows it. */
export class LoginProvider {
  readonly #settings: LoginSettings;
  readonly #client: IssuerClient;
  readonly #relays = new TokenBucket(RELAYS_PER_SECOND, RELAYS_AT_ONCE);
  #metadata: ProviderMetadata | undefined;

  constructor(settings: LoginSettings, ca: string | undefined, log: Logger, closing: AbortSignal) {
    this.#settings = settings;
    this.#client = new IssuerClient(ca, closing);
    void this.#discover(log, closing);
  }

  /** What the pages' Content-Security-Policy must let them call: the issuer, and its endpoints once they are known. */
  get origins(): string[] {
    const { token_endpoint, jwks_uri, revocation_endpoint } = this.#metadata ?? {};
    const urls = [this.#settings.issuer, token_endpoint, jwks_uri, revocation_endpoint];
    const origins = urls.map((url) => URL.parse(url ?? '')?.origin ?? '');
    // A host name may hold characters that mean something in a policy.
    return [...new Set(origins.filter((origin) => /^https?:\/\/[\w.:[\]-]+$/.test(origin)))];
  }

  /** Sends a page's request for tokens, or to revoke one, on to the provider with the client's secret. */
  async relay(form: URLSearchParams, secret: string): Promise<IssuerAnswer> {
    const type = form.get('grant_type') ?? 'revocation';
    if (!Object.hasOwn(RELAYED, type)) throw badArgument('grant_type', 'must be authorization_code or refresh_token');
    const { endpoint, parameters } = RELAYED[type as keyof typeof RELAYED];
    const body = new URLSearchParams();
    for (const name of parameters) {
      const value = form.get(name);
      if (!value) throw badArgument(name, 'is required');
      body.set(name, value);
    }
    const url = this.#metadata?.[endpoint];
    if (!url || travelsInClear(url))
      throw new GateError('UNAVAILABLE', `No https ${endpoint} of the provider is known.`);
    if (this.#relays.empty) throw new GateError('LIMIT_EXCEEDED', 'Too many sign-ins at once.', { status: 429 });
    this.#relays.take();

    const { clientId } = this.#settings;
    const headers: Record<string, string> = {};
    if (this.#metadata?.token_endpoint_auth_methods_supported?.includes('client_secret_post')) {
      body.set('client_id', clientId);
      body.set('client_secret', secret);
    } else {
      headers.authorization = basicAuthorization(clientId, secret);
    }
    return this.#client.send(url, { method: 'POST', body, headers, redirect: 'error' }).catch((error) => {
      throw new GateError('UNAVAILABLE', `The provider cannot be reached. ${messageOf(error)}`);
    });
  }

  async #discover(log: Logger, closing: AbortSignal): Promise<void> {
    const { issuer } = this.#settings;
    for (let attempt = 0; !closing.aborted; attempt++) {
      try {
        this.#metadata = await this.#client.discover(issuer);
        return;
      } catch (error) {
        if (attempt === 0 && !closing.aborted)
          log.warn({ issuer, reason: messageOf(error) }, "cannot read the login issuer's discovery document");
        await pause(RETRY_MS, closing);
      }
    }
  }
}
