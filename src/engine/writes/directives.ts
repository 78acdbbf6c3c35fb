/** The keys by which a strategic merge patch says how to merge, rather than what to store. */
import { GateError, hasCode } from '../../base/errors.ts';
import { isJsonObject, own } from '../../kube/object.ts';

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

/** The API server answers these mistakes in a strategic patch with 500, which a client would take as a reason to retry. */
const MALFORMED =
  /(map: .* does not contain declared merge key|unknown patch type|merging lists cannot|The order in patch list|list element types are not|expected a .*, but received a).*/s;

/** For `.catch`. */
export function explainingStrategicPatch(error: unknown): never {
  const [mistake] = (hasCode(error, 'UNAVAILABLE') && MALFORMED.exec(error.message)) || [];
  if (!mistake) throw error;
  throw new GateError('BAD_USER_INPUT', `The strategic merge patch cannot be applied: ${mistake}`, { status: 422 });
}
