const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const BINARY = ' KMGTPE';
const EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** A Kubernetes quantity in its base unit (`500m` is 0.5, `1Ki` is 1024), or undefined if it is not one. */
export function parseQuantity(quantity: string | number | undefined): number | undefined {
  if (typeof quantity !== 'string') return quantity;
  const [, digits, binary, decimal, exponent] = QUANTITY.exec(quantity) ?? [];
  if (digits === undefined) return undefined;
  // Going through the decimal text gives the nearest double: 1100 * 0.001 would not.
  const value = binary
    ? Number(digits) * 1024 ** BINARY.indexOf(binary)
    : Number(`${digits}e${decimal ? EXPONENTS[decimal] : (exponent ?? 0)}`);
  return Number.isFinite(value) ? value : undefined;
}

/** Adds without the residue of binary fractions: 0.1 and 0.2 cores make 0.3, and so on for any number of them. */
export function sumExactly(values: Iterable<number>): number {
  let total = 0;
  let lost = 0;
  let whole = true;
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
    whole &&= Number.isInteger(value);
  }
  return whole ? total + lost : Number((total + lost).toPrecision(15));
}
