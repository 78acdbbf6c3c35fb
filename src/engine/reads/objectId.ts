import { clusterOf, type KubeObject, keyOf } from '../../kube/object.ts';

const DRY_RUN_ID: unique symbol = Symbol('dry run');

type MaybeDryRun = KubeObject & { [DRY_RUN_ID]?: string };

export function asDryRun(object: KubeObject): KubeObject {
  return Object.assign({}, object, { [DRY_RUN_ID]: `dry-run:${crypto.randomUUID()}` });
}

export function isDryRun(object: MaybeDryRun): boolean {
  return object[DRY_RUN_ID] !== undefined;
}

/** The uid. A dry run's result has an id of its own, and so has an object of an API that gives no uids. */
export function idOf(object: MaybeDryRun, home: string): string {
  const { apiVersion, kind, metadata } = object;
  return (
    object[DRY_RUN_ID] ?? idFrom(metadata.uid ?? `${apiVersion}/${kind}/${keyOf(metadata)}`, clusterOf(object), home)
  );
}

/** A cluster that was restored from another's backup has the same uids, so outside home an id names its cluster. */
export function idFrom(uid: string, cluster: string, home: string): string {
  return cluster === home ? uid : `${cluster}/${uid}`;
}
