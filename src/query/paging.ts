/** Which part of a list is asked for: by Relay's connection specification, or by an offset. */
import type { Account } from '../base/account.ts';
import { badArgument } from '../base/errors.ts';
import { type Limits, limitExceeded } from '../base/limits.ts';
import type { Work } from '../base/scheduler.ts';
import type { KubeObject } from '../kube/object.ts';
import { firstWhere } from './binarySearch.ts';
import { decodeCursor, type Position, type SortKey } from './order.ts';
import { type Page, type PageRequest, pageOf } from './views/page.ts';
import { Ranks } from './views/ranks.ts';
import type { View } from './views/view.ts';

/** Null is the same as leaving one out. */
export interface PagingArguments {
  first?: number | null | undefined;
  after?: string | null | undefined;
  last?: number | null | undefined;
  before?: string | null | undefined;
  offset?: number | null | undefined;
}

export const PAGING_ARGUMENTS = ['first', 'after', 'last', 'before', 'offset'] as const;

export interface Paging {
  first: number | undefined;
  after: Position | undefined;
  last: number | undefined;
  before: Position | undefined;
  offset: number;
}

export function parsePaging(args: PagingArguments, order: readonly SortKey[], limits: Limits): Paging {
  for (const name of ['first', 'last', 'offset'] as const) {
    const count = args[name] ?? 0;
    if (count < 0) throw badArgument(name, 'must not be negative');
    if (name !== 'offset' && count > limits.maxItems)
      throw limitExceeded(limits, 'maxItems', `Ask for a smaller ${name}.`);
  }
  if (args.offset != null && (args.after || args.before))
    throw badArgument('offset', `cannot be given with a cursor (${args.after ? 'after' : 'before'})`);
  if (args.offset != null && args.last != null) throw badArgument('offset', 'cannot be given with last. Use first.');
  return {
    first: args.first ?? undefined,
    after: args.after ? decodeCursor(order, args.after, 'after') : undefined,
    last: args.last ?? undefined,
    before: args.before ? decodeCursor(order, args.before, 'before') : undefined,
    offset: args.offset ?? 0,
  };
}

export interface Slice extends Page {
  hasNextPage: boolean;
  /** Undefined where the page follows a cursor, and it would take another look to know. */
  hasPreviousPage: boolean | undefined;
  /** Whether the whole list was asked for, and it has more than `maxItems`. */
  isTooLong: boolean;
  /** The positions between which a change can alter the slice, both included. Undefined for an end of the list. */
  from: Position | undefined;
  to: Position | undefined;
}

export interface SliceRequest extends Pick<PageRequest, 'order' | 'scanning'> {
  paging: Paging;
  account: Account;
}

/** Whether the start of the page has to be found by counting, for which every object is filtered. */
export function startsByRank({ first, last, offset }: Paging): boolean {
  return offset > 0 || (last !== undefined && first === undefined);
}

/** Every page is read forwards. One that is asked for from its end, or by an offset, starts where counting says. */
export function* sliceOf(views: readonly View[], { paging, order, account, scanning }: SliceRequest): Work<Slice> {
  const { first, after, last, before, offset } = paging;
  const size = first ?? last ?? account.limits.maxItems;
  let start = after;
  let page: Page | undefined;
  let hasPreviousPage = after && last === undefined ? undefined : false;
  if (startsByRank(paging)) {
    const ranks = yield* Ranks.of(views, order, account);
    const skipped =
      last === undefined
        ? Math.min(offset, yield* ranks.countBefore(undefined))
        : (yield* ranks.countBefore(before)) - last;
    // With the match before the page, and the one after it.
    const found = skipped > 0 ? yield* ranks.matchesFrom(skipped - 1, size + 2) : undefined;
    const previous = found?.positions[0];
    if (found && previous && (!after || order.compare(previous, after) > 0)) {
      [start, hasPreviousPage] = [previous, true];
      page = { objects: found.objects.slice(1), positions: found.positions.slice(1) };
    }
  }

  const { objects, positions } = page ?? (yield* pageOf(views, { order, after, count: size + 1, scanning }));
  const positionAt = (at: number): Position => positions?.[at] ?? order.positionOf(objects[at] as KubeObject);
  const inRange = before
    ? firstWhere([...objects.keys()], (at) => order.compare(positionAt(at), before) >= 0)
    : objects.length;
  const end = Math.min(size, inRange);
  const dropped = Math.max(0, end - (last ?? end));
  const beyond = end < objects.length ? positionAt(end) : undefined;
  return {
    objects: objects.slice(dropped, end),
    positions: positions?.slice(dropped, end),
    hasNextPage: first === undefined ? beyond !== undefined : inRange > first,
    hasPreviousPage: dropped > 0 || hasPreviousPage,
    isTooLong: first === undefined && inRange > size,
    from: offset > 0 ? undefined : start,
    to: beyond,
  };
}
