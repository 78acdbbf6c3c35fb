import { isJsonObject } from '../../src/kube/object.ts';

/**
 * Where a current JSON value is not the released one with members added. Lists keep their length and order, unless
 * `listsMayGrow`: each released item must then be somewhere in the list.
 */
export function lostFrom(released: unknown, current: unknown, listsMayGrow = false, at = ''): string[] {
  if (Array.isArray(released) && Array.isArray(current)) {
    if (listsMayGrow) {
      const lost = released.filter((item) => current.every((other) => lostFrom(item, other, true).length > 0));
      return lost.map((item) => `${at} lost ${JSON.stringify(item).slice(0, 300)}`);
    }
    if (released.length !== current.length) return [`${at} has ${current.length} items, not ${released.length}`];
    return released.flatMap((item, index) => lostFrom(item, current[index], false, `${at}[${index}]`));
  }
  if (isJsonObject(released) && isJsonObject(current)) {
    return Object.entries(released).flatMap(([key, value]) =>
      lostFrom(value, current[key], listsMayGrow, `${at}.${key}`),
    );
  }
  return released === current ? [] : [`${at} is ${JSON.stringify(current)}, not ${JSON.stringify(released)}`];
}
