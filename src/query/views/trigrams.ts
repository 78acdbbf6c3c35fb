/**
 * A Bloom filter of the runs of three characters in a leaf's texts. A text can be part of one of them only if all of
 * its own runs are in the filter, so a search for something rare reads very few of the texts.
 */
import type { ColumnValue } from '../../model/kind.ts';
import type { ValueFilter } from '../filter.ts';
import { forEachNewItem } from '../values.ts';

const BITS = 13;
export const TRIGRAM_BITS = 2 ** BITS;
export const TRIGRAM_BYTES = TRIGRAM_BITS / 8;

export type Trigrams = Int32Array;

export function trigramsOf(values: readonly ColumnValue[]): Trigrams {
  const trigrams = new Int32Array(TRIGRAM_BYTES / 4);
  const add = (text: string): void => {
    let first = text.charCodeAt(0);
    let second = text.charCodeAt(1);
    for (let at = 2; at < text.length; at++) {
      const third = text.charCodeAt(at);
      const bit = bitOf(first, second, third);
      first = second;
      second = third;
      trigrams[bit >> 5] = (trigrams[bit >> 5] as number) | (1 << bit);
    }
  };
  forEachNewItem(values, (item) => item !== null && add(String(item)));
  return trigrams;
}

/** A few runs rule out nearly as many leaves as all would. */
const MAX_RUNS = 16;

/** The bits that a leaf must have for one of its values to pass. Undefined where trigrams cannot tell. */
export function bitsNeededBy({ column, contains = '' }: ValueFilter): number[] | undefined {
  const runs = Math.min(contains.length - 2, MAX_RUNS);
  if (runs < 1 || column.from || (column.type !== 'String' && column.type !== 'StringList')) return undefined;
  // From the end, because names tend to differ there.
  return Array.from({ length: runs }, (_, back) => bitAt(contains, contains.length - 1 - back));
}

export function hasBit(trigrams: Trigrams, bit: number): boolean {
  return ((trigrams[bit >> 5] as number) & (1 << bit)) !== 0;
}

function bitAt(text: string, end: number): number {
  return bitOf(text.charCodeAt(end - 2), text.charCodeAt(end - 1), text.charCodeAt(end));
}

function bitOf(first: number, second: number, third: number): number {
  return Math.imul((first << 16) ^ (second << 8) ^ third, 0x9e3779b1) >>> (32 - BITS);
}
