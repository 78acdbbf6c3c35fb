import { GateError } from '../errors.ts';
import { type Limits, limitExceeded } from '../limits.ts';
import type { JsonObject } from '../object.ts';

/** Deeper than any manifest, and shallow enough for every recursive function that the value will meet. */
const MAX_NESTING = 200;

/**
 * Copies what a client sent into objects with no prototype, in which `constructor` and `__proto__` are keys like any
 * other. It refuses a value that is too deep, or that YAML aliases make larger than any body could be.
 */
export function plainJson(input: unknown, limits: Limits): unknown {
  let bytes = 0;
  function copy(value: unknown, depth: number): unknown {
    bytes += typeof value === 'string' ? value.length + 1 : 1;
    if (bytes > limits.maxBodyBytes)
      throw limitExceeded(limits, 'maxBodyBytes', 'Aliases count as what they stand for.');
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_NESTING)
      throw new GateError('LIMIT_EXCEEDED', `A value may be nested ${MAX_NESTING} levels deep at most.`);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    const object: JsonObject = Object.create(null);
    for (const [key, each] of Object.entries(value)) {
      bytes += key.length;
      object[key] = copy(each, depth + 1);
    }
    return object;
  }
  return copy(input, 0);
}
