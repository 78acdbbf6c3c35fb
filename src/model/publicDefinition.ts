/**
 * What a user's plug-in may say about a kind: exactly what docs/plugins.md shows. `gateway/checkPlugins.ts` holds plug-ins
 * to it at the start. `kind.ts` extends these types with what only built-in kinds use, which may change at any time.
 *
 * Functions are declared as methods, so that a plug-in can give their parameters narrower types of its own.
 */
import type { Cause } from '../base/errors.ts';
import type { JsonObject, KubeObject, ObjectKey, ResourceRef } from '../kube/object.ts';
import type { Action, ActionArguments } from './actionRules.ts';
import type { HealthReport } from './health.ts';
import type { ColumnType, ColumnValue, KindName } from './kind.ts';
import type { CallerReads, Rollout } from './runRules.ts';

// biome-ignore lint/suspicious/noExplicitAny: only the cluster knows these fields, and a plug-in may leave them untyped.
type UntypedFields = Record<string, any>;

/** An object of a kind for which the plug-in has declared no type. */
export interface UntypedObject extends KubeObject, UntypedFields {}

/** A flat value of an object that lists can filter, sort and group by. `Other` is the type of the objects of `from`. */
export interface PublicColumn<T extends KubeObject = UntypedObject, Other extends KubeObject = UntypedObject> {
  name: string;
  type: ColumnType;
  description?: string | undefined;
  /** The objects, of another kind, that the value is computed from. The caller needs the right to list them. */
  from?: PublicManyRelation<T, Other>;
  value(object: T, related: readonly Other[]): ColumnValue | undefined;
}

/** From an object to those of another kind that an index files under it. */
export interface PublicManyRelation<T extends KubeObject = UntypedObject, Other extends KubeObject = UntypedObject> {
  name: string;
  description?: string;
  target: KindName | ResourceRef;
  /** The texts under which an object of the target is filed. */
  index(other: Other): readonly string[];
  /** The texts to look up. An object that is filed under any of them is related. */
  values(object: T): readonly string[];
}

/** From an object to the one that it names. */
export interface PublicOneRelation<T extends KubeObject = UntypedObject> {
  name: string;
  description?: string;
  target: KindName | ResourceRef;
  key(object: T): ObjectKey | undefined;
}

/**
 * What is particular to a kind. No kind needs a definition, and several can apply to one. A definition only adds:
 * it changes nothing that it does not name, and does not cause its kind to be served.
 */
export interface PublicDefinition<T extends KubeObject = UntypedObject> extends Partial<KindName> {
  /** In place of `group` and `plural`, for a definition that fits many kinds. */
  appliesTo?(kind: ResourceRef): boolean;
  columns?: PublicColumn<T>[];
  many?: PublicManyRelation<T>[];
  one?: PublicOneRelation<T>[];
  /** Whether the kind takes writes without being named in `--writable`. */
  writable?: boolean;
  /** Adjusts a manifest, in place, before it is created or applied. */
  prepare?(manifest: UntypedFields): void;
  /**
   * Objects to what a write would store. `written` is the manifest or the merge patch; of a JSON patch it has only the
   * top-level keys. `stored` reads the object as it is now, and gives undefined if it is new or the caller may not get it.
   */
  check?(result: T, written: JsonObject, stored: () => Promise<T | undefined>): Cause[] | Promise<Cause[]>;
  /** The kind's own rule for `_health`. Undefined leaves the object to earlier definitions, then to the general rule. */
  health?(object: T): HealthReport | undefined;
  /** When a write has taken effect, if health alone does not tell. */
  rollout?: Rollout<T, CallerReads>;
  /** By name: what `POST …/{action}` does. */
  actions?: Readonly<Record<string, Action<T, ActionArguments, CallerReads>>>;
  /** Short for `actions: { trigger }`. */
  trigger?: Action<T, ActionArguments, CallerReads>;
}

/** A plug-in throws this to refuse a request before anything is written. The caller gets the message. */
export class BadInputError extends Error {
  override readonly name = 'BadInputError';
  /** The part of the input that is at fault, such as `spec.size`. */
  readonly field: string | undefined;
  /** 409 says that the request may pass later as it is, as when an earlier action is still under way. */
  readonly status: 409 | 422;

  constructor(message: string, { field, status = 422 }: { field?: string; status?: 409 | 422 } = {}) {
    super(message);
    this.status = status;
    this.field = field;
  }
}
