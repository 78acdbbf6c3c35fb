import type { ErrorCode } from '../base/errors.ts';

/** The arguments of a list that say which clusters it covers. */
export interface ClusterScope {
  /** Names, in which `*` stands for any text. Default: the request's home. */
  clusters?: readonly string[] | null | undefined;
  /** Whether to leave out a cluster that refuses the caller or cannot be read, rather than fail. */
  partial?: boolean | null | undefined;
}

/** A cluster that `partial` left out, or one kind in it, and why. */
export interface Skipped {
  cluster: string;
  /** Only in a list over several kinds, and not where it is unknown which kinds are missing. */
  resource?: string | undefined;
  code: ErrorCode;
  message: string;
}

export function isWildcard(entry: string): boolean {
  return entry.includes('*');
}

/** Takes linear time, where a regular expression made from the entry might not. */
export function matchesCluster(entry: string, name: string): boolean {
  const [first = '', ...rest] = entry.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}
