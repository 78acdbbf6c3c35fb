/**
 * Shares the event loop, so that no long computation holds up other requests. Work runs at once until the present turn
 * of the loop has had its time. The rest waits here, and one slice of it runs in each turn. Three lanes alternate:
 *
 * - The gateway's own work, such as reading watches, which callers must not be able to starve.
 * - Ordinary tasks. Callers take turns, and one who was idle goes first.
 * - Heavy tasks, which have asked for several slices. An answer that is half built holds memory, so two callers' heavy
 *   tasks run at a time, each to its end, and the others have not yet grown.
 *
 * Work for a request goes through its `Account`, which is a Task. The functions `run` and `turn` are for the rest.
 */
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** A computation that yields wherever it may be interrupted. In a hot loop, `if (overdue()) yield` is cheaper. */
export type Work<T> = Generator<void, T, void>;

/** A promise only when the result could not be had at once. */
export type MaybePromise<T> = T | Promise<T>;

const SLICE_MS = 10;
/** Work that is driven by promises cannot be timed before it starts, so a slice is also bounded in resolved values. */
export const SLICE_VALUES = 25_600;
/** What a read from the cache, a small request or a message costs, in values. */
const STEP_VALUES = 200;
/** Fewer values than this are cheaper to resolve than to put off. */
export const WORTH_A_TURN = 50;
const HEAVY_VALUES = 4 * SLICE_VALUES;
const HEAVY_AT_ONCE = 2;
/** A request takes several turns. After a slice this long the scheduler rests, so that they do not each follow one. */
const [LONG_SLICE_MS, REST_MS] = [40, 10];

/** What one task is waiting to do. */
type Backlog = { values: number; start(): void }[];
/** One owner's tasks, oldest first. */
type Queue = Set<Backlog>;

const own: Queue = new Set();
const ordinary = new Map<string, Queue>();
/** The keys of `ordinary`, in the order in which their turns come. */
const round: string[] = [];
const heavy = new Map<string, Queue>();
let heavySlices = 0;
let turnStartedAt: number | undefined;
let isRunning = false;

/** One operation's claim on the event loop. Tasks with the same owner share one place in the round. */
export class Task {
  readonly #owner: string | undefined;
  readonly #backlog: Backlog = [];
  #asked = 0;

  /** Without an owner, it is the gateway's own work. */
  constructor(owner?: string) {
    this.#owner = owner;
  }

  /** Await this before work of about so many values that cannot be interrupted. Undefined when it may start at once. */
  turn(values = STEP_VALUES): Promise<void> | undefined {
    if (values < WORTH_A_TURN) return undefined;
    if (this.#asked + values > SLICE_VALUES || overdue()) return this.#wait(values);
    this.#asked += values;
    return undefined;
  }

  /** Gives the result at once if the present turn has the time, as it nearly always does. */
  run<T>(work: Work<T>): MaybePromise<T> {
    const step = overdue() ? undefined : advance(work);
    return step?.done ? step.value : this.#finish(work);
  }

  async #finish<T>(work: Work<T>): Promise<T> {
    for (let values = STEP_VALUES; ; ) {
      await this.#wait(values);
      const startedAt = performance.now();
      const step = advance(work);
      if (step.done) return step.value;
      values = Math.max(STEP_VALUES, ((performance.now() - startedAt) / SLICE_MS) * SLICE_VALUES);
    }
  }

  #wait(values: number): Promise<void> {
    this.#asked += values;
    enqueue(this.#backlog, this.#owner, this.#asked > HEAVY_VALUES);
    return new Promise((start) => this.#backlog.push({ values, start }));
  }
}

/** Whether the present turn of the event loop has had its time. */
export function overdue(): boolean {
  if (turnStartedAt !== undefined) return performance.now() - turnStartedAt > SLICE_MS;
  turnStartedAt = performance.now();
  setImmediate(() => (turnStartedAt = undefined));
  return false;
}

/** `Task.run`, for work that is a task by itself. */
export function run<T>(work: Work<T>, owner?: string): MaybePromise<T> {
  return new Task(owner).run(work);
}

/** `Task.turn`, for one step that is a task by itself. */
export function turn(owner?: string, values?: number): Promise<void> | undefined {
  return new Task(owner).turn(values);
}

/** Runs the work, or what is left of it, without a break. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Like `then`, but at once for a value that is no promise. */
export function andThen<T, U>(value: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

function advance<T>(work: Work<T>): IteratorResult<void, T> {
  for (;;) {
    const step = work.next();
    if (step.done || overdue()) return step;
  }
}

function enqueue(backlog: Backlog, owner: string | undefined, isHeavy: boolean): void {
  if (owner === undefined) own.add(backlog);
  else {
    if (isHeavy) ordinary.get(owner)?.delete(backlog);
    else if (!ordinary.has(owner)) round.unshift(owner);
    const lane = isHeavy ? heavy : ordinary;
    lane.set(owner, (lane.get(owner) ?? new Set<Backlog>()).add(backlog));
  }
  if (!isRunning) void runSlices();
}

async function runSlices(): Promise<void> {
  isRunning = true;
  await nextTurn();
  while (own.size + ordinary.size + heavy.size > 0) {
    for (const nextQueue of [nextOrdinary, nextHeavy, () => own]) {
      const queue = nextQueue();
      if (!queue?.size) continue;
      const startedAt = performance.now();
      await runSlice(queue);
      await nextTurn();
      if (performance.now() - startedAt > LONG_SLICE_MS) await sleep(REST_MS).then(() => nextTurn());
    }
  }
  isRunning = false;
}

async function runSlice(queue: Queue): Promise<void> {
  turnStartedAt = undefined;
  let left = SLICE_VALUES;
  for (const backlog of queue) {
    if (left <= 0 || overdue()) return;
    // The newest first, which finishes one branch of an answer before it starts the next.
    for (let next = backlog.pop(); next; next = left > 0 ? backlog.pop() : undefined) {
      left -= next.values;
      next.start();
    }
    if (backlog.length === 0) queue.delete(backlog);
    // The work itself follows in promise callbacks, and a tick comes after those.
    await new Promise(process.nextTick);
  }
}

/** An owner counts as idle again only once the round has found its queue empty. */
function nextOrdinary(): Queue | undefined {
  for (let owner = round.shift(); owner !== undefined; owner = round.shift()) {
    const queue = ordinary.get(owner);
    if (queue?.size) {
      round.push(owner);
      return queue;
    }
    ordinary.delete(owner);
  }
  return undefined;
}

function nextHeavy(): Queue | undefined {
  const active: Backlog[] = [];
  for (const [owner, queue] of heavy) {
    const [backlog = []] = queue;
    if (backlog.length > 0) {
      if (active.push(backlog) === HEAVY_AT_ONCE) break;
      continue;
    }
    // This task has ended, or waits for something else. Its owner's next one goes behind those of other owners.
    queue.delete(backlog);
    heavy.delete(owner);
    if (queue.size > 0) heavy.set(owner, queue);
  }
  const next = active[heavySlices++ % active.length];
  return next && new Set([next]);
}
