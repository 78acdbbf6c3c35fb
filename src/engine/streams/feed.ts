/**
 * A feed runs one operation for all who subscribe to it, and runs it again when something that it read changes. So
 * every member comes to hold what a fresh query would give, and no change is lost, even one that comes during a run.
 *
 * - Idle: follows the read log of its latest run.
 * - Due: a change has come, and a timer waits out the rest that follows each run.
 * - Running: a change makes it due again.
 * - Closed: its last member has left.
 */
import type { StoreEvent } from '../../cluster/cache/store.ts';
import type { Caller } from '../../identity/caller.ts';
import { type FullKey, fullKeyText } from '../../kube/object.ts';
import type { Dependency } from '../freshness/dependencies.ts';
import type { ReadLog } from '../freshness/readLog.ts';
import type { Mailbox } from './mailbox.ts';
import type { Message, Operation } from './operation.ts';
import { Tracker } from './tracker.ts';

/** Changes that come closer together than this go out as one message. */
const WINDOW_MS = 50;
/** No watch tells of changes to what was read live. */
const POLL_MS = 2000;
/** A watch that is restored within this time is not worth a message. */
const STALE_GRACE_MS = 2000;

/** A larger answer is not kept for later subscribers, but made again. */
const MAX_KEPT_BYTES = 128 * 1024;

export class Feed {
  readonly members = new Set<Mailbox>();
  /** Of the latest run. */
  reads: ReadLog | undefined;
  readonly #tracker: Tracker;
  #stopFollowing: (() => void) | undefined;
  /** What a new member is sent first. */
  #snapshot: Message | undefined;
  /** The objects of a watch that have changed; undefined when everything has to be looked at. */
  #changed: Map<string, FullKey> | undefined;
  #running = false;
  #timer: NodeJS.Timeout | undefined;
  /** Until an answer expires, a watch goes on looking at single objects. */
  #expiry: NodeJS.Timeout | undefined;
  #dueAt = Number.POSITIVE_INFINITY;
  #restUntil = 0;
  #bytes = 0;

  constructor(operation: Operation) {
    this.#tracker = new Tracker(operation, {
      changed: (key) => (key ? this.#recheck(key) : this.rerun()),
      hold: (bytes) => this.#hold(bytes),
    });
  }

  join(member: Mailbox): void {
    this.members.add(member);
    if (this.#snapshot?.reads.current && !this.#running) member.put(this.#snapshot);
    else this.rerun();
  }

  leave(member: Mailbox): void {
    this.members.delete(member);
    if (this.#hold(this.#bytes) || this.members.size > 0) return;
    clearTimeout(this.#timer);
    clearTimeout(this.#expiry);
    this.#stopFollowing?.();
    this.#tracker.close();
  }

  /** Looks at everything again. */
  rerun(delayMs = 0): void {
    this.#changed = undefined;
    this.#snapshot = undefined;
    this.#schedule(delayMs);
  }

  /** What the feed remembers counts against its earliest member who has room for it. False if none has. */
  #hold(bytes: number): boolean {
    this.#bytes = bytes;
    for (const member of this.members) if (member.holdForFeed(bytes)) return true;
    return false;
  }

  #recheck(key: FullKey): void {
    this.#changed?.set(fullKeyText(key), key);
    this.#snapshot = undefined;
    this.#schedule(0);
  }

  #heard(event: StoreEvent, { staleSince }: Dependency): void {
    if (event.type !== 'freshness') this.rerun();
    else if (staleSince || this.reads?.staleSince) this.#schedule(staleSince ? STALE_GRACE_MS : 0);
  }

  #schedule(delayMs: number): void {
    if (this.members.size === 0) return;
    const dueAt = Math.max(performance.now() + delayMs, this.#restUntil);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#running) this.#arm();
  }

  #arm(): void {
    clearTimeout(this.#timer);
    const delayMs = Math.max(this.#dueAt, this.#restUntil) - performance.now();
    if (Number.isFinite(this.#dueAt)) this.#timer = setTimeout(() => void this.#run(), Math.max(0, delayMs));
  }

  async #run(): Promise<void> {
    this.#running = true;
    const leader = await this.#leader();
    if (!leader) return;
    const changed = this.#changed && [...this.#changed.values()];
    this.#changed = new Map();
    this.#dueAt = Number.POSITIVE_INFINITY;
    const busyBefore = performance.eventLoopUtilization().active;
    const startedAt = performance.now();
    const { reads, snapshot, update } = await this.#tracker.step(leader, changed);
    if (this.members.size === 0) return;

    // An expensive operation rests for as long as it worked, which leaves others at least half of the time.
    const worked = performance.eventLoopUtilization().active - busyBefore;
    this.#restUntil = Math.max(startedAt + WINDOW_MS, performance.now() + worked);
    this.reads = reads;
    const worthKeeping = snapshot && !snapshot.rest && snapshot.text.length <= MAX_KEPT_BYTES;
    this.#snapshot = worthKeeping && this.#changed?.size === 0 ? snapshot : undefined;
    this.#hold(this.#tracker.bytes + reads.bytes + (this.#snapshot?.text.length ?? 0));
    this.#stopFollowing?.();
    this.#stopFollowing = reads.dependencies.follow((event, source) => this.#heard(event, source));
    for (const member of this.members) {
      const message = member.primed ? update : snapshot;
      if (message) member.put(message);
    }

    this.#running = false;
    clearTimeout(this.#expiry);
    if (this.members.size === 0) return;
    if (reads.needsPolling || reads.undecided) this.rerun(POLL_MS);
    else if (Number.isFinite(reads.expiresAt))
      this.#expiry = setTimeout(() => this.rerun(), Math.max(0, reads.expiresAt - Date.now()));
    this.#arm();
  }

  /** A member whose rights are still those of the last run, so that one caller's loss does not disturb the rest. */
  async #leader(): Promise<Caller | undefined> {
    const asker = { streaming: true, signal: this.#tracker.closed };
    for (const { caller } of this.members.size > 1 ? [...this.members].slice(0, 3) : []) {
      if (await this.reads?.holdsFor(caller, undefined, asker).catch(() => false)) return caller;
    }
    return [...this.members][0]?.caller;
  }
}
