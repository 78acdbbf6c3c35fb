import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { connect, useConnection } from '../api/connection.ts';
import { credentials } from '../api/credentials.ts';
import { SignIn } from '../ui/SignIn.tsx';
import { EXAMPLES } from './examples.ts';

/** From assets/yoga/graphiql.js. */
declare const YogaGraphiQL: { renderYogaGraphiQL(root: Element, options: object): void };

const editor = document.createElement('div');
editor.className = 'editor';

function startEditor(): void {
  document.body.append(editor);
  YogaGraphiQL.renderYogaGraphiQL(editor, {
    title: '<a href="./">kubegate</a>',
    logo: '<img src="icon.svg" alt="" width="24" height="24">',
    defaultTabs: EXAMPLES.map((query) => ({ query })),
    additionalHeaders: credentials,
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

/** The editor cannot load the schema without a token, so in token mode this asks for one first. */
function Gate() {
  const connection = useConnection();
  const { state } = connection;
  useEffect(() => {
    editor.hidden = state === 'signed out';
    if (state !== 'signed out' && state !== 'connecting' && !editor.isConnected) startEditor();
  }, [state]);
  return state === 'signed out' && <SignIn refusal={connection} />;
}

Object.assign(self, {
  MonacoEnvironment: { getWorkerUrl: (_: string, label: string) => `assets/yoga/${label}.worker.js` },
});
render(<Gate />, document.body.appendChild(document.createElement('div')));
connect();
