import type { CacheListener } from '../cluster/cache/cache.ts';
import type { KindName } from '../model/kind.ts';

/** Something that a plug-in keeps for each cluster. `Session.state` gives the one of a session's cluster. */
export interface ClusterState<State> {
  /** Called once for each cluster, before any of its watches has delivered an event. */
  create(watches: { observe(kind: KindName, listener: CacheListener): void }): State;
}
