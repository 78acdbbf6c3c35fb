import { hash } from 'node:crypto';
import type { Caller } from '../../identity/caller.ts';
import { type ClusterKey, clusterKeyOf, type KubeObject, keyAcrossClusters } from '../../object.ts';
import type { Skipped } from '../../query/clusterScope.ts';
import { listObjects } from '../list.ts';
import { idOf } from '../objectId.ts';
import type { Dependency, ReadLog } from '../readLog.ts';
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
  /** For a watch, the stores whose changes can be followed object by object. */
  watched = new Set<Dependency | undefined>();
  readonly #operation: Operation;
  /** What subscribers hold, by key. Undefined for a live query, and after a failure. */
  #sent: Map<string, Sent> | undefined;
  #reads: ReadLog | undefined;
  /** The clusters that were skipped, with their codes. When this changes, subscribers get a reset. */
  #skipped = '';

  constructor(operation: Operation) {
    this.#operation = operation;
  }

  /** With `changed`, a watch looks at those objects alone, so that one event costs the same however many there are. */
  async step(caller: Caller, changed: ClusterKey[] | undefined): Promise<Step> {
    const partial = this.#sent && changed;
    const { probe, matches, skipped } = await this.#probe(caller, partial ?? 'all');
    const skippedNow = JSON.stringify(skipped.map(({ cluster, code }) => [cluster, code]));
    const sameClusters = skippedNow === this.#skipped;
    if (partial && !(probe.rows && sameClusters && this.#reads && probe.reads.inherit(this.#reads)))
      return this.step(caller, undefined);

    const wasStale = this.#reads?.staleSince;
    const { reads } = probe;
    this.#reads = reads;
    this.#skipped = skippedNow;
    const snapshot = partial ? undefined : toMessage(probe, true);
    const sent = this.#sent;
    if (!sent || !probe.rows || !sameClusters) {
      this.#sent = probe.rows && this.#record(caller, new Map(), matches, probe.rows);
      return { reads, snapshot, update: snapshot };
    }

    const ids = new Set(matches.map((object) => idOf(object, caller.home)));
    const removed = (partial?.map(keyAcrossClusters) ?? [...sent.keys()])
      .flatMap((key) => sent.get(key)?.object ?? [])
      .filter(({ id }) => !ids.has(id));
    for (const object of removed) sent.delete(keyAcrossClusters(object));
    const upserted = matches.filter(
      (object, index) => sent.get(keyAcrossClusters(clusterKeyOf(object)))?.row !== digest(probe.rows?.[index]),
    );
    if (removed.length + upserted.length === 0 && Boolean(wasStale) === Boolean(reads.staleSince)) {
      return { reads, snapshot, update: undefined };
    }

    const update = await this.#operation.render(caller, async (execution) => {
      if (!execution.reads.inherit(reads)) execution.reads.undecided = true;
      execution.reads.fetchedBy = reads.fetchedBy;
      return { reset: false, upserted, removed, skipped };
    });
    this.#sent = update.rows && this.#record(caller, sent, upserted, update.rows);
    return { reads, snapshot, update: toMessage(update, !update.rows) };
  }

  /** Renders the objects that match as if all were new, which shows what each would look like. */
  async #probe(
    caller: Caller,
    watched: ClusterKey[] | 'all',
  ): Promise<{ probe: Rendered; matches: readonly KubeObject[]; skipped: readonly Skipped[] }> {
    let matches: readonly KubeObject[] = [];
    let skipped: readonly Skipped[] = [];
    const probe = await this.#operation.render(caller, async (execution, kind, args) => {
      const listing = await listObjects(execution, kind, args, { watched });
      [matches, skipped] = [listing.items(), listing.skipped];
      this.watched = new Set(execution.sessions.map((session) => session.storeOf(kind)));
      return { reset: true, upserted: matches, removed: [], skipped };
    });
    return { probe, matches, skipped };
  }

  #record(
    { home }: Caller,
    sent: Map<string, Sent>,
    objects: readonly KubeObject[],
    rows: readonly string[],
  ): Map<string, Sent> {
    objects.forEach((object, index) => {
      const key = clusterKeyOf(object);
      sent.set(keyAcrossClusters(key), {
        object: { id: idOf(object, home), name: key.name, namespace: key.namespace, cluster: key.cluster },
        row: digest(rows[index]),
      });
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
