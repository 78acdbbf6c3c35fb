import type { KubeObject } from '../object.ts';
import { sumExactly } from './quantity.ts';
import type { Comparable, Reader } from './values.ts';

export interface Group {
  value: Comparable;
  members: KubeObject[];
}

/** The largest group comes first. An object with a list of values is in the group of each. */
export function groupBy(objects: readonly KubeObject[], read: Reader): Group[] {
  const groups = new Map<Comparable, Group>();
  const add = (value: Comparable, object: KubeObject): void => {
    const group = groups.get(value);
    if (group) group.members.push(object);
    else groups.set(value, { value, members: [object] });
  };
  for (const object of objects) {
    const value = read(object);
    if (typeof value !== 'object' || value === null) add(value, object);
    else if (value.length === 0) add(null, object);
    else for (const item of value) add(item, object);
  }
  return [...groups.values()].sort(
    (a, b) =>
      b.members.length - a.members.length || (a.value === null || (b.value !== null && a.value > b.value) ? 1 : -1),
  );
}

export function sum(objects: readonly KubeObject[], read: Reader): number {
  return sumExactly(objects.map((object) => Number(read(object))));
}
