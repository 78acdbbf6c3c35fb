// The whole view lives in the URL's fragment, so it survives a reload, follows Back and Forward, and can be shared.
// A fragment is never sent to the gateway, so long lists of cursors fit and searches stay out of a proxy's log.
import { createStore, useStore } from '../store.ts';

/** An undefined or empty value removes the parameter. */
export type Changes = Record<string, string | string[] | undefined>;

const fragment = createStore(location.hash);
addEventListener('popstate', () => fragment.set(location.hash));

export function useAddress(): URLSearchParams {
  return new URLSearchParams(useStore(fragment).slice(1));
}

/** The present address with these changes, for a link. */
export function hrefWith(changes: Changes): string {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const [name, values] of Object.entries(changes)) {
    parameters.delete(name);
    for (const value of [values].flat()) if (value) parameters.append(name, value);
  }
  return parameters.size > 0 ? `#${parameters.toString().replaceAll('%2F', '/')}` : location.pathname;
}

/** `replace` makes no new entry in the browser's history. */
export function navigate(changes: Changes, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', hrefWith(changes));
  fragment.set(location.hash);
}

/** The changes that take every list back to its first page. */
export function firstPages(): Changes {
  const names = [...new URLSearchParams(location.hash.slice(1)).keys()];
  return Object.fromEntries(names.filter((name) => name.endsWith('.after')).map((name) => [name, undefined]));
}
