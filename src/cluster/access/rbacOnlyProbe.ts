/**
 * An unchanged binding keeps a right in place only if the caller is still the same user in the same groups, and if no
 * other authorizer has a say. This asks the API server both things, every two seconds while it is in use.
 */
import type { KubeClient } from '../connection/client.ts';
import type { UserInfo } from '../connection/credential.ts';
import { whoAmI } from '../connection/whoAmI.ts';
import { rbacAloneDecides, sendAccessReview } from './accessReview.ts';
import { DECISION_TTL_MS } from './decision.ts';

const PROBE_EVERY_MS = 2000;
/** On a cluster with another authorizer the answer is unlikely to change. */
const PROBE_AFTER_NO_MS = 30_000;

export class RbacOnlyProbe {
  readonly #client: KubeClient;
  /** The user, as text, whom every probe has found since `#since`. */
  #user: string | undefined;
  #userOfRbacAlone: UserInfo | undefined;
  #since = Number.POSITIVE_INFINITY;
  #validUntil = 0;
  #nextAt = 0;
  #running: Promise<void> | undefined;

  /** `client` has the caller's credential. */
  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** Probes if it is time to. Gives a promise while a probe is under way. */
  refresh(): Promise<void> | undefined {
    if (performance.now() >= this.#nextAt) this.#running = this.#probe();
    return this.#running;
  }

  /** Whether RBAC alone has been deciding, about the same user, from that time until now. */
  holdsSince(time: number): boolean {
    return time >= this.#since && performance.now() < this.#validUntil;
  }

  /** The caller, while it is known that only a binding can give them a right. */
  get userOfRbacAlone(): UserInfo | undefined {
    return performance.now() < this.#validUntil ? this.#userOfRbacAlone : undefined;
  }

  async #probe(): Promise<void> {
    const sentAt = performance.now();
    const signal = AbortSignal.timeout(PROBE_EVERY_MS);
    this.#nextAt = Number.POSITIVE_INFINITY;
    try {
      const [user, rbacOnly, rbacRefuses] = await Promise.all([
        whoAmI(this.#client, signal),
        rbacAloneDecides(this.#client, signal),
        rbacAloneRefuses(this.#client, signal),
      ]);
      const found = user && rbacOnly ? JSON.stringify([user.username, [...user.groups].sort(), user.extra]) : undefined;
      if (found !== this.#user) this.#since = performance.now();
      this.#user = found;
      this.#userOfRbacAlone = rbacRefuses ? user : undefined;
      this.#validUntil = found ? sentAt + DECISION_TTL_MS : 0;
      this.#nextAt = sentAt + (found ? PROBE_EVERY_MS : PROBE_AFTER_NO_MS);
    } catch {
      this.#validUntil = 0;
      this.#nextAt = sentAt + PROBE_EVERY_MS;
    }
    this.#running = undefined;
  }
}

/**
 * A rules review is also complete with ABAC, with AlwaysAllow and for `system:masters`, which all allow with no binding.
 * Asked for a right that nobody has given, ABAC adds its own reason to the refusal, and the other two allow it.
 */
async function rbacAloneRefuses(client: KubeClient, signal: AbortSignal): Promise<boolean> {
  const status = await sendAccessReview(client, { verb: 'kubegate-probe', resource: 'kubegate-probe' }, signal);
  return status?.allowed === false && /^(RBAC: .*)?$/.test(status.reason ?? '');
}
