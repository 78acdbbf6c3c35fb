import { type KubeObject, keyOf } from '../object.ts';

const dryRuns = new WeakMap<KubeObject, string>();

export function markDryRun(object: KubeObject): void {
  dryRuns.set(object, `dry-run:${crypto.randomUUID()}`);
}

export function isDryRun(object: KubeObject): boolean {
  return dryRuns.has(object);
}

/** The uid. A dry run's result has an id of its own, and so has an object of an API that gives no uids. */
export function idOf(object: KubeObject): string {
  return dryRuns.get(object) ?? object.metadata.uid ?? `${object.apiVersion}/${object.kind}/${keyOf(object.metadata)}`;
}
