import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { ignoring } from '../../../base/errors.ts';
import type { KubeClient, KubeRequest } from '../../../cluster/connection/client.ts';
import { resourcePath } from '../../../cluster/connection/paths.ts';
import { apiVersionOf, type ResourceRef } from '../../../kube/object.ts';

const LEASES: ResourceRef = {
  group: 'coordination.k8s.io',
  version: 'v1',
  plural: 'leases',
  kind: 'Lease',
  namespaced: true,
};

const LEASE_NAME = 'kubegate-controller';

interface StoredLease {
  metadata: { resourceVersion: string };
  spec?: { holderIdentity?: string; leaseDurationSeconds?: number; leaseTransitions?: number };
}

/** One candidate's view of the Lease. Expiry is judged by this process's clock alone, so clocks need not agree. */
export class Lease {
  readonly identity = `${hostname()}_${randomBytes(4).toString('hex')}`;
  readonly #client: KubeClient;
  readonly #namespace: string;
  readonly #seconds: number;
  #seen = { resourceVersion: '', at: 0 };

  constructor(client: KubeClient, namespace: string, seconds: number) {
    this.#client = client;
    this.#namespace = namespace;
    this.#seconds = seconds;
  }

  /** Takes or renews the Lease, and gives whether this candidate now holds it. */
  async claim(): Promise<boolean> {
    const stored = await this.#send({}).catch(ignoring('NOT_FOUND'));
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    const held = { holderIdentity: this.identity, leaseDurationSeconds: this.#seconds, renewTime };
    if (!stored) {
      const spec = { ...held, acquireTime: renewTime };
      const body = { apiVersion: apiVersionOf(LEASES), kind: LEASES.kind, metadata: { name: LEASE_NAME }, spec };
      const path = resourcePath(LEASES, { namespace: this.#namespace });
      return Boolean(await this.#send({ method: 'POST', path, body }).catch(ignoring('ALREADY_EXISTS')));
    }
    const { holderIdentity, leaseDurationSeconds = this.#seconds, leaseTransitions = 0 } = stored.spec ?? {};
    if (holderIdentity === this.identity) return this.#update(stored, held);
    const { resourceVersion } = stored.metadata;
    if (resourceVersion !== this.#seen.resourceVersion) this.#seen = { resourceVersion, at: performance.now() };
    if (holderIdentity && performance.now() - this.#seen.at < leaseDurationSeconds * 1000) return false;
    return this.#update(stored, { ...held, acquireTime: renewTime, leaseTransitions: leaseTransitions + 1 });
  }

  /** Lets a standby take over at once. */
  async release(): Promise<void> {
    const stored = await this.#send({});
    if (stored.spec?.holderIdentity === this.identity) await this.#update(stored, { holderIdentity: '' });
  }

  async #update(stored: StoredLease, change: object): Promise<boolean> {
    const body = { ...stored, spec: { ...stored.spec, ...change } };
    return Boolean(await this.#send({ method: 'PUT', body }).catch(ignoring('CONFLICT')));
  }

  #send(request: Partial<KubeRequest>): Promise<StoredLease> {
    const path = resourcePath(LEASES, { namespace: this.#namespace, name: LEASE_NAME });
    return this.#client.json({ path, ...request, signal: AbortSignal.timeout(Math.max(2000, this.#seconds * 333)) });
  }
}
