import type { Filter } from './filter.ts';

/** A part of a list's filter, with what the engine needs to know about it without looking inside. */
export interface CostedFilter {
  filter: Filter;
  /** Two parts with the same key pass the same objects of a kind, so answers can be shared by it. */
  key: string;
  /** How many comparisons testing one object can cost. */
  size: number;
}

/** With no parts, `all` passes everything and `any` nothing. The order of the parts does not change the key. */
export function combine(how: 'all' | 'any', parts: readonly CostedFilter[]): CostedFilter {
  if (parts.length === 1 && parts[0]) return parts[0];
  const filters = parts.map(({ filter }) => filter);
  return {
    filter: how === 'all' ? { all: filters } : { any: filters },
    key: `${how}(${parts.map(({ key }) => key).sort()})`,
    size: parts.reduce((total, { size }) => total + size, 1),
  };
}

export function negate({ filter, key, size }: CostedFilter): CostedFilter {
  return { filter: { not: filter }, key: `not(${key})`, size: size + 1 };
}
