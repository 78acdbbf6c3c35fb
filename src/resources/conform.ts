import { type Cause, invalidManifest } from '../errors.ts';
import { dereference, type JsonSchema, propertyOf, valuesOf } from '../model/jsonSchema.ts';
import type { Kind } from '../model/kind.ts';
import type { ObjectShape, ScalarName, Shape } from '../model/shape.ts';
import { isJsonObject, type JsonObject } from '../object.ts';
import { parseQuantity } from '../query/quantity.ts';

const isText = (value: unknown): boolean => typeof value === 'string';

const SCALARS: Record<ScalarName, [expected: string, accepts: (value: unknown) => boolean]> = {
  String: ['a string (in YAML, put it in quotes)', isText],
  DateTime: ['a time, as a string', isText],
  Boolean: ['true or false', (value) => typeof value === 'boolean'],
  Int: ['a whole number of 32 bits', (value) => value === (Number(value) | 0)],
  Int64: ['a whole number', Number.isInteger],
  Float: ['a number', Number.isFinite],
  IntOrString: ['a whole number or a string', (value) => isText(value) || Number.isInteger(value)],
  Quantity: [
    'a quantity such as 1, 0.5, 500m or 2Gi',
    (value) => Number.isFinite(value) || (isText(value) && parseQuantity(String(value)) !== undefined),
  ],
  JSON: ['JSON', () => true],
};

/**
 * Checks a manifest or a merge patch against the kind's shape and the cluster's own schema, naming every field that
 * is unknown or of the wrong type. Returns a copy in the form that this cluster takes.
 */
export function conform(kind: Kind, input: JsonObject, nulls: 'drop' | 'keep'): JsonObject {
  const document = kind.source?.document;
  const causes: Cause[] = [];
  const refuse = (field: string, message: string): undefined => void causes.push({ field, message });

  function value(given: unknown, shape: Shape, used: JsonSchema | undefined, path: string): unknown {
    if (given === null) return null;
    const schema = used && dereference(used, document?.definitions ?? {});
    if (shape.form === 'scalar') return scalar(given, shape.scalar, schema, path);
    if (shape.form === 'list') {
      if (!Array.isArray(given)) return refuse(path, 'must be a list');
      return given.map((item, index) =>
        item === null && !shape.nullableItems
          ? refuse(`${path}[${index}]`, 'must not be null')
          : value(item, shape.items, schema?.items, `${path}[${index}]`),
      );
    }
    if (!isJsonObject(given)) return refuse(path, 'must be an object');
    if (shape.form === 'object') return object(given, shape, schema, `${path}.`);
    return entries(given, (key, each) => value(each, shape.values, schema && valuesOf(schema), `${path}.${key}`));
  }

  function object(given: JsonObject, shape: ObjectShape, schema: JsonSchema | undefined, prefix: string): JsonObject {
    return entries(given, (key, each) => {
      const field = shape.fields.get(key);
      if (!field)
        return shape.open
          ? scalar(each, 'JSON', undefined, prefix + key)
          : refuse(prefix + key, `is not a field of ${kind.kind}`);
      // The API server has its own rules for these, whatever a CRD declares.
      const typeMeta =
        ['apiVersion', 'kind', 'metadata'].includes(key) && (!prefix || schema?.['x-kubernetes-embedded-resource']);
      const declared = schema && !typeMeta ? propertyOf(schema, key) : undefined;
      const closed = schema?.properties && !schema['x-kubernetes-preserve-unknown-fields'];
      if (closed && !declared && !typeMeta && each !== null)
        return refuse(prefix + key, `is not a field of ${kind.kind} on this cluster`);
      return value(each, field.shape, declared, prefix + key);
    });
  }

  function entries(given: JsonObject, convert: (key: string, each: unknown) => unknown): JsonObject {
    const kept = Object.entries(given).filter(([, each]) => each !== undefined && (each !== null || nulls === 'keep'));
    return Object.fromEntries(kept.map(([key, each]) => [key, convert(key, each)]));
  }

  function scalar(given: unknown, name: ScalarName, schema: JsonSchema | undefined, path: string): unknown {
    const [expected, accepts] = SCALARS[name];
    if (!accepts(given)) return refuse(path, `must be ${expected}`);
    if (name !== 'Float' && holdsInexactNumber(given))
      return refuse(path, 'holds a number beyond ±2^53, which would not be stored exactly');
    if (typeof given !== 'number') return given;
    const onlyText = schema?.type === 'string' && schema.format !== 'int-or-string';
    if (name === 'Quantity') return onlyText || !Number.isInteger(given) ? String(given) : given;
    return name === 'IntOrString' && onlyText ? String(given) : given;
  }

  const conformed = object(input, kind.shape, document && dereference(document.schema, document.definitions), '');
  if (causes.length > 0) throw invalidManifest(causes);
  return conformed;
}

function holdsInexactNumber(value: unknown): boolean {
  if (typeof value === 'number') return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsInexactNumber);
}
