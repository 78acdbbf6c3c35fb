// JSON Schemas for the OpenAPI document. They are spelt so that code generators read them: a named type is never null
// itself, and an object or a list that may be null is an `anyOf` where it is used.

import type { JsonObject } from '../../../kube/object.ts';
import type { Column, ColumnType, Kind } from '../../../model/kind.ts';
import type { ScalarName, Shape } from '../../../model/shape.ts';

/** JSON Schemas by name. kubegate's own have a dot in theirs, which no derived name has. */
export type Schemas = Record<string, JsonObject>;

export const refTo = (name: string): JsonObject => ({ $ref: `#/components/schemas/${name}` });
export const arrayOf = (items: JsonObject): JsonObject => ({ type: 'array', items });
export const orNull = (schema: JsonObject): JsonObject => ({ anyOf: [schema, { type: 'null' }] });

export const TEXT = { type: 'string' };
export const INTEGER = { type: 'integer' };
export const BOOLEAN = { type: 'boolean' };
export const TEXT_OR_NULL = { type: ['string', 'null'] };

/** Any stored value may be null: Rancher's CRDs allow it nearly everywhere, and Go writes it for an unset time. */
const SCALARS: Record<ScalarName, JsonObject> = {
  String: TEXT_OR_NULL,
  DateTime: TEXT_OR_NULL,
  Boolean: { type: ['boolean', 'null'] },
  Int: { type: ['integer', 'null'], format: 'int32' },
  Int64: { type: ['integer', 'null'], format: 'int64' },
  Float: { type: ['number', 'null'] },
  Quantity: { type: ['string', 'number', 'null'] },
  IntOrString: { type: ['string', 'integer', 'null'] },
  JSON: {},
};

/** An object with these members. A later version may add more. */
export function record(required: Schemas, optional: Schemas = {}): JsonObject {
  return { type: 'object', required: Object.keys(required), properties: { ...required, ...optional } };
}

/** The schema of a value that is there. Adds the shape's named types to `schemas`. */
export function schemaOf(shape: Shape, schemas: Schemas): JsonObject {
  if (shape.form === 'scalar') return SCALARS[shape.scalar];
  if (shape.form === 'list') return arrayOf(storedSchemaOf(shape.items, schemas));
  if (shape.form === 'map') {
    const map = { type: 'object', additionalProperties: storedSchemaOf(shape.values, schemas) };
    // Generators make a class of each unnamed object, and labels, annotations and selectors are everywhere.
    return shape.values.form === 'scalar' ? named(`kubegate.${shape.values.scalar}Map`, schemas, () => map) : map;
  }
  return named(shape.name, schemas, () => ({
    type: 'object',
    description: shape.description,
    properties: Object.fromEntries(
      [...shape.fields.values()].map(({ key, description, shape }) => [
        key,
        { ...storedSchemaOf(shape, schemas), description },
      ]),
    ),
  }));
}

/** One page of a kind's list. */
export function pageSchema(kind: Kind, schemas: Schemas): JsonObject {
  return named(`${kind.typeName}.Page`, schemas, () =>
    record({
      items: arrayOf(named(`${kind.typeName}.Row`, schemas, () => rowSchema(kind.columns, schemas))),
      totalCount: { ...INTEGER, description: 'Of all matches, not of the page.' },
      pageInfo: refTo('kubegate.PageInfo'),
      skipped: { ...arrayOf(refTo('kubegate.Skipped')), description: 'The clusters that partial left out.' },
    }),
  );
}

/** The schema of a value that is there, for a column of this type. */
export function columnValueSchema(type: ColumnType, schemas: Schemas): JsonObject {
  if (typeof type === 'object') return named(`kubegate.${type.name}`, schemas, () => ({ ...TEXT, enum: type.values }));
  return type === 'StringList' ? arrayOf(TEXT) : SCALARS[type];
}

/** Objects and groups share one type, so that a client need not tell them apart before it reads a column. */
function rowSchema(columns: readonly Column[], schemas: Schemas): JsonObject {
  const properties: Schemas = {};
  for (const { name, type, description } of columns) {
    const schema = columnValueSchema(type, schemas);
    properties[name] = {
      ...(typeof type === 'object' || type === 'StringList' ? orNull(schema) : schema),
      description,
    };
  }
  const ofGroups: Schemas = {
    value: { type: ['string', 'number', 'boolean', 'null'], description: "With groupBy: the group's value." },
    count: { ...INTEGER, description: 'With groupBy or sum: the number of objects in the group.' },
    groups: {
      ...arrayOf(refTo('kubegate.Group')),
      description: 'With several keys in groupBy: its groups by the next.',
    },
  };
  for (const [name, { description, ...schema }] of Object.entries(ofGroups)) {
    const column = properties[name];
    properties[name] = { ...(column ? { anyOf: [schema, column] } : schema), description };
  }
  const description =
    "An object's columns; with `fields`, those columns and paths. With `groupBy` or `sum` it is a group: `value`, " +
    "`count`, and each total under its column's name, or as `valueSum` or `countSum`.";
  return { type: 'object', description, properties };
}

function storedSchemaOf(shape: Shape, schemas: Schemas): JsonObject {
  return shape.form === 'scalar' ? SCALARS[shape.scalar] : orNull(schemaOf(shape, schemas));
}

function named(name: string, schemas: Schemas, make: () => JsonObject): JsonObject {
  schemas[name] ??= make();
  return refTo(name);
}
