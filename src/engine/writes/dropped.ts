import { isJsonObject, own } from '../../kube/object.ts';
import { parseQuantity } from '../../query/quantity.ts';

export type Path = (string | number)[];

/** The paths of non-empty values that were sent and that the API server's answer lacks. */
export function droppedPaths(sent: unknown, stored: unknown): Path[] {
  if (stored === undefined || stored === null) return isEmpty(sent) ? [] : [[]];
  if (Array.isArray(sent)) {
    const items: unknown[] = Array.isArray(stored) ? stored : [];
    return sent.flatMap((item, index) => {
      const likeliest = counterpart(item, index, items);
      const dropped = droppedPaths(item, likeliest);
      // Admission and merging can move an item, and the API server removes repeats from some lists. A name need not
      // be unique: one volume can be mounted twice.
      const name = own(item, 'name');
      const holdsIt = (other: unknown): boolean =>
        other !== likeliest &&
        (name === undefined || own(other, 'name') === name) &&
        droppedPaths(item, other).length === 0;
      return dropped.length > 0 && items.some(holdsIt) ? [] : below(index, dropped);
    });
  }
  if (!isJsonObject(sent)) return [];
  return Object.entries(sent).flatMap(([key, value]) => below(key, droppedPaths(value, own(stored, key))));
}

function below(step: string | number, paths: Path[]): Path[] {
  for (const path of paths) path.unshift(step);
  return paths;
}

/** Whether each non-empty value that was sent is still stored, in the API server's spelling or in its own. */
export function holdsValues(sent: unknown, stored: unknown): boolean {
  if (isEmpty(sent)) return typeof sent === 'object' || isEmpty(stored);
  if (Array.isArray(sent))
    return Array.isArray(stored) && sent.every((item, index) => holdsValues(item, counterpart(item, index, stored)));
  if (isJsonObject(sent)) return Object.entries(sent).every(([key, value]) => holdsValues(value, own(stored, key)));
  return sent === stored || (parseQuantity(String(sent)) ?? Number.NaN) === parseQuantity(String(stored));
}

function counterpart(item: unknown, index: number, items: unknown[]): unknown {
  const name = own(item, 'name');
  if (name === undefined || own(items[index], 'name') === name) return items[index];
  return items.find((other) => own(other, 'name') === name) ?? items[index];
}

/** Built-in kinds leave zero values out of what they store, and that loses nothing. */
export function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : !value;
}
