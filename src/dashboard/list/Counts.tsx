import type { JSX } from 'preact';
import type { Status } from '../ui/Badge.tsx';
import type { View } from './useView.ts';

/** A part of a list that is counted, and to which the list can be narrowed. */
export interface Filter<Where> extends Status {
  where: Where;
}

export interface Count extends Status {
  /** Undefined while it is not known. */
  count: number | undefined;
}

/** Counts over the whole list. Pressing one narrows the list to what it counts. */
export function Counts({ counts, view }: { counts: Count[]; view: View }): JSX.Element {
  return (
    <div class="counts">
      {counts
        // The pressed one stays when it falls to zero, or it could not be released.
        .filter(({ label, count }) => count || label === view.filter)
        .map(({ label, tone, count }) => (
          <button
            key={label}
            type="button"
            class={`badge ${tone}`}
            aria-pressed={label === view.filter}
            onClick={() => view.filterBy(label === view.filter ? undefined : label)}
          >
            <b>{count?.toLocaleString()}</b> {label}
          </button>
        ))}
    </div>
  );
}

/** The size of one group of a `groupBy`. */
export function countOf(
  groups: { value: unknown; count: number }[] | null | undefined,
  value: unknown,
): number | undefined {
  return groups ? (groups.find((group) => group.value === value)?.count ?? 0) : undefined;
}
