export type JsonObject = Record<string, unknown>;

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

export interface Metadata {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  finalizers?: string[];
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  ownerReferences?: OwnerReference[];
  /** Not in the cache. See `normalizeObject`. */
  managedFields?: ManagedFieldsEntry[];
}

export interface ManagedFieldsEntry extends JsonObject {
  manager?: string;
  operation?: string;
  apiVersion?: string;
  time?: string;
  subresource?: string;
  fieldsV1?: JsonObject;
}

export const CLUSTER: unique symbol = Symbol('cluster');
export const UPDATED_AT: unique symbol = Symbol('updated at');
export const UPDATED_BY: unique symbol = Symbol('updated by');

/** An object as the API server sends it. Cached objects share parts with each other: never change one. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  /** Set by `normalizeObject`. As a symbol it is no part of the object's JSON. */
  [CLUSTER]?: string | undefined;
  /** Set with it, and read through `lastWrite.ts`. */
  [UPDATED_AT]?: string | undefined;
  [UPDATED_BY]?: string | undefined;
}

/** Where a kind lives in the API. */
export interface ResourceRef {
  group: string;
  version: string;
  plural: string;
  kind: string;
  namespaced: boolean;
  /** The cluster that objects read by this reference are marked with. */
  cluster?: string | undefined;
}

export interface ObjectKey {
  namespace?: string | undefined;
  name: string;
}

/** Names one object among those of all clusters. */
export interface ClusterKey extends ObjectKey {
  cluster: string;
}

/** The name of the cluster that an object was read from. */
export function clusterOf(object: KubeObject): string {
  return object[CLUSTER] ?? '';
}

/** Names one object among those of all clusters and kinds. */
export interface FullKey extends ClusterKey {
  group: string;
  kind: string;
}

export function fullKeyOf(object: KubeObject): FullKey {
  const { apiVersion = '', kind, metadata } = object;
  return {
    cluster: clusterOf(object),
    group: groupOf(apiVersion),
    kind,
    namespace: metadata.namespace,
    name: metadata.name,
  };
}

/** As `keyOf`, for a Map that holds objects of several clusters and kinds. */
export function fullKeyText(key: FullKey): string {
  return `${keyOf(key)}\n${key.kind}.${key.group}\n${key.cluster}`;
}

export function apiVersionOf({ group, version }: Pick<ResourceRef, 'group' | 'version'>): string {
  return group ? `${group}/${version}` : version;
}

/** The group of an `apiVersion`; the core group is the empty string. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** As kubectl spells it: `nodes`, `deployments.apps`. */
export function resourceName({ group, plural }: Pick<ResourceRef, 'group' | 'plural'>): string {
  return group ? `${plural}.${group}` : plural;
}

/** Tells the versions of one resource apart. */
export function resourceId(ref: ResourceRef): string {
  return `${apiVersionOf(ref)}/${ref.plural}`;
}

export function keyOf({ namespace, name }: ObjectKey): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function isOwnedBy({ metadata }: KubeObject, owner: KubeObject): boolean {
  return metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** The default order within a cluster: namespace, then name. */
export function compareKeys(a: ObjectKey, b: ObjectKey): number {
  return compareText(a.namespace ?? '', b.namespace ?? '') || compareText(a.name, b.name);
}

/** The default order of every list: namespace, name, then cluster. */
export function compareObjects(a: KubeObject, b: KubeObject): number {
  return compareKeys(a.metadata, b.metadata) || compareText(clusterOf(a), clusterOf(b));
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A property that the value itself has, so that a key such as `constructor` is only ever data. */
export function own(value: unknown, key: string | number): unknown {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}

export function valueAt(value: unknown, path: readonly (string | number)[]): unknown {
  let current = value;
  for (const key of path) current = own(current, key);
  return current;
}

/** A path as messages spell it: `spec.ports[0].name`. */
export function pathText(path: readonly PropertyKey[]): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`)).join('');
}

export function without<T>(object: Record<string, T>, keys: readonly string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}
