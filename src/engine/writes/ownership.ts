import { GateError, hasCode } from '../../base/errors.ts';
import type { KubeObject, ResourceRef } from '../../kube/object.ts';
import type { Session } from '../session.ts';
import type { Writer } from './door.ts';
import { fieldSetOf, removeField, toFieldPath } from './fieldSet.ts';
import { CREATION_ANNOTATION } from './manifest.ts';
import { fetchStored } from './plan.ts';

/** The field managers under which the gateway writes. */
export const MANAGERS = {
  apply: 'kubegate',
  create: 'kubegate-create',
  patch: 'kubegate-patch',
  trigger: 'kubegate-trigger',
} as const;

/**
 * Throws an apply's conflict, unless it is only with the gateway's own earlier writes and with managers that give way.
 * Those are asked about only for what they wrote by an update: the API server names a version for no other.
 */
export function checkConflicts({ causes: all = [] }: GateError, givesWay: (manager: string) => boolean): void {
  const ours: string[] = Object.values(MANAGERS);
  const causes = all.filter(({ message }) => {
    const [, manager = '', byUpdate] = /^conflict with "([^"]*)"( using)?/.exec(message) ?? [];
    return !ours.includes(manager) && !(byUpdate && givesWay(manager));
  });
  if (causes.length === 0) return;
  const conflicts = causes.map(({ field, message }) => `${field}: ${message}`).join('; ');
  throw new GateError('CONFLICT', `${conflicts}. Leave such a field out, or take it over with force.`, { causes });
}

const ATTEMPTS = 5;
const CREATION_FIELD = toFieldPath(['metadata', 'annotations', CREATION_ANNOTATION]);

/**
 * Records a new object's fields as applied. Otherwise a later apply could add and change fields but never remove one:
 * an object created with one of two alternative fields could not be applied with the other. The create stands even if this fails.
 */
export async function recordAsApplied(
  session: Session,
  writer: Writer,
  ref: ResourceRef,
  created: KubeObject,
): Promise<KubeObject> {
  let object = created;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      if (attempt > 1) object = await fetchStored(session, ref, created.metadata);
      const { uid, resourceVersion, managedFields = [] } = object.metadata;
      const ours = managedFields.find(({ manager }) => manager === MANAGERS.create);
      const appliedSince = managedFields.some(
        ({ manager, operation }) => manager === MANAGERS.apply && operation === 'Apply',
      );
      if (uid !== created.metadata.uid || !ours || appliedSince) break;
      const entries = managedFields.map((entry) =>
        entry === ours ? { ...entry, manager: MANAGERS.apply, operation: 'Apply' } : entry,
      );
      // An apply would remove the key with the other annotations, unless somebody else owns it.
      if (removeField(ours.fieldsV1, CREATION_FIELD)) entries.push({ ...ours, fieldsV1: fieldSetOf(CREATION_FIELD) });
      const body = { metadata: { resourceVersion, managedFields: entries } };
      return (await writer.send({ method: 'PATCH', ref, target: created.metadata, body })).object;
    } catch (error) {
      if (!hasCode(error, 'CONFLICT')) break;
    }
  }
  return created;
}
