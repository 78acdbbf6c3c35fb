import { type Limits, limitExceeded } from '../base/limits.ts';
import type { JsonObject } from '../kube/object.ts';
import { MAX_NESTING, maxValues, nestedTooDeeply, tooManyValues } from './jsonText.ts';

/**
 * Copies what a client sent into objects with no prototype, in which `constructor` and `__proto__` are keys like any
 * other. It refuses a value that is too deep, or that YAML aliases make larger than any body could be.
 */
export function plainJson(input: unknown, limits: Limits): unknown {
  const most = maxValues(limits);
  let [bytes, values] = [0, 0];
  function copy(value: unknown, depth: number): unknown {
    bytes += typeof value === 'string' ? value.length + 1 : 1;
    if (bytes > limits.maxBodyBytes)
      throw limitExceeded(limits, 'maxBodyBytes', 'Aliases count as what they stand for.');
    if (++values > most) throw tooManyValues(limits);
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_NESTING) throw nestedTooDeeply();
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    const object: JsonObject = Object.create(null);
    for (const key of Object.keys(value)) {
      bytes += key.length;
      object[key] = copy((value as JsonObject)[key], depth + 1);
    }
    return object;
  }
  return copy(input, 0);
}
