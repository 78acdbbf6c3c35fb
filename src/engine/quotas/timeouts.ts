/** How long one cluster may hold up an answer that can do without it. With the rest of a request, that is under 2 s. */
export const PATIENCE_MS = 1800;

/** The promise's result, or that of `otherwise` if it has none in time. */
export function within<T>(ms: number, promise: Promise<T>, otherwise: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => Promise.resolve().then(otherwise).then(resolve, reject), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
