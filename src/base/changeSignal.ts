/** Tells that something which answers are built from, other than a kind's objects, has changed. */
export class ChangeSignal {
  /** Goes up with every change. */
  revision = 0;
  readonly #listeners = new Set<(event: { type: 'reset' }) => void>();

  /** Returns the function that stops the listening. */
  listen(listener: (event: { type: 'reset' }) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(): void {
    this.revision++;
    for (const listener of this.#listeners) listener({ type: 'reset' });
  }
}
