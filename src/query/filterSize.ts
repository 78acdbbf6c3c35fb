// A list's filter and order are compiled in one go, while nobody else is served. So a cheap count of them comes first.
import { badArgument } from '../base/errors.ts';
import { type Limits, limitExceeded } from '../base/limits.ts';
import { maxValues } from '../encoding/jsonText.ts';
import type { ListArguments } from './listQuery.ts';
import { MAX_WORDS } from './search.ts';
import type { Where } from './where.ts';

export const MAX_SELECTOR_LENGTH = 256 * 1024;

export function checkFilterSize(args: ListArguments, limits: Limits): void {
  let conditions = (args.where ? conditionsIn(args.where) : 0) + (args.orderBy?.length ?? 0);
  for (const argument of ['labelSelector', 'fieldSelector'] as const) {
    const selector = args[argument] ?? '';
    if (selector.length > MAX_SELECTOR_LENGTH)
      throw badArgument(argument, `has more than ${MAX_SELECTOR_LENGTH} characters`);
    if (selector) conditions += selector.split(',').length;
  }
  const most = Math.floor(maxValues(limits) / 10);
  if (conditions > most)
    throw limitExceeded(limits, 'maxWork', `A list may have ${most} conditions and sort keys. Use "in" in its where.`);
}

/** Each operator is one condition, and so is a clause that has none. A search counts as the most words that it may have. */
function conditionsIn(where: Where): number {
  let count = 0;
  for (const [key, operand] of Object.entries(where)) {
    if (operand == null) continue;
    const isNested = key === 'and' || key === 'or' || key === 'not';
    if (isNested) for (const clause of [operand].flat()) count += conditionsIn(clause as Where);
    else count += key === '_search' ? MAX_WORDS : Object.keys(operand).length;
  }
  return Math.max(count, 1);
}
