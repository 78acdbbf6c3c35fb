// What the pages keep across a reload. Session storage belongs to one tab, and each key starts with the page's folder,
// so a token entered under /clusters/staging/ is never read, and so never sent, under /clusters/prod/.
import { BASE, ROOT } from './addresses.ts';

const prefixOf = (folder: URL): string => `kubegate ${folder.pathname} `;

export function load<Value>(name: string, folder = BASE): Value | undefined {
  return JSON.parse(sessionStorage.getItem(prefixOf(folder) + name) ?? 'null') ?? undefined;
}

/** Saving `undefined` removes the entry. */
export function save(name: string, value: unknown, folder = BASE): void {
  if (value === undefined) sessionStorage.removeItem(prefixOf(folder) + name);
  else sessionStorage.setItem(prefixOf(folder) + name, JSON.stringify(value));
}

/** Loads an entry and removes it. */
export function take<Value>(name: string, folder = BASE): Value | undefined {
  const value = load<Value>(name, folder);
  save(name, undefined, folder);
  return value;
}

/** Removes what the tab has for this gateway, under every cluster's folder too. Gives the entries of one name. */
export function takeAll<Value>(name: string): Value[] {
  const entries = Object.entries<string>(sessionStorage).filter(([key]) => key.startsWith(prefixOf(ROOT).trimEnd()));
  for (const [key] of entries) sessionStorage.removeItem(key);
  return entries.filter(([key]) => key.endsWith(`/ ${name}`)).map(([, text]) => JSON.parse(text));
}
