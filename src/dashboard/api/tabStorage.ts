// What the pages keep across a reload. Session storage belongs to one tab, and each key starts with the page's folder,
// so a token entered under /clusters/staging/ is never read, and so never sent, under /clusters/prod/.
import { BASE } from './addresses.ts';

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

export function forgetAll(): void {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(prefixOf(BASE))) sessionStorage.removeItem(key);
}
