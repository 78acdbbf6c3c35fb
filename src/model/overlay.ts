import { type Definitions, dereference, type JsonSchema, propertyOf, referenceOf, valuesOf } from './jsonSchema.ts';

export interface Document {
  schema: JsonSchema;
  definitions: Definitions;
}

/**
 * Adds to `base`, in place, the properties and descriptions that only `extra` has. Nothing in `base` changes its type,
 * which is why a query that is valid for the committed schema is valid on every cluster.
 */
export function overlay(base: Document, extra: Document): void {
  const seen = new Set<string>();

  function merge(baseUse: JsonSchema, extraUse: JsonSchema): void {
    baseUse.description ??= extraUse.description;
    const [baseName, extraName] = [referenceOf(baseUse), referenceOf(extraUse)];
    if (baseName && extraName) {
      if (seen.has(`${baseName} ${extraName}`)) return;
      seen.add(`${baseName} ${extraName}`);
    }
    const into = dereference(baseUse, base.definitions);
    const from = dereference(extraUse, extra.definitions);
    if (baseName === extraName) into.description ??= from.description;
    if (into.items && from.items) merge(into.items, from.items);
    const [intoValues, fromValues] = [valuesOf(into), valuesOf(from)];
    if (intoValues && fromValues) merge(intoValues, fromValues);
    if (!into.properties) return;
    for (const [key, property] of Object.entries(from.properties ?? {})) {
      const existing = propertyOf(into, key);
      if (existing) merge(existing, property);
      else into.properties = { ...into.properties, [key]: structuredClone(property) };
    }
  }

  merge(base.schema, extra.schema);
}
