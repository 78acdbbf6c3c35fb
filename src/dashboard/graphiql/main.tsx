import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { connection } from '../api/connection.ts';
import { useViewer } from '../api/viewer.ts';
import { currentToken, leaveProblem } from '../signIn/session.ts';
import { startPage } from '../startPage.tsx';
import { Header } from '../ui/Header.tsx';
import { Reports } from '../ui/Reports.tsx';
import { startEditor } from './editor.ts';

/** The editor is outside `.dashboard`, because it has a theme of its own. */
const frame = Object.assign(document.createElement('div'), { className: 'dashboard' });
const editor = Object.assign(document.createElement('main'), { className: 'editor' });

/** The editor starts once the caller is known: it needs a token for the schema, and a name for its saved tabs. */
function GraphiQL(): JSX.Element {
  const viewer = useViewer();
  useEffect(() => {
    if (!viewer || editor.isConnected) return;
    document.body.append(editor);
    startEditor(editor, currentToken() === undefined ? undefined : (viewer.username ?? ''));
  }, [viewer]);
  return (
    <>
      <Header link={{ href: './', text: 'Dashboard' }} />
      <Reports />
    </>
  );
}

// The editor holds this user's results and may have subscriptions open under their token. Only a reload ends them all.
connection.listen(() => {
  const current = connection.get();
  if (current.state !== 'signed out' || !editor.isConnected) return;
  editor.remove();
  leaveProblem(current.problem);
  location.reload();
});

document.body.append(frame);
startPage(GraphiQL, frame);
