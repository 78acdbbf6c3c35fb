import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { View } from './useView.ts';

const TYPING_MS = 200;

export function Search({ label, view }: { label: string; view: View }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number | undefined>(undefined);
  const sent = useRef<string | undefined>(undefined);

  // The box follows the address, as after Back. Its own search is not written back: the user may have typed on.
  useLayoutEffect(() => {
    if (input.current && view.search !== sent.current) {
      clearTimeout(timer.current);
      input.current.value = view.search;
    }
    sent.current = undefined;
  }, [view.search]);

  function typed(text: string): void {
    clearTimeout(timer.current);
    if (text === view.search) return;
    timer.current = setTimeout(() => {
      sent.current = text;
      view.searchFor(text);
    }, TYPING_MS);
  }

  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      autocomplete="off"
      onInput={({ currentTarget }) => typed(currentTarget.value.trim())}
    />
  );
}
