import type { Cause } from '../errors.ts';
import type { JsonObject, KubeObject, ObjectKey, ResourceRef } from '../object.ts';
import type { PrinterColumn } from './crd.ts';
import type { Index } from './indexes.ts';
import type { Document } from './overlay.ts';
import type { Field, ObjectShape } from './shape.ts';

export type ColumnType = 'String' | 'Int64' | 'Float' | 'Boolean' | 'DateTime' | 'StringList' | 'RunPhase';
export type ColumnValue = string | number | boolean | readonly string[] | null;

/** A flat value of an object that lists can filter, sort and group by. */
export interface Column<T extends KubeObject = KubeObject> {
  name: string;
  type: ColumnType;
  description?: string | undefined;
  /** The objects, of another kind, that the value is computed from. The caller needs the right to list them. */
  from?: ManyRelation<T>;
  value(object: T, related: readonly KubeObject[]): ColumnValue | undefined;
}

/** From an object to those of another kind that an index files under it. */
export interface ManyRelation<T extends KubeObject = KubeObject> {
  name: string;
  description: string;
  target: ResourceRef;
  index: Index<never>;
  values(object: T): readonly string[];
}

export interface OneRelation<T extends KubeObject = KubeObject> {
  name: string;
  description: string;
  target: ResourceRef;
  key(object: T): ObjectKey | undefined;
}

/** What is particular to one kind. Kinds need none; those in `kinds/` make up the default set. */
export interface KindDefinition<T extends KubeObject = KubeObject> {
  ref: ResourceRef;
  columns?: Column<T>[];
  many?: ManyRelation<T>[];
  one?: OneRelation<T>[];
  /** Whether it takes writes without being named in `--writable`. */
  writable?: boolean;
  /** Whether its cache is filled at start-up, rather than on first use. */
  eager?: boolean;
  /** How to get the kind on a cluster that lacks it. */
  installHint?(clusterHas: (ref: ResourceRef) => boolean): string;
  /** Adjusts a manifest, in place, before it is created or applied. */
  prepare?(manifest: JsonObject): void;
  /** Objects to what a write would store. `written` is the manifest or the patch. */
  check?(result: T, written: JsonObject): Cause[];
}

/** What a cluster says about one of its kinds. */
export interface KindSource extends ResourceRef {
  builtIn: boolean;
  watchable: boolean;
  /** Changes whenever the kind's schema may have. */
  fingerprint: string;
  /** Undefined when the cluster publishes no schema for it. */
  document: Document | undefined;
  /** The versions that differ from this one in name only, so that a manifest of any of them can be written. */
  twinVersions?: string[];
  printerColumns?: PrinterColumn[] | undefined;
  selectableFields?: string[] | undefined;
  warnings?: string[];
}

export interface KindNames {
  typeName: string;
  listField: string;
  getField: string;
  watchField: string;
}

/** A kind as it is served. */
export interface Kind extends ResourceRef, KindNames {
  /** Its name in REST paths. */
  resource: string;
  shape: ObjectShape;
  /** Its top-level properties beyond those of every Resource, with names that avoid the Resource's fields. */
  properties: Field[];
  columns: Column[];
  definition: KindDefinition | undefined;
  /** Undefined for a kind of the default set that the cluster does not have, or has not told us of yet. */
  source: KindSource | undefined;
  writable: boolean;
  /** False for Secrets and for kinds that cannot be watched: they are read live. */
  cacheable: boolean;
  warnings: string[];
}
