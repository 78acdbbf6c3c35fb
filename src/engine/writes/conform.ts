import { type Cause, invalidManifest } from '../../base/errors.ts';
import { isJsonObject, type JsonObject, own } from '../../kube/object.ts';
import { dereference, type JsonSchema, propertyOf, valuesOf } from '../../model/jsonSchema.ts';
import type { Kind } from '../../model/kind.ts';
import type { ObjectShape, ScalarName, Shape } from '../../model/shape.ts';
import { parseQuantity } from '../../query/quantity.ts';
import { isTime } from '../../query/values.ts';
import { canonicalJson } from './canonicalJson.ts';
import { isDirective } from './directives.ts';

const isText = (value: unknown): boolean => typeof value === 'string';
/** An integer beyond ±2^53 is a bigint. */
const isNumber = (value: unknown): boolean => Number.isFinite(value) || typeof value === 'bigint';

const SCALARS: Record<ScalarName, [expected: string, accepts: (value: unknown) => boolean]> = {
  String: ['a string (in YAML, put it in quotes)', isText],
  DateTime: ['a time, as a string', isText],
  Boolean: ['true or false', (value) => typeof value === 'boolean'],
  Int: ['a whole number of 32 bits', (value) => typeof value === 'number' && value === (value | 0)],
  Int64: ['a whole number', (value) => Number.isInteger(value) || typeof value === 'bigint'],
  Float: ['a number', isNumber],
  IntOrString: ['a number or a string', (value) => isText(value) || Number.isFinite(value)],
  Quantity: [
    'a quantity such as 1, 0.5, 500m or 2Gi',
    (value) => isNumber(value) || (isText(value) && parseQuantity(String(value)) !== undefined),
  ],
  JSON: ['JSON', () => true],
};

/** Of a built-in kind's text in these formats, the API server does not say which field it cannot read. */
const FORMATS = new Map<string | undefined, [expected: string, accepts: (text: string) => boolean]>([
  ['byte', ['base64', (text) => isBase64(text.replace(/[\r\n]/g, ''))]],
  ['date-time', ['a time such as 2030-01-31T12:00:00Z', (text) => text.includes('T') && isTime(text)]],
]);

/**
 * Checks a manifest or a merge patch against the kind's shape and the cluster's own schema, naming every field that
 * is unknown or of the wrong type. Returns a copy in the form that this cluster takes.
 */
export function conform(kind: Kind, input: JsonObject, form: 'manifest' | 'patch' | 'strategic patch'): JsonObject {
  const document = kind.source?.document;
  const causes: Cause[] = [];
  /** Leaves out a key whose value becomes undefined. */
  function entries(given: JsonObject, convert: (key: string, each: unknown) => unknown): JsonObject {
    const converted = Object.entries(given).map(([key, each]) => {
      const asGiven = each === undefined || (form === 'strategic patch' && isDirective(key));
      return [key, asGiven ? each : convert(key, each)];
    });
    return Object.fromEntries(converted.filter(([, each]) => each !== undefined));
  }

  const refuse = (field: string, message: string): undefined => void causes.push({ field, message });

  function value(given: unknown, shape: Shape, used: JsonSchema | undefined, path: string): unknown {
    if (given === null) return null;
    const schema = used && dereference(used, document?.definitions ?? {});
    if (shape.form === 'scalar') return scalar(given, shape.scalar, schema, path);
    if (shape.form === 'list') {
      if (!Array.isArray(given)) return refuse(path, 'must be a list');
      const isKeyed = form === 'manifest' && used !== undefined && holdsEachOnce(used);
      const items = given.map((item, index) => {
        if (item !== null || shape.nullableItems) return value(item, shape.items, schema?.items, `${path}[${index}]`);
        // A template leaves a bare `-` where it has no value. Among rules, kubectl would read one that matches everything.
        if (isKeyed) return undefined;
        return form === 'manifest' && bareKeyValue(shape.items) === ''
          ? ''
          : refuse(`${path}[${index}]`, 'must not be null');
      });
      return isKeyed ? withoutRepeats(items.filter((item) => item !== undefined)) : items;
    }
    if (!isJsonObject(given)) return refuse(path, 'must be an object');
    if (shape.form === 'object') return object(given, shape, schema, `${path}.`);
    const { values } = shape;
    return entries(given, (key, each) =>
      each === null && form === 'manifest'
        ? bareKeyValue(values)
        : value(each, values, schema && valuesOf(schema), `${path}.${key}`),
    );
  }

  function object(given: JsonObject, shape: ObjectShape, schema: JsonSchema | undefined, prefix: string): JsonObject {
    return entries(given, (key, each) => {
      const field = shape.fields.get(key);
      if (!field && shape.open) return scalar(each, 'JSON', undefined, prefix + key);
      if (each === null && form === 'manifest') {
        // Null is the same as nothing, except where it holds off a default.
        const declared = schema && propertyOf(schema, key);
        return declared?.nullable && own(declared, 'default') !== undefined ? null : undefined;
      }
      if (!field) return refuse(prefix + key, `is not a field of ${kind.kind}`);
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

  function scalar(given: unknown, name: ScalarName, schema: JsonSchema | undefined, path: string): unknown {
    const [expected, accepts] = SCALARS[name];
    const quoted = isText(given) && name !== 'Quantity' ? ', not text in quotes' : '';
    if (!accepts(given)) return refuse(path, `must be ${expected}${quoted}`);
    if (name !== 'Float' && holdsInexactNumber(given))
      return refuse(path, 'holds a number beyond ±2^53, which would not be stored exactly');
    const format = kind.source?.builtIn ? FORMATS.get(schema?.format) : undefined;
    if (format && !format[1](String(given))) return refuse(path, `must be ${format[0]}`);
    if (!isNumber(given)) return given;
    const onlyText = schema?.type === 'string' && schema.format !== 'int-or-string';
    const mayBeText = name === 'Quantity' || name === 'IntOrString';
    return mayBeText && (onlyText || !Number.isInteger(Number(given))) ? String(given) : given;
  }

  const conformed = object(input, kind.shape, document && dereference(document.schema, document.definitions), '');
  if (causes.length > 0) throw invalidManifest(causes);
  return conformed;
}

/** An apply refuses a repeat in such a list, as of `env` or `ports`. Clusters before 1.30 mark some only for patches. */
function holdsEachOnce(list: JsonSchema): boolean {
  const type = list['x-kubernetes-list-type'];
  return type === 'map' || type === 'set' || Boolean(list['x-kubernetes-patch-strategy']?.includes('merge'));
}

/** A variable that refers to others can have another value each time that it is given. */
function withoutRepeats(items: unknown[]): unknown[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const text = canonicalJson(item);
    return String(own(item, 'value')).includes('$(') || seen.size < seen.add(text).size;
  });
}

/** In a map, `key:` with no value still says something: in labels or data, the API server takes it for empty text. */
function bareKeyValue(values: Shape): unknown {
  if (values.form !== 'scalar') return undefined;
  return values.scalar === 'String' ? '' : values.scalar === 'JSON' ? null : undefined;
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
}

function holdsInexactNumber(value: unknown): boolean {
  if (typeof value === 'number') return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsInexactNumber);
}
