// What has been typed into a form. Each text remembers what its field held before, because the GitJob can change
// meanwhile, and a text that only repeats the old value must not bring that back.
import type { FieldName, Texts } from './fields.ts';

interface Entry {
  text: string;
  /** Missing for a pinned field, whose text holds whatever its default becomes. */
  was?: string;
}

export type Draft = Partial<Record<FieldName, Entry>>;

/** The entries that still count, now that the fields hold `initial`. */
export function currentDraft(draft: Draft, initial: Texts): Draft {
  const counts = ([name, { text, was }]: [string, Entry]): boolean =>
    name in initial && (was === initial[name as FieldName] || was?.trim() !== text.trim());
  return Object.fromEntries(Object.entries(draft).filter(counts));
}

/** `pinned` are the fields whose default depends on the view. From the first input on, they are part of the draft. */
export function withInput(draft: Draft, initial: Texts, pinned: FieldName[], name: FieldName, text: string): Draft {
  const current = currentDraft(draft, initial);
  const pins = pinned.flatMap((each) => (initial[each] ? [[each, { text: initial[each] }]] : []));
  const was = pinned.includes(name) ? undefined : (current[name]?.was ?? initial[name]);
  return { ...Object.fromEntries(pins), ...current, [name]: { text, was } };
}

/** Whether somebody else has changed a field that the draft would now write. */
export function isOvertaken(entry: Entry | undefined, now: string | undefined): boolean {
  return entry?.was !== undefined && entry.was !== now && entry.text.trim() !== now?.trim();
}
