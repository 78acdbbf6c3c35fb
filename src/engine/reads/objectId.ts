import { clusterOf, type KubeObject, keyOf } from '../../kube/object.ts';

const dryRuns = new WeakMap<KubeObject, string>();

export function markDryRun(object: KubeObject): void {
  dryRuns.set(object, `dry-run:${crypto.randomUUID()}`);
}

export function isDryRun(object: KubeObject): boolean {
  return dryRuns.has(object);
}

/** The uid. A dry run's result has an id of its own, and so has an object of an API that gives no uids. */
export function idOf(object: KubeObject, home: string): string {
  const { apiVersion, kind, metadata } = object;
  return (
    dryRuns.get(object) ?? idFrom(metadata.uid ?? `${apiVersion}/${kind}/${keyOf(metadata)}`, clusterOf(object), home)
  );
}

/** A cluster that was restored from another's backup has the same uids, so outside home an id names its cluster. */
export function idFrom(uid: string, cluster: string, home: string): string {
  return cluster === home ? uid : `${cluster}/${uid}`;
}
