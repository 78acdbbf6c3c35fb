/**
 * A list that is kept in one annotation of an object, as the JSON `{ version: 1, uid, entries }`. The uid ties it to
 * that object, so that a copy of the manifest starts empty.
 *
 * What earlier releases stored must stay readable, so an entry's format grows only by optional fields.
 */
import { z } from 'zod';
import type { KubeObject } from './object.ts';

const FORMAT_VERSION = 1;

const envelope = z.object({
  version: z.literal(FORMAT_VERSION),
  uid: z.string(),
  entries: z.array(z.unknown()),
});

export class StoredList<Entry> {
  readonly #annotation: string;
  readonly #entry: z.ZodType<Entry>;
  readonly #parsed = new WeakMap<KubeObject, readonly Entry[] | undefined>();

  constructor(annotation: string, entry: z.ZodType<Entry>) {
    this.#annotation = annotation;
    this.#entry = entry;
  }

  /** Oldest first, without the damaged ones. Empty when the annotation is absent, unreadable, or another object's. */
  read(object: KubeObject): readonly Entry[] {
    return this.#entries(object) ?? [];
  }

  /** Whether the object has a readable list of its own, even an empty one. */
  isOn(object: KubeObject): boolean {
    return this.#entries(object) !== undefined;
  }

  /** The annotation to merge into the object so that it holds exactly these entries. */
  write(object: KubeObject, list: readonly Entry[]): Record<string, string> {
    const { uid } = object.metadata;
    // Parsing puts the fields in one order, so that equal entries give equal text.
    const entries = list.map((entry) => this.#entry.parse(entry));
    return { [this.#annotation]: JSON.stringify({ version: FORMAT_VERSION, uid, entries }) };
  }

  #entries(object: KubeObject): readonly Entry[] | undefined {
    const stored = object.metadata.annotations?.[this.#annotation];
    if (stored === undefined) return undefined;
    if (!this.#parsed.has(object)) this.#parsed.set(object, this.#parse(stored, object.metadata.uid));
    return this.#parsed.get(object);
  }

  #parse(stored: string, owner: string): Entry[] | undefined {
    try {
      const { uid, entries } = envelope.parse(JSON.parse(stored));
      return uid === owner ? entries.flatMap((entry) => this.#entry.safeParse(entry).data ?? []) : undefined;
    } catch {
      return undefined;
    }
  }
}
