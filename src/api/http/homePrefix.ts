import type { IncomingMessage } from 'node:http';

export interface HomePrefix {
  /** The cluster that the prefix makes home. */
  home: string;
  /** The prefix as the client wrote it, for the URLs in the answer. */
  path: string;
  /** Whether the URL's path ended with the name, not even with a slash. */
  bare: boolean;
}

const PREFIX = /^\/clusters\/([^/?#]+)/;

const prefixes = new WeakMap<IncomingMessage, HomePrefix>();

/** Takes `/clusters/{name}` off a request's URL, so that every route exists under it. `homePrefixOf` then gives it. */
export function stripHomePrefix(request: IncomingMessage): string {
  const { url = '/' } = request;
  const [path, name] = PREFIX.exec(url) ?? [];
  if (!path || !name) return url;
  const rest = url.slice(path.length);
  const bare = !rest.startsWith('/');
  try {
    prefixes.set(request, { home: decodeURIComponent(name), path, bare });
  } catch {
    // The router refuses the malformed URL as it does any other.
    return url;
  }
  return bare ? `/${rest}` : rest;
}

export function homePrefixOf(request: IncomingMessage): HomePrefix | undefined {
  return prefixes.get(request);
}
