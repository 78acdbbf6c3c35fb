import type { JSX } from 'preact';

const UNITS = {
  CPU: { name: 'cores', size: 1, format: new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 }) },
  Memory: { name: 'GiB', size: 2 ** 30, format: new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 }) },
};

interface Props {
  of: keyof typeof UNITS;
  /** Null for a caller who may not list all pods. */
  requested?: number | null;
  allocatable?: number | null;
}

/** What a Node's pods request, against what it can allocate. */
export function Usage({ of, requested, allocatable }: Props): JSX.Element {
  if (!allocatable) return <>–</>;
  const { name, size, format } = UNITS[of];
  const total = `${format.format(allocatable / size)} ${name}`;
  if (requested == null) return <small>? of {total}</small>;
  return (
    <span class="usage">
      <meter aria-label={`${of} requested`} value={requested / allocatable} low={0.75} high={0.9} optimum={0} />
      <small>
        {format.format(requested / size)} of {total}
      </small>
    </span>
  );
}
