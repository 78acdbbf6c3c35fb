import { HTTP_STATUS } from '../../../errors.ts';
import type { ColumnType, Kind } from '../../../model/kind.ts';
import { RUN_PHASES } from '../../../model/runPhase.ts';
import type { ScalarName, Shape } from '../../../model/shape.ts';
import type { JsonObject } from '../../../object.ts';

/** JSON Schemas by name. kubegate's own have a dot in theirs, which no derived name has. */
export type Schemas = Record<string, JsonObject>;

export const refTo = (name: string): JsonObject => ({ $ref: `#/components/schemas/${name}` });
export const arrayOf = (items: JsonObject): JsonObject => ({ type: 'array', items });

/** Rancher's CRDs allow null nearly everywhere, and Go writes it for an unset time. */
const orNull = (...types: string[]): JsonObject => ({ type: [...types, 'null'] });

const SCALARS: Record<ScalarName, JsonObject> = {
  String: orNull('string'),
  DateTime: orNull('string'),
  Boolean: orNull('boolean'),
  Int: { ...orNull('integer'), format: 'int32' },
  Int64: { ...orNull('integer'), format: 'int64' },
  Float: orNull('number'),
  Quantity: orNull('string', 'number'),
  IntOrString: orNull('string', 'integer'),
  JSON: {},
};

/** Adds the shape's named types to `schemas`. */
export function schemaOf(shape: Shape, schemas: Schemas): JsonObject {
  if (shape.form === 'scalar') return SCALARS[shape.scalar];
  if (shape.form === 'list') return { ...orNull('array'), items: schemaOf(shape.items, schemas) };
  if (shape.form === 'map') return { ...orNull('object'), additionalProperties: schemaOf(shape.values, schemas) };
  schemas[shape.name] ??= {
    ...orNull('object'),
    description: shape.description,
    properties: Object.fromEntries(
      [...shape.fields.values()].map(({ key, description, shape }) => [
        key,
        { ...schemaOf(shape, schemas), description },
      ]),
    ),
  };
  return refTo(shape.name);
}

function columnSchema(type: ColumnType): JsonObject {
  if (typeof type === 'object') return { ...orNull('string'), enum: [...type.values, null] };
  return type === 'StringList' ? { ...orNull('array'), items: { type: 'string' } } : SCALARS[type];
}

export function listSchema(kind: Kind, schemas: Schemas): JsonObject {
  const row = `${kind.typeName}.Row`;
  schemas[row] = {
    type: 'object',
    description: 'Its columns; with `fields`, those fields; with `groupBy`, `value`, `count` and the sums.',
    properties: Object.fromEntries(
      kind.columns.map(({ name, type, description }) => [name, { ...columnSchema(type), description }]),
    ),
  };
  return record({
    items: arrayOf(refTo(row)),
    totalCount: { type: 'integer' },
    pageInfo: refTo('kubegate.PageInfo'),
    skipped: arrayOf(refTo('kubegate.Skipped')),
  });
}

export function record(required: Schemas, optional: Schemas = {}): JsonObject {
  return {
    type: 'object',
    required: Object.keys(required),
    properties: { ...required, ...optional },
    additionalProperties: false,
  };
}

const text = { type: 'string' };

export const OWN_SCHEMAS: Schemas = {
  'kubegate.PageInfo': record({ hasNextPage: { type: 'boolean' }, endCursor: orNull('string') }),
  'kubegate.Deleted': record({ id: text, name: text, cluster: text }, { namespace: text }),
  'kubegate.Skipped': record({ cluster: text, code: text, message: text }),
  'kubegate.Cluster': record({
    name: text,
    home: { type: 'boolean' },
    reachable: { type: 'boolean' },
    version: orNull('string'),
    staleSince: orNull('string'),
    message: orNull('string'),
  }),
  'kubegate.Run': record({
    id: text,
    cluster: text,
    generation: { type: 'integer' },
    phase: { ...text, enum: RUN_PHASES },
    done: { type: 'boolean' },
    ...Object.fromEntries(
      ['commit', 'message', 'startedAt', 'finishedAt', 'jobName'].map((name) => [name, orNull('string')]),
    ),
  }),
  'kubegate.Problem': record(
    {
      type: text,
      title: text,
      status: { type: 'integer' },
      code: { ...text, enum: Object.keys(HTTP_STATUS) },
      detail: text,
    },
    {
      requestId: text,
      cluster: text,
      causes: arrayOf(record({ field: text, message: text })),
      run: refTo('kubegate.Run'),
    },
  ),
};
