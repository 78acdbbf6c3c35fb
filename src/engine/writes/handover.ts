/**
 * Lets an apply remove fields that it never set.
 *
 * An apply removes a field that it leaves out only if its own manager alone applied that field before. So such a field is
 * first handed over in `managedFields`, which changes no content and makes no new generation. That is done for:
 *
 * - all that client-side `kubectl apply` owns, as `kubectl apply --server-side` does it;
 * - the fields that a definition's `displaces` names;
 * - what is left of a choice that the manifest changes, such as the default `rollingUpdate` under `type: Recreate`.
 */
import {
  isJsonObject,
  type JsonObject,
  type KubeObject,
  type ManagedFieldsEntry,
  own,
  valueAt,
} from '../../kube/object.ts';
import { type FieldPath, type FieldSet, fieldSetOf, removeField, toFieldPath, union } from './fieldSet.ts';

const LAST_APPLIED = toFieldPath(['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']);

/** `kubectl create --save-config` and `kubectl replace` keep the last applied manifest too. */
export function mayBeClientSideApply(manager: string): boolean {
  return /^(kubectl(-|$)|before-first-apply$)/.test(manager);
}

/** Of Argo CD or another tool that keeps kubectl's annotation, nothing is taken over without force. */
export function clientSideEntries({ metadata }: KubeObject): ManagedFieldsEntry[] {
  return (metadata.managedFields ?? []).filter(
    ({ manager = '', operation, fieldsV1 }) =>
      operation === 'Update' &&
      (manager === 'kubectl-client-side-apply' || (mayBeClientSideApply(manager) && valueAt(fieldsV1, LAST_APPLIED))),
  );
}

/** The members that belong to an alternative which the manifest no longer chooses. kubectl's `$retainKeys` clears the same. */
export function leftOfOtherChoices(sent: unknown, stored: unknown): FieldPath[] {
  if (!isJsonObject(sent) || !isJsonObject(stored)) return [];
  // By Kubernetes' convention, `type: RollingUpdate` has its settings in `rollingUpdate`.
  const changesType = typeof stored.type === 'string' && sent.type !== undefined && sent.type !== stored.type;
  const settings = changesType ? String(stored.type).replace(/^./, (first) => first.toLowerCase()) : undefined;
  return Object.entries(stored).flatMap(([key, value]) => {
    const given = own(sent, key);
    if (given === undefined) return key === settings ? [[`f:${key}`]] : [];
    const below = key === 'volumes' ? leftOfOtherSources(given, value) : leftOfOtherChoices(given, value);
    return below.map((path) => [`f:${key}`, ...path]);
  });
}

/** A volume has a name and one source. One that was given none has an `emptyDir` that nobody owns. */
function leftOfOtherSources(sent: unknown, stored: unknown): FieldPath[] {
  if (!Array.isArray(sent) || !Array.isArray(stored)) return [];
  const byName = new Map(sent.map((volume) => [own(volume, 'name'), volume]));
  return stored.filter(isJsonObject).flatMap((volume) => {
    const given = byName.get(volume.name);
    const others = given ? Object.keys(volume).filter((key) => own(given, key) === undefined) : [];
    return others.map((key) => [`k:${JSON.stringify({ name: volume.name })}`, `f:${key}`]);
  });
}

export interface Handover {
  /** The apply's field manager. */
  manager: string;
  /** The object's entries of which the manager gets everything. */
  entries: readonly ManagedFieldsEntry[];
  /** Single fields that it gets, whoever owns them. */
  fields: readonly FieldPath[];
}

/** The object's `managedFields` after the handover. */
export function handedOver(object: KubeObject, { manager, entries, fields }: Handover): ManagedFieldsEntry[] {
  const kept = structuredClone((object.metadata.managedFields ?? []).filter((entry) => !entries.includes(entry)));
  for (const { fieldsV1 } of kept) for (const field of fields) removeField(fieldsV1, field);
  const earlier = kept.find((entry) => isApplyOf(manager, entry));
  const apiVersion = (earlier ?? entries[0] ?? object).apiVersion;
  // Paths of another version would mean other fields. kubectl leaves those without an owner as well.
  const sets = [earlier, ...entries].flatMap((entry) =>
    entry?.apiVersion === apiVersion ? (entry?.fieldsV1 ?? []) : [],
  );
  const fieldsV1: JsonObject = [...(sets as FieldSet[]), ...fields.map(fieldSetOf)].reduce(union, {});
  const ours = { ...earlier, manager, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1', fieldsV1 };
  return [...kept.filter((entry) => entry !== earlier), ours];
}

export function isApplyOf(manager: string, entry: ManagedFieldsEntry): boolean {
  return entry.manager === manager && entry.operation === 'Apply' && !entry.subresource;
}
