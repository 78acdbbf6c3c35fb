import { clusterOf, type KubeObject, keyOf } from '../../kube/object.ts';

const DRY_RUN_ID: unique symbol = Symbol('dry run');

type MaybeDryRun = KubeObject & { [DRY_RUN_ID]?: string };

export function asDryRun(object: KubeObject): KubeObject {
  return Object.assign({}, object, { [DRY_RUN_ID]: `dry-run:${crypto.randomUUID()}` });
}

export function isDryRun(object: MaybeDryRun): boolean {
  return object[DRY_RUN_ID] !== undefined;
}

/** The uid. A dry run's result has an id of its own. */
export function idOf(object: MaybeDryRun, home: string): string {
  return object[DRY_RUN_ID] ?? idFrom(uidOf(object), clusterOf(object), home);
}

/** For an object of an API that gives no uids, its type and its name stand in. */
export function uidOf({ apiVersion, kind, metadata }: KubeObject): string {
  return metadata.uid ?? `${apiVersion}/${kind}/${keyOf(metadata)}`;
}

/** A cluster that was restored from another's backup has the same uids, so outside home an id names its cluster. */
export function idFrom(uid: string, cluster: string, home: string): string {
  return cluster === home ? uid : `${cluster}/${uid}`;
}

/** The reverse of `idOf`, for an object of this `kind`. An id that names no cluster is of the request's home. */
export function parseId(id: string, kind: string, clusters: readonly string[]): { cluster?: string; uid: string } {
  // A cluster's name can hold slashes, and so can what stands in for a uid. Only then is there any doubt where it ends.
  const end = id.includes(`/${kind}/`)
    ? Math.max(-1, ...clusters.filter((name) => id.startsWith(`${name}/`)).map(({ length }) => length))
    : id.lastIndexOf('/');
  return end < 0 ? { uid: id } : { cluster: id.slice(0, end), uid: id.slice(end + 1) };
}
