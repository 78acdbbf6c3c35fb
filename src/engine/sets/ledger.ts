/**
 * The ledger is all that a set stores besides its members: which body is the latest, and how far it has got with each
 * object. It is gzipped JSON in the set's ConfigMap. Every change is conditional on the version that was read, so the
 * API server decides each race between two requests.
 */
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { GateError, hasCode, ignoring } from '../../base/errors.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import { version } from '../../base/version.ts';
import { equalJson } from '../../encoding/json.ts';
import { type JsonObject, type KubeObject, keyOf, valueAt } from '../../kube/object.ts';
import { runDetailsSchema } from '../runs/objectKey.ts';
import { RUN_ACTIONS } from '../runs/runObject.ts';
import type { Session } from '../session.ts';
import { NO_VERSION } from '../writes/apply.ts';
import type { WriteRequest } from '../writes/door.ts';
import { MANAGERS } from '../writes/ownership.ts';
import { fetchStored } from '../writes/plan.ts';
import { despiteLostReplies } from './lostReplies.ts';
import { ID_LABEL, idOfSet, memberId, parentOf, type SetName } from './membership.ts';
import { APPLY_SETS } from './setKind.ts';

const entrySchema = z.object({
  /** As kubectl spells it: `deployments.apps`. */
  resource: z.string(),
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
  /** Absent for an object that does not exist, but that a superseded request may be about to create. */
  action: z.enum(RUN_ACTIONS).optional(),
  /** Whether the set may have applied it. That is stored before the write, and cleared after the prune. */
  member: z.boolean(),
  /** `writing` is stored before the action's requests are sent, and `written` after they were answered. */
  stage: z.enum(['waiting', 'writing', 'written']),
  /** A superseded request may still have a write to it under way. See `fence.ts`. */
  contested: z.literal(true).optional(),
  uid: z.string().optional(),
  /** See `ownershipDigestOf`. */
  ownership: z.string().optional(),
  /** What the id of the write's run would hold. */
  run: runDetailsSchema.optional(),
  isTask: z.literal(true).optional(),
  /** How a task ended. It is stored because its Job may be deleted. */
  outcome: z.enum(['SUCCEEDED', 'FAILED']).optional(),
  /** Why the API server refused the write. */
  failure: z.string().optional(),
  /** Why it is left alone or has to wait, or how it failed. */
  message: z.string().optional(),
});

const FORMAT_VERSION = 1;

const ledgerSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  /** A random name for the latest body. A repeat of that body keeps it. */
  revision: z.string(),
  /** See `contentDigestOf`. Empty while the set is being removed. */
  content: z.string(),
  salt: z.string(),
  /** When the revision's first request arrived, in milliseconds since 1970. */
  requestedAt: z.number(),
  /** Which hooks this revision runs. */
  occasion: z.enum(['install', 'upgrade']),
  /** Whether any revision has succeeded. Until then, each is an install. */
  installed: z.boolean(),
  entries: z.array(entrySchema),
});

export type Entry = z.infer<typeof entrySchema>;
export type Ledger = Omit<z.infer<typeof ledgerSchema>, 'version'>;
/** By the entries' ids. Each must bear being repeated, and on an entry that others have changed. */
export type EntryChanges = ReadonlyMap<string, (entry: Entry) => Entry>;

const DATA_KEY = 'ledger.json.gz';
const MAX_UNPACKED_BYTES = 16 << 20;
const TOOLING = 'applyset.kubernetes.io/tooling';
const MAX_ATTEMPTS = 20;

export function toConfigMap(set: SetName, ledger: Ledger, precondition?: JsonObject): JsonObject {
  const members = ledger.entries.filter(({ member }) => member);
  const list = (texts: string[]): string => [...new Set(texts)].sort().join(',');
  const namespaces = members.flatMap(({ namespace }) => (namespace && namespace !== set.namespace ? namespace : []));
  const annotations = {
    [TOOLING]: `kubegate/v${version}`,
    'applyset.kubernetes.io/contains-group-kinds': list(
      members.map(({ kind, resource }) => resource.replace(/^[^.]*/, () => kind)),
    ),
    'applyset.kubernetes.io/additional-namespaces': list(namespaces),
  };
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { ...parentOf(set), ...precondition, labels: { [ID_LABEL]: idOfSet(set) }, annotations },
    binaryData: { [DATA_KEY]: gzipSync(JSON.stringify({ version: FORMAT_VERSION, ...ledger })).toString('base64') },
  };
}

export function fromConfigMap(set: SetName, configMap: KubeObject): Ledger {
  const { labels, annotations } = configMap.metadata;
  const refuse = (why: string): GateError => new GateError('CONFLICT', `The ConfigMap ${keyOf(parentOf(set))} ${why}.`);
  if (labels?.[ID_LABEL] !== idOfSet(set) || !annotations?.[TOOLING]?.startsWith('kubegate/'))
    throw refuse("is not one of kubegate's apply sets. Give the set another name");
  try {
    const packed = Buffer.from(String(valueAt(configMap, ['binaryData', DATA_KEY])), 'base64');
    const json = gunzipSync(packed, { maxOutputLength: MAX_UNPACKED_BYTES }).toString();
    const { version: _, ...ledger } = ledgerSchema.parse(JSON.parse(json));
    return ledger;
  } catch {
    throw refuse('is damaged, or was written by a later version of kubegate');
  }
}

type Version = Pick<KubeObject['metadata'], 'uid' | 'resourceVersion'>;

