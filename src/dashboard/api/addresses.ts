// Every address is relative to the page, so both pages work behind a proxy that strips a path prefix.

/** The folder of this page: the gateway's root, or `/clusters/{name}/` below it. */
export const BASE = new URL('.', location.href);

export const ENDPOINT = new URL('graphql', BASE);
export const SOCKET = ENDPOINT.href.replace(/^http/, 'ws');

/** Whether the page's address names the home cluster. */
export const UNDER_CLUSTER = /\/clusters\/[^/]+\/$/.test(BASE.pathname);

export const ROOT = UNDER_CLUSTER ? new URL('../..', BASE) : BASE;

/** The dashboard that has this cluster as its home. */
export function dashboardOf(cluster: string): string {
  return new URL(`clusters/${encodeURIComponent(cluster)}/`, ROOT).href;
}
