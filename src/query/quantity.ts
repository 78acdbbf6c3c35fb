const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const BINARY = ' KMGTPE';
const EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** A cluster's pods repeat a few amounts, and adding up their requests reads several of each pod. */
const parsed = new Map<string, number>();
const MAX_REMEMBERED = 2000;
const MAX_REMEMBERED_LENGTH = 12;

/** A Kubernetes quantity in its base unit (`500m` is 0.5, `1Ki` is 1024), or undefined if it is not one. */
export function parseQuantity(quantity: string | number | bigint | undefined): number | undefined {
  if (typeof quantity === 'bigint') return Number(quantity);
  if (typeof quantity !== 'string') return quantity;
  let amount = parsed.get(quantity);
  if (amount !== undefined) return amount;
  amount = parseRareQuantity(quantity);
  if (parsed.size >= MAX_REMEMBERED) parsed.clear();
  if (amount !== undefined && quantity.length <= MAX_REMEMBERED_LENGTH) parsed.set(quantity, amount);
  return amount;
}

/** The same for a text that will not come again, such as a measurement, and so is not worth remembering. */
export function parseRareQuantity(quantity: string): number | undefined {
  return parseWholeUnits(quantity) ?? parseAnyQuantity(quantity);
}

/** What a metrics API writes: a whole number of nanocores or kibibytes. Both operands are exact, so the result is the nearest double. */
function parseWholeUnits(quantity: string): number | undefined {
  let [whole, at] = [0, 0];
  for (let digit = quantity.charCodeAt(0) - 48; digit >= 0 && digit <= 9; digit = quantity.charCodeAt(++at) - 48)
    whole = whole * 10 + digit;
  if (at === 0 || at > 15) return undefined;
  const unit = quantity.slice(at);
  return unit === 'n' ? whole / 1e9 : unit === 'Ki' ? whole * 1024 : undefined;
}

function parseAnyQuantity(quantity: string): number | undefined {
  const parts = QUANTITY.exec(quantity);
  if (!parts) return undefined;
  const { 1: digits, 2: binary, 3: decimal, 4: exponent } = parts;
  // Going through the decimal text gives the nearest double: 1100 * 0.001 would not.
  const value = binary
    ? Number(digits) * 1024 ** BINARY.indexOf(binary)
    : Number(`${digits}e${decimal ? EXPONENTS[decimal] : (exponent ?? 0)}`);
  return Number.isFinite(value) ? value : undefined;
}

/** Adds without the residue of binary fractions: 0.1 and 0.2 cores make 0.3, and so on for any number of them. */
export class ExactSum {
  #total = 0;
  /** What rounding has taken from the total so far. */
  #lost = 0;
  #whole = true;

  add(value: number): void {
    const total = this.#total;
    const next = total + value;
    this.#lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    this.#total = next;
    this.#whole &&= Number.isInteger(value);
  }

  addSum(other: ExactSum): void {
    this.add(other.#total);
    this.#lost += other.#lost;
    this.#whole &&= other.#whole;
  }

  get value(): number {
    const value = this.#total + this.#lost;
    return this.#whole ? value : Number(value.toPrecision(15));
  }
}

export function sumExactly(values: Iterable<number>): number {
  const sum = new ExactSum();
  for (const value of values) sum.add(value);
  return sum.value;
}
