/** DataLoader takes a failure as an Error in the place of its value. */
export function eachOrError<Key, Value>(
  keys: readonly Key[],
  load: (key: Key) => Promise<Value>,
): Promise<(Value | Error)[]> {
  return Promise.all(keys.map((key) => load(key).catch((error: Error) => error)));
}
