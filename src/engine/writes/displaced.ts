/**
 * Lets an apply remove a field that another field manager owns, where a definition's `displaces` asks for that.
 *
 * An apply removes a field that it leaves out only if its own manager alone applied that field before, and a CRD refuses
 * null. So the field is first handed over in `managedFields`, which changes no content and makes no new generation.
 */

import { hasCode } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { apiVersionOf, isJsonObject, type JsonObject, type ResourceRef, valueAt } from '../../kube/object.ts';
import type { Writer } from './door.ts';

export type FieldPath = readonly string[];

export interface Handover {
  fields: readonly FieldPath[];
  manager: string;
  /** The version that the object must be at. Default: any. */
  resourceVersion: string | undefined;
}

const ATTEMPTS = 10;

/** Deletes, in place, those of the fields that the object has, and gives their paths. */
export function deleteFields(object: object, fields: readonly FieldPath[]): FieldPath[] {
  return fields.filter((path) => {
    const [parent, key = ''] = [valueAt(object, path.slice(0, -1)), path.at(-1)];
    return isJsonObject(parent) && Object.hasOwn(parent, key) && delete parent[key];
  });
}

/** Makes the manager the only owner of the fields, and gives the object's new resourceVersion. */
export async function handOver(
  writer: Writer,
  ref: ResourceRef,
  target: Target,
  { fields, manager, resourceVersion: demanded }: Handover,
): Promise<string> {
  const owned = fields.map((field) => field.map((name) => `f:${name}`));
  for (let attempt = 1; ; attempt++) {
    // An empty patch that is not stored reads the object with no right but the one that the apply needs.
    const { metadata } = (await writer.send({ method: 'PATCH', ref, target, body: {}, dryRun: true })).object;
    const managedFields: JsonObject[] = metadata.managedFields ?? [];
    for (const { fieldsV1 } of managedFields) if (isJsonObject(fieldsV1)) deleteFields(fieldsV1, owned);
    let ours = managedFields.find((entry) => entry.manager === manager && entry.operation === 'Apply');
    if (!ours) {
      ours = { manager, operation: 'Apply', apiVersion: apiVersionOf(ref), fieldsType: 'FieldsV1' };
      managedFields.push(ours);
    }
    for (const field of owned) addField(ours, ['fieldsV1', ...field]);
    try {
      const body = { metadata: { resourceVersion: demanded ?? metadata.resourceVersion, managedFields } };
      return (await writer.send({ method: 'PATCH', ref, target, body })).object.metadata.resourceVersion;
    } catch (error) {
      if (demanded || attempt === ATTEMPTS || !hasCode(error, 'CONFLICT')) throw error;
    }
  }
}

function addField(root: JsonObject, path: FieldPath): void {
  let parent = root;
  for (const key of path) {
    parent[key] ??= {};
    parent = parent[key] as JsonObject;
  }
}
