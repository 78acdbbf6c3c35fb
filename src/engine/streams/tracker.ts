import { hash } from 'node:crypto';
import type { Store } from '../../cluster/cache/store.ts';
import type { Caller } from '../../identity/caller.ts';
import { type KubeObject, keyOf, type ObjectKey } from '../../object.ts';
import { listObjects } from '../list.ts';
import { idOf } from '../objectId.ts';
import type { ReadLog } from '../readLog.ts';
import type { DeletedResource } from '../writes/write.ts';
import type { Message, Operation, Rendered } from './operation.ts';

export interface Step {
  reads: ReadLog;
  /** For those who have everything so far; undefined when nothing that they selected has changed. */
  update: Message | undefined;
  /** For those who have nothing; undefined when only some objects were looked at. */
  snapshot: Message | undefined;
}

interface Sent {
  object: DeletedResource;
  row: string;
}

/** Runs one operation again and again, and works out what is news each time. */
export class Tracker {
  /** For a watch, the store whose changes can be followed object by object. */
  watched: Store | undefined;
  readonly #operation: Operation;
  /** What subscribers hold, by key. Undefined for a live query, and after a failure. */
  #sent: Map<string, Sent> | undefined;
  #reads: ReadLog | undefined;

  constructor(operation: Operation) {
    this.#operation = operation;
  }

  /** With `changed`, a watch looks at those objects alone, so that one event costs the same however many there are. */
  async step(caller: Caller, changed: readonly ObjectKey[] | undefined): Promise<Step> {
    const partial = this.#sent && changed;
    const { probe, matches } = await this.#probe(caller, partial ?? 'all');
    if (partial && !(probe.rows && this.#reads && probe.reads.inherit(this.#reads)))
      return this.step(caller, undefined);

    const wasStale = this.#reads?.staleSince;
    const { reads } = probe;
    this.#reads = reads;
    const snapshot = partial ? undefined : toMessage(probe, true);
    const sent = this.#sent;
    if (!sent || !probe.rows) {
      this.#sent = probe.rows && this.#record(new Map(), matches, probe.rows);
      return { reads, snapshot, update: snapshot };
    }

    const ids = new Set(matches.map(idOf));
    const removed = (partial?.map(keyOf) ?? [...sent.keys()])
      .flatMap((key) => sent.get(key)?.object ?? [])
      .filter(({ id }) => !ids.has(id));
    for (const object of removed) sent.delete(keyOf(object));
    const upserted = matches.filter(
      ({ metadata }, index) => sent.get(keyOf(metadata))?.row !== digest(probe.rows?.[index]),
    );
    if (removed.length + upserted.length === 0 && Boolean(wasStale) === Boolean(reads.staleSince)) {
      return { reads, snapshot, update: undefined };
    }

    const update = await this.#operation.render(caller, async (session) => {
      if (!session.reads.inherit(reads)) session.reads.undecided = true;
      session.reads.fetchedBy = reads.fetchedBy;
      return { reset: false, upserted, removed };
    });
    this.#sent = update.rows && this.#record(sent, upserted, update.rows);
    return { reads, snapshot, update: toMessage(update, !update.rows) };
  }

  /** Renders the objects that match as if all were new, which shows what each would look like. */
  async #probe(
    caller: Caller,
    watched: readonly ObjectKey[] | 'all',
  ): Promise<{ probe: Rendered; matches: readonly KubeObject[] }> {
    let matches: readonly KubeObject[] = [];
    const probe = await this.#operation.render(caller, async (session, kind, args) => {
      matches = (await listObjects(session, kind, args, { watched })).items();
      this.watched = session.backend.cache.peek(kind)?.store;
      return { reset: true, upserted: matches, removed: [] };
    });
    return { probe, matches };
  }

  #record(sent: Map<string, Sent>, objects: readonly KubeObject[], rows: readonly string[]): Map<string, Sent> {
    objects.forEach((object, index) => {
      const { name, namespace } = object.metadata;
      sent.set(keyOf(object.metadata), { object: { id: idOf(object), name, namespace }, row: digest(rows[index]) });
    });
    return sent;
  }
}

function toMessage({ rows: _, ...rendered }: Rendered, whole: boolean): Message {
  return { ...rendered, whole: whole ? digest(rendered.text) : undefined };
}

/** What was sent is kept as hashes, so an idle subscription costs little however large its answer. */
function digest(text = ''): string {
  return hash('sha1', text, 'base64');
}
