import type { Kind, KindSource, LocalKind } from '../../model/kind.ts';

const known = new WeakMap<Kind, Map<string, LocalKind>>();

/** The kind as one cluster has it. The same arguments give the same object, so that it can be a key. */
export function localKind(kind: Kind, cluster: string, source: KindSource | undefined): LocalKind {
  const byCluster = known.get(kind) ?? new Map<string, LocalKind>();
  let local = byCluster.get(cluster);
  if (!local || local.source !== source) {
    const { version, namespaced } = source ?? kind;
    local = {
      ...kind,
      cluster,
      source,
      version,
      namespaced,
      cacheable: kind.inDefaultSet || Boolean(source?.cacheable),
    };
    known.set(kind, byCluster.set(cluster, local)).set(local, byCluster);
  }
  return local;
}
