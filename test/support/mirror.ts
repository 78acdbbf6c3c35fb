/** What a client holds after these messages of a `watch…` field, in the order of a list. */
export function mirror(changes) {
  const held = new Map();
  for (const { reset, upserted, removed } of changes) {
    if (reset) held.clear();
    for (const { id } of removed) held.delete(id);
    for (const item of upserted) held.set(item.id, item);
  }
  return [...held.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
