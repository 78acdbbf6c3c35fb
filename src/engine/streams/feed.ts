import type { StoreEvent } from '../../cluster/cache/store.ts';
import type { Caller } from '../../identity/caller.ts';
import { type ClusterKey, clusterKeyOf, keyAcrossClusters, keyOf } from '../../object.ts';
import type { Dependency, ReadLog } from '../readLog.ts';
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

/** One operation, run once for all who subscribe to it, whenever something that it read changes. */
export class Feed {
  readonly members = new Set<Mailbox>();
  /** Of the latest run. */
  reads: ReadLog | undefined;
  readonly #tracker: Tracker;
  readonly #listening = new Map<Dependency, () => void>();
  #snapshot: Message | undefined;
  /** The watched objects that have changed; undefined when everything has to be looked at. */
  #changed: Map<string, ClusterKey> | undefined;
  /** Events that came during a run, to be judged by what that run turns out to have read. */
  #during: [Dependency, StoreEvent][] | undefined;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Number.POSITIVE_INFINITY;
  #restUntil = 0;

  constructor(operation: Operation) {
    this.#tracker = new Tracker(operation);
  }

  join(member: Mailbox): void {
    this.members.add(member);
    if (this.#snapshot?.reads.current && !this.#during) member.put(this.#snapshot);
    else this.rerun();
  }

  leave(member: Mailbox): void {
    this.members.delete(member);
    if (this.members.size > 0) return;
    clearTimeout(this.#timer);
    for (const stop of this.#listening.values()) stop();
  }

  /** Looks at everything again. */
  rerun(delayMs = 0): void {
    this.#changed = undefined;
    this.#snapshot = undefined;
    this.#schedule(delayMs);
  }

  #heard(store: Dependency, event: StoreEvent): void {
    const keys = this.reads?.stores.get(store)?.keys;
    if (this.#during) {
      this.#during.push([store, event]);
    } else if (event.type === 'freshness') {
      if (store.staleSince || this.reads?.staleSince) this.#schedule(store.staleSince ? STALE_GRACE_MS : 0);
    } else if (event.type === 'reset' || !keys || keys.has(keyOf(event.object.metadata))) {
      this.rerun();
    } else if (this.#tracker.watched.has(store)) {
      const key = clusterKeyOf(event.object);
      this.#changed?.set(keyAcrossClusters(key), key);
      this.#schedule(0);
    }
  }

  #schedule(delayMs: number): void {
    if (this.members.size === 0) return;
    const dueAt = Math.max(performance.now() + delayMs, this.#restUntil);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#during) this.#arm();
  }

  #arm(): void {
    clearTimeout(this.#timer);
    const delayMs = Math.max(this.#dueAt, this.#restUntil) - performance.now();
    if (Number.isFinite(this.#dueAt)) this.#timer = setTimeout(() => void this.#run(), Math.max(0, delayMs));
  }

  async #run(): Promise<void> {
    const during: [Dependency, StoreEvent][] = [];
    this.#during = during;
    const leader = await this.#leader();
    if (!leader) return;
    const changed = this.#changed && [...this.#changed.values()];
    this.#changed = new Map();
    this.#dueAt = Number.POSITIVE_INFINITY;
    const usage = process.cpuUsage();
    const startedAt = performance.now();
    const { reads, snapshot, update } = await this.#tracker.step(leader, changed);
    if (this.members.size === 0) return;

    // An expensive operation rests for as long as it worked, which leaves others at least half of the time.
    const worked = Math.min(performance.now() - startedAt, process.cpuUsage(usage).user / 1000);
    this.#restUntil = Math.max(startedAt + WINDOW_MS, performance.now() + worked);
    this.reads = reads;
    this.#snapshot = this.#changed && snapshot && snapshot.text.length <= MAX_KEPT_BYTES ? snapshot : undefined;
    for (const member of this.members) {
      const message = member.primed ? update : snapshot;
      if (message) member.put(message);
    }

    this.#during = undefined;
    this.#listenTo(reads);
    for (const [store, event] of during) if (reads.stores.has(store)) this.#heard(store, event);
    if (reads.fetchedBy !== undefined || reads.undecided) this.rerun(POLL_MS);
    else if (Number.isFinite(reads.expiresAt)) this.rerun(reads.expiresAt - Date.now());
    this.#arm();
  }

  /** A member whose rights are still those of the last run, so that one caller's loss does not disturb the rest. */
  async #leader(): Promise<Caller | undefined> {
    for (const { caller } of [...this.members].slice(0, 3)) {
      if (await this.reads?.holdsFor(caller).catch(() => false)) return caller;
    }
    return [...this.members][0]?.caller;
  }

  #listenTo({ stores }: ReadLog): void {
    for (const [store, stop] of this.#listening) {
      if (stores.has(store)) continue;
      stop();
      this.#listening.delete(store);
    }
    for (const [store, { revision }] of stores) {
      if (this.#listening.has(store)) continue;
      this.#listening.set(
        store,
        store.listen((event) => this.#heard(store, event)),
      );
      if (store.revision !== revision) this.rerun();
    }
  }
}
