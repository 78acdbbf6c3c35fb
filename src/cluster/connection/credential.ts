/** A user as Kubernetes knows one. */
export interface UserInfo {
  username: string;
  uid?: string | undefined;
  groups: readonly string[];
  extra?: Readonly<Record<string, readonly string[]>> | undefined;
}

/** Whose rights a request to the API server has. There is no default: every client is made from one of these. */
export type Credential =
  /** The kubeconfig's user, or the pod's service account. */
  | { type: 'own' }
  /** A caller's token, and none of our own credentials. */
  | { type: 'bearer'; token: string }
  /** Our own credentials, with `Impersonate-*` headers that name the caller. */
  | { type: 'impersonated'; user: UserInfo };

export const OWN_CREDENTIAL: Credential = { type: 'own' };

export function bearer(token: string): Credential {
  return { type: 'bearer', token };
}

export function impersonationHeaders({
  username,
  uid,
  groups,
  extra = {},
}: UserInfo): Record<string, string | string[]> {
  const headers: Record<string, string | string[]> = { 'impersonate-user': asHeaderValue(username) };
  if (uid) headers['impersonate-uid'] = asHeaderValue(uid);
  if (groups.length > 0) headers['impersonate-group'] = groups.map(asHeaderValue);
  for (const [key, values] of Object.entries(extra)) {
    headers[`impersonate-extra-${asHeaderName(key)}`] = values.map(asHeaderValue);
  }
  return headers;
}

/** The API server undoes percent-encoding in an extra's key. `encodeURIComponent` leaves parentheses, which a name cannot hold. */
function asHeaderName(key: string): string {
  return encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
}

/** Node.js writes one byte for each character of a header, and the API server reads the bytes as UTF-8. */
function asHeaderValue(text: string): string {
  return Buffer.from(text).toString('latin1');
}
