/**
 * Rules out a branch's leaves for a text filter without visiting them. At 150,000 objects, fetching each leaf's trigrams
 * from memory would be most of a search. So a branch keeps them turned on their side: for each bit, the leaves that have it.
 *
 * A sieve only ever drops leaves that cannot match. One whose trigrams are not known yet is let through, and filtering
 * it then works them out for the next search.
 */
import type { Filter, ValueFilter } from '../filter.ts';
import type { Branch, Tree } from '../objectTree.ts';
import type { Memo } from './memo.ts';
import type { Columns } from './select.ts';
import { bitsNeededBy, hasBit, TRIGRAM_BITS, type Trigrams } from './trigrams.ts';

/** Gives the children that may hold a match. */
export type Sieve = (branch: Branch) => readonly Tree[];

/** Some of a branch's children, with a bit for each place. */
type Places = number;

const EVERY_PLACE: Places = -1;

interface Table {
  /** By bit of the trigrams. */
  places: Uint16Array;
  /** The version of the leaf that each place was filled from. */
  versions: number[];
  /** The places that are not filled from this branch's own leaves. */
  unknown: Places;
}

export function sieveOf(filter: Filter, columns: Columns): Sieve {
  const placesIn = placesTest(filter, columns);
  return (branch) => {
    const { children } = branch;
    const places = children[0]?.children ? EVERY_PLACE : placesIn(branch);
    return places === EVERY_PLACE ? children : children.filter((_, place) => places & (1 << place));
  };
}

function placesTest(filter: Filter, columns: Columns): (branch: Branch) => Places {
  if ('column' in filter) return textTest(filter, columns);
  if ('all' in filter) {
    const parts = filter.all.map((part) => placesTest(part, columns));
    return (branch) => parts.reduce((places, part) => places && places & part(branch), EVERY_PLACE);
  }
  if ('any' in filter) {
    const parts = filter.any.map((part) => placesTest(part, columns));
    return (branch) => parts.reduce((places, part) => places | part(branch), 0);
  }
  return () => EVERY_PLACE;
}

function textTest(filter: ValueFilter, columns: Columns): (branch: Branch) => Places {
  const bits = bitsNeededBy(filter);
  const tables = bits && columns.memo<Table>('trigram table', filter.column);
  if (!tables?.kept || !bits) return () => EVERY_PLACE;
  const trigrams = columns.memo<Trigrams>('trigrams', filter.column);
  return (branch) => {
    const { places, unknown } = tableOf(branch, tables, trigrams);
    return unknown | bits.reduce((left, bit) => left & (places[bit] as Places), EVERY_PLACE);
  };
}

/** It changes the table of the branch's lineage in place, so the result is good only until the next call. */
function tableOf(branch: Branch, tables: Memo<Table>, trigramsOfLeaves: Memo<Trigrams>): Table {
  const known = tables.get(branch, '');
  if (known?.unknown === 0) return known;
  const table = tables.latest(branch) ?? { places: new Uint16Array(TRIGRAM_BITS), versions: [], unknown: 0 };
  table.unknown = 0;
  for (const [place, leaf] of branch.children.entries()) {
    if (table.versions[place] === leaf.version) continue;
    const trigrams = trigramsOfLeaves.get(leaf, '');
    if (trigrams) {
      fill(table.places, 1 << place, trigrams);
      table.versions[place] = leaf.version;
    } else {
      table.unknown |= 1 << place;
    }
  }
  return tables.set(branch, '', table, table.places.byteLength);
}

function fill(places: Uint16Array, place: Places, trigrams: Trigrams): void {
  for (let bit = 0; bit < TRIGRAM_BITS; bit++)
    places[bit] = ((places[bit] as Places) & ~place) | (place * Number(hasBit(trigrams, bit)));
}
