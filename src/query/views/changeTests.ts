/**
 * Whether a change to one object can alter a part of a list's answer. These tests outlive their request, so each holds
 * a filter, columns and positions, and nothing of the objects that were listed. When in doubt, they say yes.
 */

import { equalJson } from '../../encoding/json.ts';
import { bulkOf } from '../../kube/bulk.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Column } from '../../model/kind.ts';
import { columnsOf, type Filter, passes } from '../filter.ts';
import type { Order, Position } from '../order.ts';
import type { Readers } from '../values.ts';

/** An object that is new has no `before`, and one that is deleted has no `after`. */
export type ChangeTest = (before: KubeObject | undefined, after: KubeObject | undefined) => boolean;

/** Serves the columns that need no other kind. */
export const OWN_DATA: Readers = (column) => (object) => column.value(object, []) ?? null;

export const ANY_CHANGE: ChangeTest = () => true;

/** For whatever shows the matches themselves. */
export function affectsMatches(filter: Filter | undefined): ChangeTest {
  return amongMatches(filter, ANY_CHANGE);
}

/** For a count, and for groups and sums of these columns. */
export function affectsTotals(filter: Filter | undefined, columns: readonly Column[]): ChangeTest {
  return amongMatches(
    filter,
    (before, after) =>
      !before ||
      !after ||
      columns.some((column) => column.from || !equalJson(column.value(before, []), column.value(after, []))),
  );
}

/** For the matches from `start` to `end`, both included. Undefined stands for that end of the list. */
export function affectsPage(
  filter: Filter | undefined,
  order: Order,
  start: Position | undefined,
  end: Position | undefined,
): ChangeTest {
  if (order.keys.some(({ column }) => column.from)) return affectsMatches(filter);
  const isOnPage = (object: KubeObject | undefined): boolean => {
    if (!object) return false;
    const position = order.positionOf(object);
    return (!start || order.compare(position, start) >= 0) && (!end || order.compare(position, end) <= 0);
  };
  return amongMatches(filter, (before, after) => isOnPage(before) || isOnPage(after));
}

/** To the test, an object that does not match is as one that does not exist. */
function amongMatches(filter: Filter | undefined, test: ChangeTest): ChangeTest {
  if (filter ? columnsOf(filter).some(({ from }) => from) : test === ANY_CHANGE) return ANY_CHANGE;
  const ifMatch = (object: KubeObject | undefined): KubeObject | undefined =>
    object && (!filter || passes(filter, object, OWN_DATA)) ? object : undefined;
  return (before, after) => {
    // No account pays for these tests, so they leave a bulky object to the execution that follows.
    if ((before && bulkOf(before)) || (after && bulkOf(after))) return true;
    const [was, is] = [ifMatch(before), ifMatch(after)];
    return (was !== undefined || is !== undefined) && test(was, is);
  };
}
