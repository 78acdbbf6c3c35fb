/**
 * Turns a position in a list into a number, and a number into a page, for `offset` and `last`. Neither walks the matches
 * before it.
 *
 * The list is a merge of runs, each of which is in order by itself: whole trees in the default order, and leaves in any
 * other. So in the default order these cost a few descents of each tree, and otherwise a few searches of each leaf.
 */
import type { Account } from '../../base/account.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Order, Position } from '../order.ts';
import { Heap } from './heap.ts';
import { Run } from './run.ts';
import type { View } from './view.ts';

/** The part of a run that can still hold what is looked for. */
interface Window {
  run: Run;
  start: number;
  end: number;
}

interface Sample {
  window: Window;
  position: Position;
}

/** A run with its window, and each row or sort key of its leaf. */
const BYTES = { run: 240, value: 8 };
/** Each step of a search cuts all runs at one position. The more runs there are, the more it pays to pick that well. */
const SAMPLES = { least: 15, perRun: 1 / 8 };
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
        const run = node.children
          ? new Run(view, node, yield* view.countIn(node))
          : Run.ofLeaf(view, node, yield* view.matchesOf(node));
        if (run.size === 0) continue;
        account.hold(BYTES.run + (node.children ? 0 : BYTES.value * run.size * (1 + order.keys.length)));
        runs.push(run);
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
    const cuts = position ? yield* this.#cut(this.#wholeRuns(), position) : this.#runs.map(({ size }) => size);
    return cuts.reduce((sum, cut) => sum + cut, 0);
  }

  /** Up to `count` matches, from the one that has `rank` before it. */
  *matchesFrom(rank: number, count: number): Work<{ objects: KubeObject[]; positions: Position[] }> {
    const heads = new Heap<Sample>((a, b) => this.#order.compare(a.position, b.position));
    for (const window of yield* this.#skip(rank)) {
      const { run, start } = window;
      if (start === run.size) continue;
      if (!run.isAt(start)) yield* run.seek(start);
      heads.push({ window, position: run.positionAt(start) });
    }
    const page = { objects: [] as KubeObject[], positions: [] as Position[] };
    for (let head = heads.pop(); head && page.objects.length < count; head = heads.pop()) {
      const { window, position } = head;
      const { run } = window;
      page.objects.push(run.objectAt(window.start));
      page.positions.push(position);
      if (++window.start === run.size) continue;
      if (!run.isAt(window.start)) yield* run.seek(window.start);
      heads.push({ window, position: run.positionAt(window.start) });
      if (overdue()) yield;
    }
    return page;
  }

  #wholeRuns(): Window[] {
    return this.#runs.map((run) => ({ run, start: 0, end: run.size }));
  }

  /** A window for each run, which starts after that run's share of the first `rank` matches. */
  *#skip(rank: number): Work<Window[]> {
    const all = this.#wholeRuns();
    for (let [windows, left] = [all, rank]; left > 0 && windows.length > 0; ) {
      const total = windows.reduce((sum, { start, end }) => sum + end - start, 0);
      if (windows.length === 1 || left >= total) {
        for (const window of windows) window.start = Math.min(window.start + left, window.end);
        break;
      }
      const pivot = yield* this.#guess(windows, left, total);
      const cuts = yield* this.#cut(windows, pivot.position);
      const before = windows.reduce((sum, { start }, at) => sum + (cuts[at] as number) - start, 0);
      // The pivot itself is dropped either way, so each step makes progress.
      for (const [at, window] of windows.entries()) {
        if (before >= left) window.end = cuts[at] as number;
        else window.start = (cuts[at] as number) + (window === pivot.window ? 1 : 0);
      }
      if (before < left) left -= before + 1;
      windows = windows.filter(({ start, end }) => start < end);
    }
    return all;
  }

  /**
   * A match that is likely to be near this rank among the `total` of the windows. It errs towards the middle, by more
   * than a sample usually does, so that the larger part is the one that can be dropped.
   */
  *#guess(windows: readonly Window[], rank: number, total: number): Work<Sample> {
    const count = Math.min(total, Math.ceil(Math.max(SAMPLES.least, windows.length * SAMPLES.perRun)));
    const samples: Sample[] = [];
    let passed = 0;
    for (const window of windows) {
      const { run, start, end } = window;
      while (samples.length < count) {
        const spot = Math.floor(((samples.length + (((samples.length + 1) * GOLDEN_RATIO) % 1)) * total) / count);
        const place = start + spot - passed;
        if (place >= end) break;
        if (!run.isAt(place)) yield* run.seek(place);
        samples.push({ window, position: run.positionAt(place) });
      }
      passed += end - start;
    }
    samples.sort((a, b) => this.#order.compare(a.position, b.position));
    const share = rank / total;
    const margin = Math.sqrt(count * share * (1 - share)) * Math.sign(0.5 - share);
    return samples[Math.floor(share * count + margin)] as Sample;
  }

  /** For each window, the first place that is not before the position. */
  *#cut(windows: readonly Window[], position: Position): Work<number[]> {
    const cuts: number[] = [];
    for (const { run, start, end } of windows) {
      let low = start;
      for (let high = end; low < high; ) {
        const middle = (low + high) >>> 1;
        if (!run.isAt(middle)) yield* run.seek(middle);
        if (run.isBefore(middle, position, this.#order)) low = middle + 1;
        else high = middle;
      }
      cuts.push(low);
      if (overdue()) yield;
    }
    return cuts;
  }
}
