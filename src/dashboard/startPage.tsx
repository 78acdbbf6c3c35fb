import { type JSX, render } from 'preact';
import { connection, start } from './api/connection.ts';
import { isLoginAnswer } from './signIn/provider.ts';
import { SignIn } from './signIn/SignIn.tsx';
import { returnFromProvider } from './signIn/session.ts';
import { useStore } from './store.ts';

/** Connects, and shows either the page or the sign-in form. Signing out unmounts the page with all its data. */
export function startPage(Page: () => JSX.Element, root: Element): void {
  if (isLoginAnswer()) {
    void returnFromProvider();
    return;
  }
  function Gate(): JSX.Element {
    const current = useStore(connection);
    return current.state === 'signed out' ? <SignIn connection={current} /> : <Page />;
  }
  // Back can bring a page out of the browser's memory as it was, with the data of a user who has since signed out.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  render(<Gate />, root);
  start();
}
