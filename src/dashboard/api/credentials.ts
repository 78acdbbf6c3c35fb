/** Relative, so that the pages work behind a path prefix. */
export const ENDPOINT = new URL('graphql', location.href);

/** Session storage is for this tab alone. The key tells apart gateways that share an origin. */
const KEY = `kubegate token ${ENDPOINT.pathname}`;

export function storedToken(): string | null {
  return sessionStorage.getItem(KEY);
}

export function storeToken(token: string | null): void {
  if (token === null) sessionStorage.removeItem(KEY);
  else sessionStorage.setItem(KEY, token);
}

/** HTTP headers, which serve as a WebSocket's connection parameters too. */
export function credentials(): Record<string, string> {
  const token = storedToken();
  return token === null ? {} : { authorization: `Bearer ${token}` };
}
