import type { JsonObject, KubeObject, ResourceRef } from '../kube/object.ts';
import type { Action } from './actionRules.ts';
import type { PrinterColumn, ScalePaths } from './crd.ts';
import type { JsonSchema } from './jsonSchema.ts';
import type { Document } from './overlay.ts';
import type { PublicColumn, PublicDefinition, PublicManyRelation, PublicOneRelation } from './publicDefinition.ts';
import type { Rollout } from './runRules.ts';
import type { Field, ObjectShape } from './shape.ts';

export const SCALAR_COLUMN_TYPES = ['String', 'Int64', 'Float', 'Boolean', 'DateTime', 'StringList'] as const;
export type ScalarColumnType = (typeof SCALAR_COLUMN_TYPES)[number];

/** A column type with a fixed set of values, in capitals. It becomes the GraphQL enum of that name. */
export interface EnumType {
  name: string;
  values: readonly string[];
}

export type ColumnType = ScalarColumnType | EnumType;
export type ColumnValue = string | number | boolean | readonly (string | number | boolean)[] | null;

/** A column, with what only built-in kinds use. */
export interface Column<T extends KubeObject = KubeObject> extends PublicColumn<T, KubeObject> {
  from?: ManyRelation<T>;
  /** Set when the column is the object's own top-level property of that name, which then stays the GraphQL field. */
  isProperty?: boolean;
  /** Whether its text sorts as a version, so that v1.9 comes before v1.10. */
  sortsAsVersion?: boolean;
  /** Whether REST leaves it out of a row unless `fields` names it, because it is costly. */
  onRequest?: boolean;
}

/** Names a kind, whichever version of it is served. The core group is the empty string. */
export type KindName = Pick<ResourceRef, 'group' | 'plural'>;

/** A relation to many, with what only built-in kinds use. `index` names the type of the target's objects itself. */
export interface ManyRelation<T extends KubeObject = KubeObject> extends PublicManyRelation<T, never> {
  target: KindName;
  /** Whether an object must be filed under every one of the values instead. With no values, nothing is related. */
  every?: boolean;
  /**
   * A first step: `values` is then called on each object that this leads to. The caller needs the right to list both
   * kinds. The first kind need not be served, and is then read live.
   */
  via?: ManyRelation<T> & { target: ResourceRef };
  /** Only in a column's `from`, for a target that holds measurements. It need not be served: see `reads/sampler.ts`. */
  sampled?: Sampling;
}

export interface Sampling {
  /** What to keep of an object of the target. The column's `value` is given this in its place. */
  reduce(object: never): object;
  /** How to get the target's API on a cluster that lacks it. */
  installHint: string;
}

export type SampledRelation = ManyRelation & { target: ResourceRef; sampled: Sampling };

export function isSampled(relation: ManyRelation | undefined): relation is SampledRelation {
  return relation?.sampled !== undefined;
}

export type OneRelation<T extends KubeObject = KubeObject> = PublicOneRelation<T>;

/** A kind's definition, with what only built-in kinds use. */
export interface KindDefinition<T extends KubeObject = KubeObject> extends PublicDefinition<T> {
  appliesTo?(kind: ResourceRef & { shape: ObjectShape; hasScale: boolean }): boolean;
  columns?: Column<T>[];
  /** Whether `columns` stand in for the CRD's printer columns. Default: they come after them. */
  replacesPrinterColumns?: boolean;
  many?: ManyRelation<T>[];
  /** Puts the kind in the default set, which is always served and which `schema.graphql` holds. */
  defaultSet?: DefaultKind;
  /** How to get the kind on a cluster that lacks it. */
  installHint?(clusterHas: (ref: ResourceRef) => boolean): string;
  prepare?(manifest: JsonObject): void;
  /** Annotations that hold the object's history. They are taken out of a manifest, which may be an old export. */
  stateAnnotations?: readonly string[];
  /** The paths of fields that an apply of this manifest removes, whichever field manager owns them. */
  displaces?(manifest: JsonObject): string[][];
  /** The field managers of controllers that write the spec back in their own encoding. A conflict with one needs no force. */
  rewrittenBy?: readonly string[];
  /** Whether an object that is being deleted still takes actions, and a write to it can still succeed. */
  worksUntilGone?: boolean;
  rollout?: Rollout<T>;
  actions?: Readonly<Record<string, Action<T>>>;
  trigger?: Action<T>;
}

/** The last of a kind's definitions that has this rule. */
export function ruleOf<Rule extends 'rollout' | 'worksUntilGone'>(
  { definitions }: Kind,
  rule: Rule,
): KindDefinition[Rule] {
  return definitions.findLast((definition) => definition[rule] !== undefined)?.[rule];
}

/** A kind that has its types before any cluster is read, and on a cluster that lacks it. */
export interface DefaultKind extends ResourceRef {
  /** Whether its cache is filled at start-up and kept, rather than filled on first use. */
  eager?: boolean;
  /** A custom kind's schemas: the first, with what only the others have. Built-in kinds have theirs in the baseline. */
  schemas?: readonly JsonSchema[];
}

/** The start of the definition of a kind in the default set. */
export function inDefaultSet(kind: DefaultKind): KindDefinition {
  return { group: kind.group, plural: kind.plural, defaultSet: kind };
}

export function defaultSetOf(definitions: readonly KindDefinition[]): DefaultKind[] {
  return definitions.flatMap(({ defaultSet }) => defaultSet ?? []);
}

/** What a cluster says about one of its kinds. */
export interface KindSource extends ResourceRef {
  builtIn: boolean;
  /** True unless it is known to be built in or from a CRD. Its API then need not honour `dryRun`. */
  aggregated?: boolean;
  /** Whether one list and watch by the gateway shows what every caller who may list the kind would see. */
  cacheable: boolean;
  /** Whether it has the status subresource. */
  hasStatus?: boolean;
  /** Set if it has the scale subresource. Only a CRD tells the paths. */
  scale?: ScalePaths | undefined;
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

/** A kind as it is served: one set of names, types and columns for all clusters. */
export interface Kind extends ResourceRef, KindNames {
  /** Its name in REST paths. */
  resource: string;
  shape: ObjectShape;
  /** Its top-level properties beyond those of every Resource, with names that avoid the Resource's fields. */
  properties: Field[];
  columns: Column[];
  /** The relations whose targets are served. */
  many: ManyRelation[];
  one: OneRelation[];
  /** Those that apply to it. Where only one can have its way, the last does. */
  definitions: KindDefinition[];
  inDefaultSet: boolean;
  /** From the first cluster that has the kind. Undefined for a kind of the default set that none has told us of. */
  source: KindSource | undefined;
  writable: boolean;
  warnings: string[];
}

/** A kind in one cluster: `version` and `source` are that cluster's. `Session.kinds.local` gives one. */
export interface LocalKind extends Kind {
  cluster: string;
  /** False for Secrets, aggregated APIs and kinds that cannot be watched: they are read live, as the caller. */
  cacheable: boolean;
}
