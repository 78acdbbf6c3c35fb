/**
 * Runs one operation again and again, and works out what is news each time. For a live query that is the whole
 * answer. For a watch it is the difference from what subscribers hold: the tracker renders the objects that may have
 * changed (a probe), and compares each row with a hash of the one that was sent.
 */
import { hash } from 'node:crypto';
import { overdue, run, type Work } from '../../base/scheduler.ts';
import type { Caller } from '../../identity/caller.ts';
import { type FullKey, fullKeyOf, fullKeyText, type KubeObject } from '../../kube/object.ts';
import { type AnyKind, isAnyKind } from '../../model/anyKind.ts';
import type { Skipped } from '../../query/clusterScope.ts';
import { Dependencies } from '../freshness/dependencies.ts';
import type { ReadLog } from '../freshness/readLog.ts';
import { listObjects } from '../reads/list.ts';
import { idOf } from '../reads/objectId.ts';
import type { ChangeSource, Changes, Message, Operation, Removed, Rendered } from './operation.ts';

export interface Step {
  reads: ReadLog;
  /** For those who have everything so far; undefined when nothing that they selected has changed. */
  update: Message | undefined;
  /** For those who have nothing; undefined when only some objects were looked at. */
  snapshot: Message | undefined;
}

/** A watched object as subscribers hold it. */
interface Sent extends Removed {
  row: string;
}

/** Objects, with the hash of each one's row. */
interface Hashed {
  objects: readonly KubeObject[];
  hashes: readonly string[];
}

interface Probe {
  /** The first page of the matches as a reset, or else a live query's answer or a failure. */
  rendered: Rendered;
  /** Undefined unless it is a watch that succeeded. */
  matches: Hashed | undefined;
  skipped: readonly Skipped[];
}

export interface TrackerHost {
  /** Is told of each watched object that needs another look, and of no key when all do. */
  changed(key: FullKey | undefined): void;
  /** Is asked before rows are remembered. If it says no, it has ended all subscriptions. */
  hold(bytes: number): boolean;
}

/** Measured: a Sent, with its key and its entry in the map. */
const BYTES_PER_ROW = 320;

export class Tracker {
  readonly #operation: Operation;
  readonly #host: TrackerHost;
  /** By `fullKeyText`. Undefined for a live query, and after a failure. */
  #sent: Map<string, Sent> | undefined;
  #reads: ReadLog | undefined;
  /** The clusters that were skipped, with their codes. When this changes, subscribers get a reset. */
  #skipped = '';
  /** Set for a watch of several kinds, whose removals say which kind each was of. */
  #anyKind: AnyKind | undefined;
  /** The most objects in one message. */
  #pageSize = 1;
  #stopFollowing: (() => void) | undefined;
  readonly #closing = new AbortController();

  constructor(operation: Operation, host: TrackerHost) {
    this.#operation = operation;
    this.#host = host;
  }

