/** A binary heap, from which the least item comes first. */
export class Heap<T> {
  readonly #items: T[] = [];
  readonly #compare: (a: T, b: T) => number;

  constructor(compare: (a: T, b: T) => number) {
    this.#compare = compare;
  }

  push(item: T): void {
    const items = this.#items;
    let at = items.length;
    for (let parent = (at - 1) >> 1; at > 0 && this.#compare(item, items[parent] as T) < 0; parent = (at - 1) >> 1) {
      items[at] = items[parent] as T;
      at = parent;
    }
    items[at] = item;
  }

  get least(): T | undefined {
    return this.#items[0];
  }

  pop(): T | undefined {
    const { least } = this;
    const last = this.#items.pop() as T;
    if (this.#items.length > 0) this.replaceLeast(last);
    return least;
  }

  /** As `pop` and then `push`, but next to free for an item that is still the least. */
  replaceLeast(item: T): void {
    const items = this.#items;
    let at = 0;
    for (let child = 1; child < items.length; child = at * 2 + 1) {
      if (child + 1 < items.length && this.#compare(items[child + 1] as T, items[child] as T) < 0) child++;
      if (this.#compare(item, items[child] as T) <= 0) break;
      items[at] = items[child] as T;
      at = child;
    }
    items[at] = item;
  }
}
