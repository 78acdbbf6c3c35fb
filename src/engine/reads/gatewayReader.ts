/**
 * Reads with the gateway's own rights, for what a verdict rests on but does not show: whether a workload's pods have
 * stayed ready, and which cluster this is. Nothing that is read here may reach a caller, in data or in a message.
 */

import { ignoring } from '../../base/errors.ts';
import { Principal } from '../../cluster/access/principal.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { OWN_CREDENTIAL } from '../../cluster/connection/credential.ts';
import { NAMESPACES } from '../../kube/builtins.ts';
import type { ResourceRef } from '../../kube/object.ts';
import { callerUpstream, type ExecutionState } from '../executionState.ts';
import { type LiveRead, LiveReader } from './liveReader.ts';

/** The cached objects of a served kind, if it has a cache. The answer then depends on those of the namespace. */
type CachedRead = (ref: ResourceRef, namespace: string) => Promise<Collection | undefined>;

export class GatewayReader {
  readonly cached: CachedRead;
  readonly #cluster: Cluster;
  readonly #reader: LiveReader;

  constructor(execution: ExecutionState, cluster: Cluster, cached: CachedRead) {
    const principal = new Principal('gateway', OWN_CREDENTIAL, cluster);
    this.cached = cached;
    this.#cluster = cluster;
    this.#reader = new LiveReader(execution.account, () => {
      // As after a request of the caller's own, the answer is not kept.
      callerUpstream(execution, cluster);
      return principal;
    });
  }

  /** Undefined if the gateway may not. */
  live(read: LiveRead): Promise<Collection | undefined> {
    return this.#reader.read(read).catch(ignoring('FORBIDDEN'));
  }

  /**
   * A text that tells this cluster from any other that a kubeconfig may give its name to. The uid of kube-system is the
   * same at each of a cluster's addresses. A gateway that may not read it goes by the address.
   */
  async clusterIdentity(): Promise<string> {
    const key = { name: 'kube-system' };
    const namespaces = await this.live({ kind: NAMESPACES, verb: 'get', ...key });
    return namespaces?.get(key)?.metadata.uid ?? this.#cluster.config.cluster.server;
  }
}
