import type { JSX } from 'preact';
import { firstPages, navigate } from './address.ts';

interface Props {
  label: string;
  /** The parameter of the address that it sets. */
  parameter: string;
  value: string;
  options: { value: string; label: string }[];
}

/** Chooses the cluster or the namespace. */
export function Picker({ label, parameter, value, options }: Props): JSX.Element {
  // A shared address can name one that this caller is not offered. The picker must still show what is asked for.
  const all = options.some((option) => option.value === value) ? options : [...options, { value, label: value }];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => navigate({ ...firstPages(), [parameter]: currentTarget.value })}
    >
      {all.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
