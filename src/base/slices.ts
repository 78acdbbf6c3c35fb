/**
 * Runs long computations a few milliseconds at a time, so that the event loop goes on serving requests. All of them
 * share one allowance for each turn of the loop, and take turns in it: a short one is not held up by a long one.
 */

/** A computation that has `if (overdue()) yield;` wherever it can be interrupted. */
export type Work<T> = Generator<void, T, void>;

/** A promise only when the work was too long to do at once. */
export type MaybePromise<T> = T | Promise<T>;

const SLICE_MS = 2;
const TURN_MS = 10;

/** Each runs one more slice, and says whether its work is done. */
const waiting: (() => boolean)[] = [];
let sliceEndsAt = Number.POSITIVE_INFINITY;
let spentInTurn = 0;
let nextTurnIsScheduled = false;

export function overdue(): boolean {
  return performance.now() > sliceEndsAt;
}

/** Gives the result at once if the first slice is enough, as it nearly always is. */
export function inSlices<T>(work: Work<T>): MaybePromise<T> {
  const first = runSlice(work);
  if (first.done) return first.value;
  return new Promise((resolve, reject) => {
    waiting.push(() => {
      try {
        const step = runSlice(work);
        if (step.done) resolve(step.value);
        return step.done === true;
      } catch (error) {
        reject(error);
        return true;
      }
    });
  });
}

/** Like `then`, but at once for a value that is no promise. */
export function andThen<T, U>(value: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** Runs the work, or what is left of it, without a break. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

const SORTED_AT_ONCE = 4096;

/** A merge sort that can be interrupted. */
export function* sorted<T>(items: readonly T[], compare: (a: T, b: T) => number): Work<T[]> {
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const left = yield* sorted(items.slice(0, items.length >> 1), compare);
  if (overdue()) yield;
  const right = yield* sorted(items.slice(items.length >> 1), compare);
  const merged: T[] = [];
  for (let [l, r] = [0, 0]; merged.length < items.length; ) {
    const takesLeft = r === right.length || (l < left.length && compare(left[l] as T, right[r] as T) <= 0);
    if (merged.push((takesLeft ? left[l++] : right[r++]) as T) % SORTED_AT_ONCE === 0 && overdue()) yield;
  }
  return merged;
}

function runSlice<T>(work: Work<T>): IteratorResult<void, T> {
  const startedAt = performance.now();
  sliceEndsAt = spentInTurn < TURN_MS ? startedAt + SLICE_MS : startedAt;
  if (!nextTurnIsScheduled) setImmediate(nextTurn);
  nextTurnIsScheduled = true;
  try {
    return work.next();
  } finally {
    sliceEndsAt = Number.POSITIVE_INFINITY;
    spentInTurn += performance.now() - startedAt;
  }
}

function nextTurn(): void {
  nextTurnIsScheduled = false;
  spentInTurn = 0;
  while (spentInTurn < TURN_MS) {
    const resume = waiting.shift();
    if (!resume) return;
    if (!resume()) waiting.push(resume);
  }
}