/** Thrown to end a request whose body is no longer the latest. */
export class Superseded extends Error {}

/** One request's access to one set's ledger in one cluster, as the caller. */
export class LedgerStore {
  /** As last read or written. Undefined if there is no such set. */
  ledger: Ledger | undefined;
  readonly set: SetName;
  #stored: Version | undefined;
  #entries: Map<string, Entry> | undefined;

  constructor(set: SetName) {
    this.set = set;
  }

  entry(id: string): Entry | undefined {
    this.#entries ??= new Map(this.ledger?.entries.map((entry) => [memberId(entry), entry]));
    return this.#entries.get(id);
  }

  /** Gives the same object for as long as the ledger has not changed. */
  async read(session: Session): Promise<Ledger | undefined> {
    const stored = await fetchStored(session, APPLY_SETS, parentOf(this.set)).catch(ignoring('NOT_FOUND'));
    if (stored?.metadata.resourceVersion === this.#stored?.resourceVersion) return this.ledger;
    await session.execution.account.turn();
    this.#keep(stored, stored && fromConfigMap(this.set, stored));
    return this.ledger;
  }

  /** Throws Superseded unless this revision is still the latest. */
  async verify(session: Session, revision: string): Promise<void> {
    if ((await this.read(session))?.revision !== revision) throw new Superseded();
  }

  /** Stores the ledger in place of the one that was last read. If that is no longer the latest, it is a CONFLICT. */
  async replace(session: Session, ledger: Ledger): Promise<void> {
    await this.#replace(session, this.ledger, this.#stored, ledger);
  }

  async #replace(
    session: Session,
    known: Ledger | undefined,
    stored: Version | undefined,
    ledger: Ledger,
  ): Promise<void> {
    const { account } = session.execution;
    if (known && (await account.run(areEqual(ledger, known)))) {
      if ((await this.read(session)) !== known) throw new GateError('CONFLICT', 'Another request has changed the set.');
      return;
    }
    await account.turn();
    const request = this.#applying(ledger, stored ?? { resourceVersion: NO_VERSION });
    this.#keep(await this.#send(session, 'apply', request), ledger);
  }

  /** Changes the ledger of this revision. */
  async update(session: Session, revision: string, changes: EntryChanges, head?: { installed: true }): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const [known, stored] = [this.ledger, this.#stored];
      if (known?.revision !== revision) throw new Superseded();
      const entries = await session.execution.account.run(changed(known, changes));
      try {
        return await this.#replace(session, known, stored, { ...known, ...head, entries });
      } catch (error) {
        if (!hasCode(error, 'CONFLICT', 'OUTCOME_UNKNOWN') || attempt === MAX_ATTEMPTS) throw error;
        await this.read(session);
      }
    }
  }

  /** Checks, with a dry run, that the caller could store this ledger, and then perhaps delete it. */
  async rehearse(session: Session, ledger: Ledger, deletes: boolean): Promise<void> {
    await this.#send(session, 'apply', this.#applying(ledger, undefined), 'plan');
    if (deletes) await this.#send(session, 'delete', this.#deleting(undefined), 'plan');
  }

  /** Deletes the ledger, unless it has become that of another revision. */
  async delete(session: Session, revision: string): Promise<void> {
    while ((await this.read(session))?.revision === revision)
      await despiteLostReplies(() => this.#send(session, 'delete', this.#deleting(this.#stored)))
        .then(() => this.#keep(undefined, undefined))
        .catch(ignoring('CONFLICT', 'NOT_FOUND'));
  }

  #applying(ledger: Ledger, precondition: JsonObject | undefined): WriteRequest {
    return {
      method: 'PATCH',
      ref: APPLY_SETS,
      target: parentOf(this.set),
      contentType: 'application/apply-patch+yaml',
      body: toConfigMap(this.set, ledger, precondition),
      query: { fieldManager: MANAGERS.apply, force: true },
    };
  }

  #deleting(preconditions: JsonObject | undefined): WriteRequest {
    return { method: 'DELETE', ref: APPLY_SETS, target: parentOf(this.set), body: { preconditions } };
  }

  async #send(session: Session, verb: string, request: WriteRequest, step?: 'plan'): Promise<KubeObject> {
    const mutation = { verb, kind: APPLY_SETS, ...request.target, step };
    return (await session.fork().write(mutation, (writer) => writer.send(request))).object;
  }

  #keep(stored: KubeObject | undefined, ledger: Ledger | undefined): void {
    this.#stored = stored && { uid: stored.metadata.uid, resourceVersion: stored.metadata.resourceVersion };
    this.ledger = ledger;
    this.#entries = undefined;
  }
}

/** A change may compute an object's digests, and a set can have thousands. */
function* changed(ledger: Ledger, changes: EntryChanges): Work<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of ledger.entries) {
    if (overdue()) yield;
    entries.push(changes.get(memberId(entry))?.(entry) ?? entry);
  }
  return entries;
}

/** Whether they would be stored alike: the order of keys and undefined values make no difference. */
function* areEqual({ entries, ...head }: Ledger, { entries: others, ...otherHead }: Ledger): Work<boolean> {
  const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
  if (entries.length !== others.length || !equalJson(head, otherHead)) return false;
  for (const [index, entry] of entries.entries()) {
    if (overdue()) yield;
    if (entry !== others[index] && !equalJson(asStored(entry), asStored(others[index]))) return false;
  }
  return true;
}
