import { isDeepStrictEqual } from 'node:util';
import type { UserInfo } from '../../cluster/connection/credential.ts';
import { refusal } from './claims.ts';
import type { VerifiedToken } from './issuer.ts';

/** A JWT that the gateway has accepted. It stays good until it expires, or until the same token would be refused. */
export class SignIn {
  readonly user: UserInfo;
  readonly #verifyAgain: () => Promise<VerifiedToken> | undefined;
  #verified: VerifiedToken;
  #verifying: Promise<void> | undefined;

  constructor(verified: VerifiedToken, verifyAgain: () => Promise<VerifiedToken> | undefined) {
    this.user = verified.user;
    this.#verified = verified;
    this.#verifyAgain = verifyAgain;
  }

  /** Whether `confirm` has nothing to do. */
  get isCurrent(): boolean {
    return Date.now() < this.#verified.expiresAt && this.#verified.isCurrent();
  }

  requireUnexpired(): void {
    if (Date.now() >= this.#verified.expiresAt) throw refusal('it has expired');
  }

  /** Costs no cryptography, unless the issuer's settings or keys have changed since the token was last verified. */
  async confirm(): Promise<void> {
    this.requireUnexpired();
    if (this.#verified.isCurrent()) return;
    this.#verifying ??= this.#verify().finally(() => {
      this.#verifying = undefined;
    });
    return this.#verifying;
  }

  async #verify(): Promise<void> {
    const verified = await this.#verifyAgain();
    if (!verified || !isDeepStrictEqual(verified.user, this.user)) {
      throw refusal('the authentication config now maps it to another user or other groups, so connect again');
    }
    this.#verified = verified;
  }
}
