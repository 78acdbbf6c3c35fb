const pending = new Set<() => void>();

// One listener for all: Node.js warns of a leak at eleven, which three control planes pass.
process.on('exit', () => {
  for (const cleanUp of [...pending].reverse()) cleanUp();
});

/** Runs this when the process exits, before whatever was registered earlier. Returns the function that calls it off. */
export function atExit(cleanUp: () => void): () => void {
  pending.add(cleanUp);
  return () => void pending.delete(cleanUp);
}
