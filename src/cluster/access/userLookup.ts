import { decodeJwt } from 'jose';
import type { KubeClient } from '../connection/client.ts';
import type { Credential, UserInfo } from '../connection/credential.ts';
import { whoAmI } from '../connection/whoAmI.ts';
import { DECISION_TTL_MS } from './decision.ts';

const TIMEOUT_MS = 3000;
/** Groups can change under a token, but its user's name hardly does. */
const NAME_TTL_MS = 5 * 60_000;

/** Asks a cluster who one credential is, and remembers the answer for a while. */
export class UserLookup {
  readonly #client: KubeClient;
  readonly #credential: Credential;
  #latest: { user: Promise<UserInfo | undefined>; askedAt: number } | undefined;

  constructor(client: KubeClient, credential: Credential) {
    this.#client = client;
    this.#credential = credential;
  }

  /** Undefined where the cluster is too old to say, unless the gateway itself tells the cluster who it is. */
  async user(): Promise<UserInfo | undefined> {
    const credential = this.#credential;
    const user = await this.#ask(DECISION_TTL_MS);
    if (user || credential.type !== 'impersonated') return user;
    return { ...credential.user, groups: [...credential.user.groups, 'system:authenticated'] };
  }

  async username(): Promise<string | undefined> {
    const credential = this.#credential;
    if (credential.type === 'impersonated') return credential.user.username;
    const user = await this.#ask(NAME_TTL_MS).catch(() => undefined);
    return user?.username ?? (credential.type === 'bearer' ? serviceAccountOf(credential.token) : undefined);
  }

  #ask(maxAgeMs: number): Promise<UserInfo | undefined> {
    const now = performance.now();
    if (!this.#latest || now >= this.#latest.askedAt + maxAgeMs) {
      const latest = { user: whoAmI(this.#client, AbortSignal.timeout(TIMEOUT_MS)), askedAt: now };
      latest.user.catch(() => {
        latest.askedAt = Number.NEGATIVE_INFINITY;
      });
      this.#latest = latest;
    }
    return this.#latest.user;
  }
}

/** A service account's token, which the API server has already accepted, has its user's name as its subject. */
function serviceAccountOf(token: string): string | undefined {
  try {
    const { sub, ...claims } = decodeJwt(token);
    const fromKubernetes = Object.keys(claims).some((name) => name.startsWith('kubernetes.io'));
    return fromKubernetes && sub?.startsWith('system:serviceaccount:') ? sub : undefined;
  } catch {
    return undefined;
  }
}
