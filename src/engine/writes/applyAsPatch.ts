/**
 * Rehearses an apply that needs a handover. A dry run of the apply itself would see the old `managedFields`, so this
 * works out the merge, and gives a JSON patch whose dry run defaults, admits and validates the result. It serves only
 * the plan: what is stored is the API server's own merge.
 */
import {
  isJsonObject,
  type JsonObject,
  type KubeObject,
  type ManagedFieldsEntry,
  own,
  valueAt,
} from '../../kube/object.ts';
import { type FieldSet, union } from './fieldSet.ts';
import { isApplyOf } from './handover.ts';

const NOT_APPLIED = ['apiVersion', 'kind', 'metadata', 'status'];
const APPLIED_METADATA = ['labels', 'annotations', 'finalizers', 'ownerReferences'];

export function applyAsPatch(
  stored: KubeObject,
  manifest: JsonObject,
  manager: string,
  managedFields: readonly ManagedFieldsEntry[],
): JsonObject[] {
  const fieldsOf = (isOurs: boolean): FieldSet =>
    managedFields
      .filter((entry) => isApplyOf(manager, entry) === isOurs)
      .map(({ fieldsV1 = {} }) => fieldsV1 as FieldSet)
      .reduce(union, {});
  const result = merged(stored, manifest, fieldsOf(true), fieldsOf(false));
  const parts = Object.keys({ ...stored, ...manifest }).filter((key) => !NOT_APPLIED.includes(key));
  return [...parts.map((key) => [key]), ...APPLIED_METADATA.map((key) => ['metadata', key])].flatMap(
    (steps): JsonObject[] => {
      const path = steps.map((step) => `/${step.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
      const value = valueAt(result, steps);
      if (value !== undefined) return [{ op: 'add', path, value }];
      return valueAt(stored, steps) === undefined ? [] : [{ op: 'remove', path }];
    },
  );
}

/** Undefined for what the apply removes: that which it owned alone, and no longer sends. */
function merged(stored: unknown, sent: unknown, ours: FieldSet | undefined, theirs: FieldSet | undefined): unknown {
  if (sent === undefined && !(ours && theirs)) return ours ? undefined : stored;
  const keys = Object.keys({ ...ours, ...theirs }).filter((key) => key !== '.');
  const below = (key: string, a: unknown, b: unknown): unknown => merged(a, b, ours?.[key], theirs?.[key]);
  // A value that is owned as a whole is replaced as a whole.
  if (keys.length === 0 && (ours || theirs)) return sent ?? stored;
  if (isJsonObject(stored) && isJsonObject(sent ?? {})) {
    const names = Object.keys({ ...stored, ...(sent as JsonObject) });
    const members = names.map((name) => [name, below(`f:${name}`, own(stored, name), own(sent, name))]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
  const given = sent ?? [];
  if (!Array.isArray(stored) || !Array.isArray(given) || keys.length === 0) return sent ?? stored;
  const keyOf = itemKeys(keys);
  const storedItems = new Map(stored.map((item) => [keyOf(item), item]));
  const sentKeys = new Set(given.map(keyOf));
  return [
    ...given.map((item) => below(keyOf(item), storedItems.get(keyOf(item)), item)),
    ...[...storedItems].flatMap(([key, item]) => (sentKeys.has(key) ? [] : (below(key, item, undefined) ?? []))),
  ];
}

/** Gives an item's key in the form of the list's other keys. A port's protocol is the only key that has a default. */
function itemKeys([sample = '']: string[]): (item: unknown) => string {
  if (!sample.startsWith('k:')) return (item) => `v:${JSON.stringify(item)}`;
  const names = Object.keys(JSON.parse(sample.slice(2)));
  const keyValue = (item: unknown, name: string): unknown =>
    own(item, name) ?? (name === 'protocol' ? 'TCP' : undefined);
  return (item) => `k:${JSON.stringify(Object.fromEntries(names.map((name) => [name, keyValue(item, name)])))}`;
}
