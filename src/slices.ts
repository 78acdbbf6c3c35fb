/**
 * Runs long computations a few milliseconds at a time, so that the event loop goes on serving requests. All of them
 * share one allowance for each turn of the loop, and take turns in it: a short one is not held up by a long one.
 */

/** A computation that has `if (overdue()) yield;` wherever it can be interrupted. */
export type Work<T> = Generator<void, T, void>;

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
export function inSlices<T>(work: Work<T>): T | Promise<T> {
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

/** Runs the work, or what is left of it, without a break. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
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
