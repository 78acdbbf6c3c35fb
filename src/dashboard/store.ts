import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component, and so outlasts the row or dialog that set it. */
export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of [...listeners]) listener();
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** The store's value. The component renders again when it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.get);
  useLayoutEffect(() => {
    // A child's effect runs before this one, and may have changed the store already.
    setSeen(store.get);
    return store.listen(() => setSeen(store.get));
  }, [store]);
  return store.get();
}
