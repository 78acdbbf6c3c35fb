import { GateError, hasCode } from '../base/errors.ts';
import { type Check, checksFor } from '../cluster/access/check.ts';
import { Principal } from '../cluster/access/principal.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { ClusterSet } from '../cluster/clusterSet.ts';
import type { Credential } from '../cluster/connection/credential.ts';
import { NODES } from '../kube/builtins.ts';
import type { SignIn } from './jwt/signIn.ts';

/** Any review proves a token. This one is likely to be needed anyway. */
const PROOF = checksFor('list', NODES)[0] as Check;

export interface CallerOptions {
  /** Equal for two callers only if their credentials are. */
  id: string;
  home: string;
  credential: Credential;
  /** For a caller whose JWT the gateway has judged itself. */
  signIn?: SignIn;
  /** Whether the credential may be sent to clusters other than home. */
  roams: boolean;
  clusters: Pick<ClusterSet, 'defaultHome' | 'get' | 'all'>;
}

/** Someone on whose behalf the gateway acts, with the home cluster of their request. */
export class Caller {
  readonly id: string;
  readonly home: string;
  readonly credential: Credential;
  readonly signIn: SignIn | undefined;
  readonly #options: CallerOptions;
  readonly #principals = new WeakMap<Cluster, Principal>();

  constructor(options: CallerOptions) {
    this.id = options.id;
    this.home = options.home;
    this.credential = options.credential;
    this.signIn = options.signIn;
    this.#options = options;
  }

  /** Whether the credential may be sent to a cluster. One that is given a token could replay it to the token's own. */
  reaches({ name }: Cluster): boolean {
    return name === this.home || this.#options.roams;
  }

  /** The only way to act as the caller in a cluster. It throws for one that their token must not be sent to. */
  on(cluster: Cluster): Principal {
    if (!this.reaches(cluster)) {
      throw new GateError(
        'UNAUTHENTICATED',
        `A Kubernetes token goes only to the request's home cluster. Call /clusters/${encodeURIComponent(cluster.name)} with a token for that one, or see --share-tokens.`,
      );
    }
    const principal = this.#principals.get(cluster) ?? new Principal(this.id, this.credential, cluster);
    this.#principals.set(cluster, principal);
    return principal;
  }

  /**
   * Resolves if the caller's token is still accepted: by the gateway for a JWT, and else by the home cluster.
   * Subscriptions call it again and again. Waits do not, so one that was admitted outlives a JWT's expiry.
   */
  async confirm(): Promise<void> {
    if (this.signIn) return this.signIn.confirm();
    if (this.credential.type !== 'bearer') return;
    const { clusters } = this.#options;
    try {
      await this.#proveTo(clusters.get(this.home));
    } catch (error) {
      const standIn = hasCode(error, 'UNAVAILABLE') && this.standIn;
      if (!standIn) throw error;
      // A token that the stand-in refuses may still be good at home, so the caller must not be told to sign in again.
      await this.#proveTo(standIn).catch(() => Promise.reject(error));
    }
  }

  /** The cluster that vouches for a shared token while its home cannot be asked. */
  get standIn(): Cluster | undefined {
    const { roams, clusters } = this.#options;
    return roams
      ? clusters.all().find(({ name, reachability }) => name !== this.home && !reachability.outage)
      : undefined;
  }

  async #proveTo(cluster: Cluster): Promise<void> {
    const principal = this.on(cluster);
    if (performance.now() >= principal.acceptedUntil) await principal.may(PROOF);
  }
}
