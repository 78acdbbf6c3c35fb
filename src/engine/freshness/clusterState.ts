import type { CacheListener } from '../../cluster/cache/cache.ts';
import type { ObjectKey, ResourceRef } from '../../kube/object.ts';
import type { KindName } from '../../model/kind.ts';

/** Something that a plug-in keeps for each cluster. `Session.state` gives the one of a session's cluster. */
export interface ClusterState<State> {
  /** Called once for each cluster, before any of its watches has delivered an event. */
  create(watches: Watches): State;
}

export interface Watches {
  observe(kind: KindName, listener: CacheListener): void;
  /** Treats a cached object as changed, for a column whose value has moved with the clock. */
  touch(ref: ResourceRef, key: ObjectKey): void;
}
