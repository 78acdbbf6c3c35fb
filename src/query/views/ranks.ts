/**
 * Turns a position in a list into a number and back, for `offset` and `last`. Neither walks the matches before it.
 *
 * The list is a merge of runs, each of which is in order by itself: whole trees in the default order, and leaves in any
 * other. So in the default order these cost a few descents of each tree, and otherwise a few searches of each leaf.
 */
import type { Account } from '../../base/account.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { Tree } from '../objectTree.ts';
import type { Order, Position } from '../order.ts';
import type { Rows } from './cells.ts';
import type { View } from './view.ts';

interface Run {
  view: View;
  node: Tree;
  /** For a leaf: its matches in the order of the list. */
  rows: Rows | undefined;
  size: number;
}

/** The part of a run that can still hold what is looked for. */
interface Window {
  run: Run;
  start: number;
  end: number;
}

/** A run with its window, and each of its rows. */
const BYTES = { run: 160, row: 8 };
/** The positions from which each step of a search picks the one to cut all runs at. */
const SAMPLES = 15;
/** Its multiples spread evenly, and never fall in step with the size of a leaf. */
const GOLDEN_RATIO = 0.618_033_988_75;

export class Ranks {
  readonly #order: Order;
  readonly #runs: readonly Run[];

  static *of(views: readonly View[], order: Order, account: Account): Work<Ranks> {
    const runs: Run[] = [];
    for (const view of views) {
      const pending = [...(yield* view.candidates())];
      for (let node = pending.pop(); node; node = pending.pop()) {
        if (node.children && order.keys.length > 0) {
          pending.push(...node.children);
          continue;
        }
        if (!node.children) yield* view.prepare(node);
        const rows = node.children ? undefined : view.orderedRowsOf(node);
        const size = rows ? rows.length : yield* view.countIn(node);
        if (size === 0) continue;
        account.hold(BYTES.run + BYTES.row * (rows?.length ?? 0));
        runs.push({ view, node, rows, size });
      }
    }
    return new Ranks(order, runs);
  }

  private constructor(order: Order, runs: readonly Run[]) {
    this.#order = order;
    this.#runs = runs;
  }

  /** The number of matches before a position; without one, of all matches. */
  *countBefore(position: Position | undefined): Work<number> {
    let count = 0;
    for (const run of this.#runs)
      count += position ? yield* this.#cut({ run, start: 0, end: run.size }, position) : run.size;
    return count;
  }

  /** The position of the match that has so many before it. Undefined beyond the last. */
  *positionAt(rank: number): Work<Position | undefined> {
    let windows = this.#runs.map((run): Window => ({ run, start: 0, end: run.size }));
    for (let left = rank; ; ) {
      const total = windows.reduce((sum, { start, end }) => sum + end - start, 0);
      const [only] = windows;
      if (!only || left >= total) return undefined;
      if (windows.length === 1) return yield* positionIn(only.run, only.start + left);

      const pivot = yield* this.#guess(windows, left, total);
      const cuts: number[] = [];
      let before = 0;
      for (const window of windows) {
        const cut = yield* this.#cut(window, pivot.position);
        cuts.push(cut);
        before += cut - window.start;
      }
      if (before === left) return pivot.position;
      // The pivot itself is dropped either way, so each step makes progress.
      for (const [at, window] of windows.entries()) {
        if (before > left) window.end = cuts[at] as number;
        else window.start = (cuts[at] as number) + (window === pivot.window ? 1 : 0);
      }
      if (before < left) left -= before + 1;
      windows = windows.filter(({ start, end }) => start < end);
    }
  }

  /** A match that is likely to be near this rank among the `total` of the windows. */
  *#guess(windows: readonly Window[], rank: number, total: number): Work<{ window: Window; position: Position }> {
    const count = Math.min(SAMPLES, total);
    const samples: { window: Window; position: Position }[] = [];
    let passed = 0;
    for (const window of windows) {
      const size = window.end - window.start;
      while (samples.length < count) {
        const place = Math.floor(((samples.length + (((samples.length + 1) * GOLDEN_RATIO) % 1)) * total) / count);
        if (place >= passed + size) break;
        samples.push({ window, position: yield* positionIn(window.run, window.start + place - passed) });
      }
      passed += size;
    }
    samples.sort((a, b) => this.#order.compare(a.position, b.position));
    return samples[Math.floor((rank * count) / total)] as (typeof samples)[number];
  }

  /** The first place in the window that is not before the position. */
  *#cut({ run, start, end }: Window, position: Position): Work<number> {
    let [low, high] = [start, end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#order.compare(yield* positionIn(run, middle), position) < 0) low = middle + 1;
      else high = middle;
    }
    if (overdue()) yield;
    return low;
  }
}

function* positionIn(run: Run, place: number): Work<Position> {
  const { view } = run;
  let { node } = run;
  let left = place;
  while (node.children) {
    const { children } = node;
    for (node of children) {
      const size = view.isFiltered ? yield* view.countIn(node) : node.size;
      if (left < size) break;
      left -= size;
    }
  }
  if (!run.rows && view.isFiltered) yield* view.prepare(node);
  return view.positionAt(node, (run.rows ?? view.rowsOf(node))[left] as number);
}
