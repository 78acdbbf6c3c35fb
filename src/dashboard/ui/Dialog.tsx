import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog, type Key } from '../view/dialogs.ts';
import { Subject } from './Names.tsx';
import { ConnectionNotice } from './Notice.tsx';

interface Props {
  title?: string;
  /** The object that it is about, which is named after the title. */
  subject?: Key;
  wide?: boolean;
  /** Changes the address so that it no longer names this dialog. */
  onClose?(): void;
  children: ComponentChildren;
}

/**
 * A modal, which is open for as long as the address names it. The browser keeps the focus inside it, and gives the
 * focus back on closing.
 */
export function Dialog({ title, subject, wide, onClose = closeDialog, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  // The event also comes, later, for a dialog that another has replaced, and must not close that one.
  const closed = (): unknown => dialog.current?.isConnected && onClose();
  return (
    <dialog ref={dialog} class={wide ? 'wide' : undefined} aria-labelledby={id} onClose={closed}>
      <header>
        <h2 id={id}>
          {title} {subject && <Subject target={subject} />}
        </h2>
        <button type="button" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      <ConnectionNotice />
      {children}
    </dialog>
  );
}
