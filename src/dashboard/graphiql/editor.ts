import { EXAMPLES } from './examples.ts';
import { fetcher, onTabChange } from './fetcher.tsx';

/** From assets/yoga/graphiql.js. */
declare const YogaGraphiQL: { renderYogaGraphiQL(root: Element, options: object): void };

/** Starts GraphiQL. It cannot be stopped again, except by loading the page anew. */
export function startEditor(root: HTMLElement, username: string | undefined): void {
  Object.assign(self, {
    MonacoEnvironment: { getWorkerUrl: (_: string, label: string) => `assets/yoga/${label}.worker.js` },
  });
  root.addEventListener('keydown', letTabLeave, { capture: true });
  YogaGraphiQL.renderYogaGraphiQL(root, {
    defaultTabs: EXAMPLES.map((query) => ({ query })),
    fetcher,
    onTabChange,
    storage: storageOf(username),
    // Left to itself, the page follows a change of the system's scheme and the editors do not.
    forcedTheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
    // The token comes from the sign-in form alone, which keeps it out of local storage.
    isHeadersEditorEnabled: false,
    shouldPersistHeaders: false,
    defaultEditorToolsVisibility: false,
    // The default copies each edit into the URL, and so into the browser's history and a proxy's log.
    onEditQuery() {},
  });
}

/** The editor would take Tab for indenting, and so trap the keyboard. It keeps Tab only to accept a suggestion. */
function letTabLeave(event: KeyboardEvent): void {
  const editor = (event.target as Element).closest('.monaco-editor');
  if (event.key === 'Tab' && editor && !editor.querySelector('.suggest-widget.visible')) event.stopPropagation();
}

/** GraphiQL's tabs and their variables, kept apart for each user of this browser. */
function storageOf(username: string | undefined): Omit<Storage, 'key'> {
  const prefix = username === undefined ? '' : `${JSON.stringify(username)} `;
  const keys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith(`${prefix}graphiql:`));
  return {
    getItem: (key: string) => localStorage.getItem(prefix + key),
    setItem: (key: string, value: string) => localStorage.setItem(prefix + key, value),
    removeItem: (key: string) => localStorage.removeItem(prefix + key),
    clear() {
      for (const key of keys()) localStorage.removeItem(key);
    },
    get length() {
      return keys().length;
    },
  };
}
