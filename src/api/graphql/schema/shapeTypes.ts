import {
  type GraphQLInputFieldConfigMap,
  type GraphQLInputObjectType,
  type GraphQLInputType,
  GraphQLList,
  GraphQLNonNull,
  type GraphQLOutputType,
  type GraphQLScalarType,
} from 'graphql';
import { requireManagedFields } from '../../../kube/managedFields.ts';
import { type Metadata, own } from '../../../kube/object.ts';
import type { Kind } from '../../../model/kind.ts';
import { EXTRA_FIELD, type Field, type ObjectShape, type ScalarName, type Shape } from '../../../model/shape.ts';
import { type Fields, inputObject, objectType, type Registry } from './registry.ts';
import { SCALARS } from './scalars.ts';

const EXTRA_DESCRIPTION = 'The properties that the schema does not declare.';

/** Asks the registry, because extending a schema replaces each scalar with a copy. */
export function scalarType(types: Registry, name: ScalarName): GraphQLScalarType {
  return types.named(name, () => SCALARS[name]);
}

export function outputType(types: Registry, shape: Shape): GraphQLOutputType {
  if (shape.form === 'scalar') return scalarType(types, shape.scalar);
  if (shape.form === 'map') return scalarType(types, 'JSON');
  if (shape.form === 'list') {
    const items = outputType(types, shape.items);
    return new GraphQLList(shape.nullableItems ? items : new GraphQLNonNull(items));
  }
  const { name, description } = shape;
  return objectType(types, name, () => outputFields(types, shape, shape.fields.values()), { description });
}

/** A field has a resolver only where a plain property access would be wrong, because compiled queries inline the rest. */
export function outputFields(types: Registry, shape: ObjectShape, shown: Iterable<Field>): Fields<object> {
  const fields: Fields<object> = {};
  for (const field of shown) {
    const { key, name, shape: below } = field;
    const plain = key === name && !(key in Object.prototype);
    fields[name] = {
      type: outputType(types, below),
      description: describe(field),
      resolve: plain ? undefined : (source) => own(source, key),
    };
  }
  if (shape.name === 'ObjectMeta' && fields.managedFields) {
    fields.managedFields.resolve = (metadata: Partial<Metadata>) => {
      requireManagedFields(metadata);
      return metadata.managedFields;
    };
  }
  if (shape.open) {
    fields[EXTRA_FIELD] = {
      type: scalarType(types, 'JSON'),
      description: EXTRA_DESCRIPTION,
      resolve(source) {
        const extra = Object.entries(source).filter(([key]) => !shape.fields.has(key));
        return extra.length > 0 ? Object.fromEntries(extra) : null;
      },
    };
  }
  return fields;
}

/** A manifest. It takes any `status`, so that an exported object can be sent as it is. */
export function manifestType(types: Registry, { shape }: Kind): GraphQLInputObjectType {
  const written = [...shape.fields.values()].filter(({ key }) => key !== 'status');
  return inputObject(types, `${shape.name}Input`, () => ({
    ...inputFields(types, shape, written),
    status: { type: scalarType(types, 'JSON'), description: 'Ignored.' },
  }));
}

function inputType(types: Registry, shape: Shape): GraphQLInputType {
  if (shape.form === 'scalar') return scalarType(types, shape.scalar);
  if (shape.form === 'map') return scalarType(types, 'JSON');
  if (shape.form === 'list') {
    const items = inputType(types, shape.items);
    return new GraphQLList(shape.nullableItems ? items : new GraphQLNonNull(items));
  }
  return inputObject(types, `${shape.name}Input`, () => inputFields(types, shape, shape.fields.values()));
}

function inputFields(types: Registry, shape: ObjectShape, shown: Iterable<Field>): GraphQLInputFieldConfigMap {
  const fields: GraphQLInputFieldConfigMap = {};
  for (const field of shown) fields[field.name] = { type: inputType(types, field.shape), description: describe(field) };
  if (shape.open) fields[EXTRA_FIELD] = { type: scalarType(types, 'JSON'), description: EXTRA_DESCRIPTION };
  return fields;
}

function describe({ key, name, description }: Field): string | undefined {
  return key === name ? description : `The property ${JSON.stringify(key)}. ${description ?? ''}`.trimEnd();
}
