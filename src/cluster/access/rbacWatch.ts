/**
 * Tells whether a Role, a ClusterRole or a binding has changed, so that a decision that rests on it need not be
 * reviewed again, and holds them all for the NamespaceScreen. It allows nothing: only the API server's authorizer does.
 *
 * It runs only while somebody asks. A watch that hangs looks just like one with nothing to report, so each watch lasts
 * two seconds, and only one that the API server has ended in good order counts as proof that nothing else happened.
 * After any failure it starts over, and vouches for nothing that was decided before.
 */
import { pause } from '../../base/backoff.ts';
import { hasCode } from '../../base/errors.ts';
import type { KubeObject, ResourceRef } from '../../kube/object.ts';
import type { KubeClient } from '../connection/client.ts';
import { listEach } from '../connection/listStream.ts';
import { openWatch } from '../connection/watch.ts';
import { DECISION_TTL_MS, type Grant, rbacKey } from './decision.ts';
import { RbacBindings } from './rbacBindings.ts';

const RBAC_KINDS: ResourceRef[] = ['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map((kind) => ({
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: !kind.startsWith('Cluster'),
}));

const WATCH_SECONDS = 2;
/** The authorizer has a cache of its own, so a review that is sent just after a change may not reflect it. */
const AUTHORIZER_LAG_MS = 5000;
/** The same allowance for changes made just before the watch began. It is shorter, because reviews wait for it. */
const START_LAG_MS = 500;
/** How long reviews wait for the start. The lists go on after that. */
const START_PATIENCE_MS = 3000;
const LIST_TIMEOUT_MS = 60_000;
/** Long enough that a person who moves from page to page does not cause the lists again. */
const IDLE_MS = 60_000;
const RETRY_MS = 5000;
const RETRY_FORBIDDEN_MS = 60_000;
const MAX_REMEMBERED_CHANGES = 50_000;

/** One unbroken period of watching. Times are those of `performance.now()`. */
interface Period {
  from: number;
  /** For each of RBAC_KINDS, the time up to which all its changes are known. */
  completeUntil: number[];
  /** When each object last changed, by `rbacKey`, and when anything last changed in a namespace, by its name. */
  changedAt: Map<string, number>;
  bindings: RbacBindings;
}

export class RbacWatch {
  readonly #client: KubeClient;
  #period: Period | undefined;
  #started: Promise<void> | undefined;
  #listing: Promise<void> | undefined;
  #wantedAt = 0;
  #retryAt = 0;

  /** `client` has the gateway's own credentials. If they may not watch RBAC, this vouches for nothing. */
  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** Starts the watches, or keeps them going. Resolves when reviews can be vouched for, or when the start has failed. */
  keepRunning(): Promise<void> | undefined {
    this.#wantedAt = performance.now();
    if (this.#wantedAt >= this.#retryAt) this.#started ??= new Promise((ready) => void this.#run(ready));
    return this.#started;
  }

  /** As `keepRunning`, but gives a promise only while `bindings` are being listed. */
  listing(): Promise<void> | undefined {
    void this.keepRunning();
    return this.#listing;
  }

  /** Undefined unless they are as recent as a decision has to be. */
  get bindings(): RbacBindings | undefined {
    return this.#completePeriod()?.bindings;
  }

  /** Whether the binding and the role are known to be as they were when a review was sent. */
  isUnchanged({ binding, role }: Grant, sentAt: number): boolean {
    const period = this.#completePeriod();
    if (!period || sentAt < period.from) return false;
    return !this.#changedNear(binding, sentAt) && !this.#changedNear(role, sentAt);
  }

  /** Whether a Role or RoleBinding of the namespace has been seen to change since a review was sent. */
  sawChangeIn(namespace: string, sentAt: number): boolean {
    return this.#changedNear(namespace, sentAt);
  }

  #completePeriod(): Period | undefined {
    const period = this.#period;
    return period && performance.now() < Math.min(...period.completeUntil) + DECISION_TTL_MS ? period : undefined;
  }

  #changedNear(key: string, sentAt: number): boolean {
    const changedAt = this.#period?.changedAt.get(key);
    return changedAt !== undefined && sentAt < changedAt + AUTHORIZER_LAG_MS;
  }

  async #run(ready: () => void): Promise<void> {
    const stop = new AbortController();
    const listed = new AbortController();
    this.#listing = pause(START_PATIENCE_MS, listed.signal).then(() => {
      this.#listing = undefined;
      // A timer can fire a little early by this clock.
      void pause(START_LAG_MS + 10, stop.signal).then(ready);
    });
    try {
      const [bindings, completeUntil] = [new RbacBindings(), RBAC_KINDS.map(() => performance.now())];
      const versions = await Promise.all(RBAC_KINDS.map((kind) => this.#list(kind, bindings)));
      const period = { from: performance.now() + START_LAG_MS, completeUntil, changedAt: new Map(), bindings };
      this.#period = period;
      listed.abort();
      await Promise.race(versions.map((version, at) => this.#follow(period, at, version, stop.signal)));
    } catch (error) {
      this.#retryAt = performance.now() + (hasCode(error, 'FORBIDDEN') ? RETRY_FORBIDDEN_MS : RETRY_MS);
    } finally {
      listed.abort();
      stop.abort();
      this.#period = undefined;
      this.#started = undefined;
      ready();
    }
  }

  /** Gives the list's resourceVersion. */
  #list(kind: ResourceRef, bindings: RbacBindings): Promise<string> {
    const request = { pageSize: 1000, signal: AbortSignal.timeout(LIST_TIMEOUT_MS) };
    return listEach(this.#client, kind, request, ({ object }) => bindings.put(kind, object));
  }

  /** Returns when the period should end: nobody has asked lately, or too many changes have piled up. */
  async #follow(period: Period, index: number, from: string, signal: AbortSignal): Promise<void> {
    const kind = RBAC_KINDS[index] as ResourceRef;
    let resourceVersion = from;
    while (performance.now() < this.#wantedAt + IDLE_MS && period.changedAt.size < MAX_REMEMBERED_CHANGES) {
      const endsAt = performance.now() + WATCH_SECONDS * 1000;
      const events = await openWatch(this.#client, kind, { resourceVersion, seconds: WATCH_SECONDS, signal });
      for await (const { type, object } of events) {
        resourceVersion = object.metadata.resourceVersion ?? resourceVersion;
        if (type === 'BOOKMARK') continue;
        record(period, kind, object);
        if (type === 'DELETED') period.bindings.remove(kind, object);
        else period.bindings.put(kind, object);
      }
      if (performance.now() < endsAt - 100) throw new Error('The watch ended early, so it may have left out changes.');
      period.completeUntil[index] = endsAt;
    }
  }
}

function record({ changedAt }: Period, { kind }: ResourceRef, { metadata: { namespace, name } }: KubeObject): void {
  changedAt.set(rbacKey(kind, namespace, name), performance.now());
  if (namespace) changedAt.set(namespace, performance.now());
}
