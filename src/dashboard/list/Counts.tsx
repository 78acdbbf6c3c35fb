import type { Tone } from '../ui/Badge.tsx';
import type { View } from './useView.ts';

export interface Count<Where> {
  label: string;
  tone: Tone;
  count: number;
  /** Matches what was counted. */
  where: Where;
}

/** Counts over the whole list. Pressing one narrows the list to what it counts. */
export function Counts<Where>({ counts, view }: { counts: Count<Where>[]; view: View<unknown, Count<Where>> }) {
  const { filter } = view;
  // The pressed one stays when it falls to zero, or it could not be released.
  const vanished = filter && !counts.some(({ label }) => label === filter.label) ? [{ ...filter, count: 0 }] : [];
  return (
    <div class="counts">
      {[...counts, ...vanished]
        .toSorted((a, b) => a.label.localeCompare(b.label))
        .map((each) => (
          <button
            key={each.label}
            type="button"
            class={`badge ${each.tone}`}
            aria-pressed={each.label === filter?.label}
            onClick={() => view.choose({ filter: each.label === filter?.label ? undefined : each })}
          >
            <b>{each.count.toLocaleString()}</b> {each.label}
          </button>
        ))}
    </div>
  );
}
