import { overdue, type Work } from '../base/scheduler.ts';

const SORTED_AT_ONCE = 4096;

/** A merge sort that can be interrupted. */
export function* mergeSort<T>(items: readonly T[], compare: (a: T, b: T) => number): Work<T[]> {
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const left = yield* mergeSort(items.slice(0, items.length >> 1), compare);
  if (overdue()) yield;
  const right = yield* mergeSort(items.slice(items.length >> 1), compare);
  const merged: T[] = [];
  for (let [l, r] = [0, 0]; merged.length < items.length; ) {
    const takesLeft = r === right.length || (l < left.length && compare(left[l] as T, right[r] as T) <= 0);
    if (merged.push((takesLeft ? left[l++] : right[r++]) as T) % SORTED_AT_ONCE === 0 && overdue()) yield;
  }
  return merged;
}
