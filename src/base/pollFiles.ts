/**
 * Notices changes to configuration files by polling. File system events are not enough: Kubernetes updates a mounted
 * Secret by swapping a symbolic link above the file, and editors replace a file where a watch follows the old one.
 */
import { statSync } from 'node:fs';

const POLL_MS = 500;

/** What `stat` says about a file, as text that differs whenever the file was written, replaced, made or removed. */
export function fileVersion(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/**
 * Calls `reload` after one of the files has changed and then stayed the same for one poll, so that a file is not read
 * while it is being written. It also calls it once at the start, since the files may have changed after the caller
 * read them. `reload` must not throw. Returns a function that stops the polling.
 */
export function pollFiles(paths: () => readonly string[], reload: () => void): () => void {
  const versions = (): string => paths().map(fileVersion).join();
  let previous = versions();
  let loaded: string | undefined;
  const timer = setInterval(() => {
    const current = versions();
    if (current === previous && current !== loaded) {
      loaded = current;
      reload();
    }
    previous = current;
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}