  /** About what it holds in memory. */
  get bytes(): number {
    return (this.#sent?.size ?? 0) * BYTES_PER_ROW;
  }

  /** Aborts on `close`, which ends the access reviews that a run under way has queued. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    this.#closing.abort();
    this.#stopFollowing?.();
  }

  /** With `changed`, a watch looks at those objects alone, so that one event costs the same however many there are. */
  async step(caller: Caller, changed: FullKey[] | undefined): Promise<Step> {
    const [sent, earlier] = [this.#sent, this.#reads];
    const only = sent && changed;
    const { rendered, matches, skipped } = await this.#probe(caller, only);
    const { reads } = rendered;
    const skippedNow = JSON.stringify(skipped.map(({ cluster, resource, code }) => [cluster, resource, code]));
    const continues = sent && matches && earlier && skippedNow === this.#skipped;
    if (only && !(continues && reads.inheritDecisions(earlier))) return this.step(caller, undefined);
    if (only && earlier) reads.inheritReads(earlier, true);
    this.#reads = reads;
    this.#skipped = skippedNow;

    const snapshot = only ? undefined : this.#message(rendered, true, matches, reads, skipped);
    const held = matches && (continues ? sent : new Map<string, Sent>());
    this.#sent = held;
    const news = held && matches && (await run(compare(held, matches, only, caller.home, this.#anyKind), caller.id));
    if (!continues || !news) return { reads, snapshot, update: snapshot };
    const { upserted, removed } = news;
    const freshnessChanged = Boolean(earlier.staleSince) !== Boolean(reads.staleSince);
    if (upserted.objects.length + removed.length === 0 && !freshnessChanged)
      return { reads, snapshot, update: undefined };

    const update = await this.#renderPage(caller, reads, upserted, { removed, skipped });
    if (!update.rows) this.#sent = undefined;
    return { reads, snapshot, update: this.#message(update, !update.rows, upserted, reads, skipped) };
  }

  /** Renders the objects that match as if all were new, which shows what each would look like. */
  async #probe(caller: Caller, only: FullKey[] | undefined): Promise<Probe> {
    let objects: readonly KubeObject[] = [];
    let skipped: readonly Skipped[] = [];
    const listAll: ChangeSource = async (execution, kind, args) => {
      const dependencies = new Dependencies();
      const listing = await listObjects(execution, kind, args, { watch: { only, dependencies } });
      this.#follow(dependencies);
      [objects, skipped] = [await listing.all(), listing.skipped];
      if (!this.#host.hold((only ? this.bytes : 0) + objects.length * BYTES_PER_ROW))
        throw execution.account.exceed('maxCallerBytes');
      this.#pageSize = execution.limits.maxItems;
      this.#anyKind = isAnyKind(kind) ? kind : undefined;
      return { reset: true, removed: [], skipped, ...this.#firstPageOf(objects) };
    };
    const rendered = await this.#operation.render(caller, listAll, this.closed);
    if (!rendered.rows) return { rendered, matches: undefined, skipped };

    const { reads } = rendered;
    const hashes = await run(hashesOf(rendered.rows), caller.id);
    for (let start = this.#pageSize; start < objects.length && !this.closed.aborted; start += this.#pageSize) {
      const upserted = objects.slice(start, start + this.#pageSize);
      const page = await this.#render(caller, reads, { reset: false, more: true, upserted, removed: [], skipped });
      if (!reads.inheritDecisions(page.reads)) reads.undecided = true;
      reads.inheritReads(page.reads, false);
      if (!page.rows) return { rendered: { ...page, reads }, matches: undefined, skipped };
      for (const each of await run(hashesOf(page.rows), caller.id)) hashes.push(each);
    }
    return { rendered, matches: { objects, hashes }, skipped };
  }

  /** The old list is followed until the new one is, so that no change falls between the two. */
  #follow(dependencies: Dependencies): void {
    if (this.closed.aborted) return;
    this.#stopFollowing?.();
    this.#stopFollowing = dependencies.follow((event) => {
      if (event.type !== 'freshness') this.#host.changed('object' in event ? fullKeyOf(event.object) : undefined);
    });
  }

  #firstPageOf(objects: readonly KubeObject[]): Pick<Changes, 'upserted' | 'more'> {
    return { upserted: objects.slice(0, this.#pageSize), more: objects.length > this.#pageSize };
  }

  /**
   * The pages after the first are not kept, since together they can be larger than the memory. Each subscriber has
   * them rendered again, one at a time and as fast as it reads.
   */
  #message(
    { rows, ...rendered }: Rendered,
    whole: boolean,
    all: Hashed | undefined,
    listed: ReadLog,
    skipped: readonly Skipped[],
  ): Message {
    const message: Message = { whole: whole ? digest(rendered.text) : undefined, ...rendered };
    if (!rows || !all || all.objects.length <= this.#pageSize) return message;
    const left = { objects: all.objects.slice(this.#pageSize), hashes: all.hashes.slice(this.#pageSize) };
    message.rest = async (caller) => {
      const page = await this.#renderPage(caller, listed, left, { removed: [], skipped });
      // Without this page the subscriber's state would be silently short.
      return this.#message({ ...page, last: page.last || !page.rows }, false, left, listed, skipped);
    };
    return message;
  }

  /** Renders the first page of these objects. */
  async #renderPage(
    caller: Caller,
    listed: ReadLog,
    { objects, hashes }: Hashed,
    others: Pick<Changes, 'removed' | 'skipped'>,
  ): Promise<Rendered> {
    const page = await this.#render(caller, listed, { reset: false, ...others, ...this.#firstPageOf(objects) });
    // A row shows related objects as they are now, which may not be as the probe saw them. It is then sent once more.
    for (const [at, row] of (await run(hashesOf(page.rows ?? []), caller.id)).entries()) {
      if (row === hashes[at]) continue;
      const key = fullKeyOf(objects[at] as KubeObject);
      const sent = this.#sent?.get(fullKeyText(key));
      if (sent) sent.row = '';
      this.#host.changed(key);
    }
    return page;
  }

  /** Renders objects that another execution listed, so the message is good only for callers who pass its checks. */
  #render(caller: Caller, listed: ReadLog, changes: Changes): Promise<Rendered> {
    const given: ChangeSource = async ({ reads }) => {
      if (!reads.inheritDecisions(listed)) reads.undecided = true;
      reads.fetchedBy = listed.fetchedBy;
      reads.markStale(listed.staleSince);
      return changes;
    };
    return this.#operation.render(caller, given, this.closed);
  }
}

/** Brings `sent` up to date with the matches among the objects that were looked at, and gives the difference. */
function* compare(
  sent: Map<string, Sent>,
  matches: Hashed,
  lookedAt: readonly FullKey[] | undefined,
  home: string,
  anyKind: AnyKind | undefined,
): Work<{ upserted: Hashed; removed: Removed[] }> {
  const upserted = { objects: [] as KubeObject[], hashes: [] as string[] };
  const removed: Removed[] = [];
  const remove = ({ row: _, ...object }: Sent): void => void removed.push(object);
  const matched = new Set<string>();
  for (const [at, object] of matches.objects.entries()) {
    const place = fullKeyOf(object);
    const [key, id, row] = [fullKeyText(place), idOf(object, home), matches.hashes[at] ?? ''];
    const before = sent.get(key);
    matched.add(key);
    if (before && before.id !== id) remove(before);
    if (before?.id !== id || before.row !== row) {
      const { name, namespace, cluster } = place;
      sent.set(key, { id, name, namespace, cluster, resource: anyKind?.kindOf(object)?.resource, row });
      upserted.objects.push(object);
      upserted.hashes.push(row);
    }
    if (overdue()) yield;
  }
  for (const key of lookedAt?.map(fullKeyText) ?? sent.keys()) {
    const before = matched.has(key) ? undefined : sent.get(key);
    if (before) remove(before);
    if (before) sent.delete(key);
    if (overdue()) yield;
  }
  return { upserted, removed };
}

function* hashesOf(rows: readonly string[]): Work<string[]> {
  const hashes: string[] = [];
  for (const row of rows) {
    hashes.push(digest(row));
    if (overdue()) yield;
  }
  return hashes;
}

/** What was sent is kept as hashes, so an idle subscription costs little however large its answer. */
function digest(text: string): string {
  return hash('sha1', text, 'base64');
}
