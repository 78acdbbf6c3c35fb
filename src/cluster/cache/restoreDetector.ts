import type { KubeObject, Metadata, ResourceRef } from '../../kube/object.ts';
import type { KubeClient } from '../connection/client.ts';
import { listEach, nameSelector } from '../connection/listStream.ts';
import { compareResourceVersions } from '../connection/resourceVersion.ts';

/** The latest write to the kind that we know of. */
interface Witness extends Pick<Metadata, 'name' | 'namespace' | 'uid' | 'resourceVersion'> {
  outcome: 'stored' | 'deleted';
}

/**
 * Notices that etcd has been restored from a snapshot. A watch does not: the API server accepts one from a
 * resourceVersion that it has not reached, and then stays silent. So before a watch is resumed, one small list checks
 * that the API server has reached our resourceVersion, and that the latest write we saw is part of its history. The
 * second check finds a restored cluster whose new writes have already overtaken our resourceVersion.
 */
export class RestoreDetector {
  readonly #client: KubeClient;
  readonly #ref: ResourceRef;
  readonly #namespace: string;
  #witness: Witness | undefined;

  constructor(client: KubeClient, ref: ResourceRef, namespace = 'default') {
    this.#client = client;
    this.#ref = ref;
    this.#namespace = namespace;
  }

  saw({ name, namespace, uid, resourceVersion = '' }: Metadata, outcome: Witness['outcome']): void {
    if (compareResourceVersions(resourceVersion, this.#witness?.resourceVersion ?? '') > 0)
      this.#witness = { name, namespace, uid, resourceVersion, outcome };
  }

  /** Throws ExpiredError when the API server can no longer tell, which calls for a new list all the same. */
  async wasRestored(ours: string, signal: AbortSignal): Promise<boolean> {
    const now = await this.#readWitness({}, signal);
    if (compareResourceVersions(now.resourceVersion, ours) < 0) return true;
    if (this.#fits(now.object)) return false;
    // It may simply have been written again since our resourceVersion.
    const then = await this.#readWitness({ resourceVersion: ours, resourceVersionMatch: 'Exact' }, signal);
    return !this.#fits(then.object);
  }

  #fits(object: KubeObject | undefined): boolean {
    if (!this.#witness) return true;
    const { uid, resourceVersion, outcome } = this.#witness;
    if (outcome === 'deleted') return object?.metadata.uid !== uid;
    return object?.metadata.uid === uid && object.metadata.resourceVersion === resourceVersion;
  }

  /** A list of one name reads a single key from etcd, and unlike a get it says which revision etcd has reached. */
  async #readWitness(
    at: Record<string, string>,
    signal: AbortSignal,
  ): Promise<{ resourceVersion: string; object: KubeObject | undefined }> {
    const { namespace = this.#namespace, name = 'any' } = this.#witness ?? {};
    let object: KubeObject | undefined;
    const request = { namespace, signal, query: { ...at, fieldSelector: nameSelector(name) } };
    const resourceVersion = await listEach(this.#client, this.#ref, request, (item) => {
      object = item.object;
    });
    return { resourceVersion, object };
  }
}
