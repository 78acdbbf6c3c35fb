// The cache drops `metadata.managedFields`. Whatever would read them from it is refused, since "none" would be wrong.
import { badArgument, type GateError } from '../base/errors.ts';
import type { Metadata } from './object.ts';

export function reachesManagedFields([first, second]: readonly unknown[]): boolean {
  return first === 'metadata' && second === 'managedFields';
}

export function managedFieldsNotCached(): GateError {
  return badArgument('metadata.managedFields', 'is not kept in the cache. Ask with live');
}

/** A live read always defines the property. A template's metadata, which has no version, is cached whole. */
export function requireManagedFields(metadata: Partial<Metadata>): void {
  if (metadata.uid && metadata.resourceVersion && !Object.hasOwn(metadata, 'managedFields'))
    throw managedFieldsNotCached();
}
