import { invalidManifest } from '../../../base/errors.ts';
import { isJsonObject, type JsonObject, own } from '../../../kube/object.ts';
import { EXTRA_FIELD, type ObjectShape, type Shape } from '../../../model/shape.ts';

/** Turns a typed input back into a manifest: properties get their own names again, and `_extra` is spread out. */
export function fromInput(input: JsonObject, shape: ObjectShape, prefix = ''): JsonObject {
  const entries: [string, unknown][] = [];
  for (const { key, name, shape: below } of shape.fields.values()) {
    const value = own(input, name);
    // A manifest's status is free-form in the input, and is ignored.
    if (value !== undefined && (prefix || key !== 'status')) entries.push([key, convert(value, below, prefix + key)]);
  }
  const extra = own(input, EXTRA_FIELD) ?? {};
  if (!isJsonObject(extra)) throw invalidManifest([{ field: prefix + EXTRA_FIELD, message: 'must be an object' }]);
  const declared = Object.keys(extra).find((key) => shape.fields.has(key));
  if (declared !== undefined) {
    throw invalidManifest([
      { field: `${prefix}${EXTRA_FIELD}.${declared}`, message: 'is a declared field: give it beside _extra' },
    ]);
  }
  return Object.fromEntries([...entries, ...Object.entries(extra)]);
}

function convert(value: unknown, shape: Shape, path: string): unknown {
  if (shape.form === 'list' && Array.isArray(value))
    return value.map((item, index) => convert(item, shape.items, `${path}[${index}]`));
  return shape.form === 'object' && isJsonObject(value) ? fromInput(value, shape, `${path}.`) : value;
}
