/** Work that yields wherever it may be interrupted, so that whoever runs it can let other requests in between. */
export type Steps<Result> = Generator<void, Result, void>;

/** Runs all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
