import { useRef } from 'preact/hooks';

const TYPING_MS = 200;

export function Search({ label, onSearch }: { label: string; onSearch(text: string): void }) {
  const timer = useRef<number | undefined>(undefined);
  function typed(text: string): void {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => onSearch(text.trim()), TYPING_MS);
  }
  return (
    <input type="search" aria-label={label} placeholder={label} onInput={(event) => typed(event.currentTarget.value)} />
  );
}

/** A `where` for the text in any of these columns. `contains` minds case, and most names are in lower case. */
export function containing<Column extends string>(text: string, columns: Column[]) {
  const spellings = [...new Set([text, text.toLowerCase()])];
  const or = columns.flatMap((column) => spellings.map((contains) => ({ [column]: { contains } })));
  return text ? { or: or as Partial<Record<Column, { contains: string }>>[] } : {};
}
