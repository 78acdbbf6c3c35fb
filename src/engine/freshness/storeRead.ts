import { indexValuesOf } from '../../cluster/cache/buckets.ts';
import { type Change, namespaceTopic } from '../../cluster/cache/store.ts';
import { keyOf } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import { ANY_CHANGE, type ChangeTest } from '../../query/views/changeTests.ts';

/** Which of a store's objects a read was about. Without `namespaces`, it can be those of any. */
export type Interest =
  /** These objects, by `keyOf`, whether or not they exist. */
  | { keys: readonly string[] }
  /** Those that an index files under these values. */
  | { namespaces?: readonly string[] | undefined; index: Index<never>; values: readonly string[] }
  /** Those whose change passes a test. Default: all. */
  | { namespaces?: readonly string[] | undefined; test?: ChangeTest };

export const NO_OBJECTS: Interest = { keys: [] };

/** The objects that appear in any namespace but these. */
export function inNewNamespace(namespaces: readonly string[]): Interest {
  const known = new Set(namespaces);
  return { test: (_, after) => after !== undefined && !known.has(after.metadata.namespace ?? '') };
}

/** Past these, every change counts, so that the record of a read stays small and quick to check. */
const MAX_NAMES = 20_000;
const MAX_TESTS = 64;

interface Tested {
  namespaces: ReadonlySet<string> | undefined;
  test: ChangeTest;
}

/** What one execution read of one store, as a test of whether a change can alter its answer. */
export class StoreRead {
  /** The store's revision when it was first read. */
  readonly revision: number;
  /** No change up to this revision has an effect. */
  unaffectedUntil: number;
  #everything = false;
  #names = 0;
  readonly #keys = new Set<string>();
  /** The namespaces in which every change counts. */
  readonly #namespaces = new Set<string>();
  readonly #buckets = new Map<Index<never>, Set<string>>();
  readonly #tests: Tested[] = [];
  /** Where the buckets and the tests apply; undefined for everywhere. */
  #scope: Set<string> | undefined = new Set();

  constructor(revision: number) {
    this.revision = this.unaffectedUntil = revision;
  }

  /** About what it holds in memory. */
  get bytes(): number {
    return 400 + this.#names * 80 + this.#tests.length * 1000;
  }

  /** Whether no object's change matters, but only the state of the store. */
  get isEmpty(): boolean {
    return !this.#everything && this.#names === 0 && this.#buckets.size === 0 && this.#tests.length === 0;
  }

  /** What to listen to, in order to hear of every change that `affectedBy` accepts. Undefined for all objects. */
  get topics(): string[] | undefined {
    if (this.#everything || !this.#scope) return undefined;
    return [...this.#keys, ...[...this.#namespaces, ...this.#scope].map((namespace) => namespaceTopic(namespace))];
  }

  add(interest: Interest): void {
    this.unaffectedUntil = this.revision;
    if (this.#everything) return;
    if ('keys' in interest) {
      this.#addNames(this.#keys, interest.keys);
    } else if ('index' in interest) {
      const values = this.#buckets.get(interest.index) ?? new Set();
      this.#buckets.set(interest.index, values);
      this.#addNames(values, interest.values);
      this.#widenScope(interest.namespaces);
    } else if (interest.test && interest.test !== ANY_CHANGE && this.#tests.length < MAX_TESTS) {
      this.#tests.push({ namespaces: interest.namespaces && new Set(interest.namespaces), test: interest.test });
      this.#widenScope(interest.namespaces);
    } else if (interest.namespaces) {
      this.#addNames(this.#namespaces, interest.namespaces);
    } else {
      this.#everything = true;
    }
  }

  /** Takes in another execution's read. Tests cannot be compared and would pile up, so all that they look at counts. */
  inherit(earlier: StoreRead): void {
    this.add(earlier.#everything ? {} : { keys: [...earlier.#keys] });
    this.add({ namespaces: [...earlier.#namespaces] });
    const namespaces = earlier.#scope && [...earlier.#scope];
    for (const [index, values] of earlier.#buckets) this.add({ namespaces, index, values: [...values] });
    if (earlier.#tests.length > 0) this.add({ namespaces });
  }

  affectedBy({ object, before, after }: Change): boolean {
    const { namespace = '' } = object.metadata;
    if (this.#everything || this.#namespaces.has(namespace)) return true;
    if (this.#keys.size > 0 && this.#keys.has(keyOf(object.metadata))) return true;
    if (this.#scope && !this.#scope.has(namespace)) return false;
    for (const [index, values] of this.#buckets) {
      const filed = [...indexValuesOf(index as Index, before), ...indexValuesOf(index as Index, after)];
      if (filed.some((value) => values.has(value))) return true;
    }
    try {
      return this.#tests.some(
        ({ namespaces, test }) => (!namespaces || namespaces.has(namespace)) && test(before, after),
      );
    } catch {
      // A column fails on this object. Running the operation again shows its caller that error.
      return true;
    }
  }

  #addNames(set: Set<string>, names: readonly string[]): void {
    this.#names -= set.size;
    for (const name of names) set.add(name);
    this.#names += set.size;
    if (this.#names > MAX_NAMES) this.#everything = true;
  }

  #widenScope(namespaces: readonly string[] | undefined): void {
    if (!namespaces) this.#scope = undefined;
    else if (this.#scope) this.#addNames(this.#scope, namespaces);
  }
}
