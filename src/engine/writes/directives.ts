/** The keys by which a strategic merge patch says how to merge, rather than what to store. */
import { isJsonObject, own } from '../../object.ts';

export function isDirective(key: string): boolean {
  return /^\$(patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/.test(key);
}

/** What the patch stores: it has no directives, and none of the items that it deletes. */
export function withoutDirectives(patch: unknown): unknown {
  const isKept = (value: unknown): boolean => own(value, '$patch') !== 'delete';
  if (Array.isArray(patch)) return patch.filter(isKept).map(withoutDirectives);
  if (!isJsonObject(patch)) return patch;
  const entries = Object.entries(patch).filter(([key]) => !isDirective(key));
  return Object.fromEntries(entries.map(([key, value]) => [key, isKept(value) ? withoutDirectives(value) : null]));
}
