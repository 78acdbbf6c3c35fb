import { compareKeys, type KubeObject, type ObjectKey } from '../../object.ts';
import { firstWhere } from '../../query/binarySearch.ts';

/** Objects in namespace-then-name order. An array once handed out never changes. */
export class SortedList<T extends KubeObject> {
  #items: T[];
  #handedOut = false;

  constructor(sorted: T[] = []) {
    this.#items = sorted;
  }

  get size(): number {
    return this.#items.length;
  }

  snapshot(): readonly T[] {
    this.#handedOut = true;
    return this.#items;
  }

  get(key: ObjectKey): T | undefined {
    const item = this.#items[this.#position(key)];
    return item && compareKeys(item.metadata, key) === 0 ? item : undefined;
  }

  neighbour(key: ObjectKey): T | undefined {
    return this.#items[Math.max(0, this.#position(key) - 1)];
  }

  put(object: T): void {
    const last = this.#items.at(-1);
    if (!last || compareKeys(last.metadata, object.metadata) < 0) this.#writable().push(object);
    else this.#writable().splice(this.#position(object.metadata), this.get(object.metadata) ? 1 : 0, object);
  }

  remove(key: ObjectKey): void {
    if (this.get(key)) this.#writable().splice(this.#position(key), 1);
  }

  #writable(): T[] {
    if (this.#handedOut) this.#items = this.#items.slice();
    this.#handedOut = false;
    return this.#items;
  }

  #position(key: ObjectKey): number {
    return firstWhere(this.#items, (item) => compareKeys(item.metadata, key) >= 0);
  }
}
