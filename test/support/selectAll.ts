// What a client can work out from the schema alone: a selection of everything, and where each stored value belongs.
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isLeafType,
  isListType,
  isObjectType,
} from 'graphql';
import { expect } from 'vitest';
import { groupOf } from '../../src/kube/object.ts';

const RESOURCES = '{ resources { group version kind plural namespaced typeName getField listField columns warnings } }';

/** The gateway's schema by introspection, and its served kinds. */
export async function introspect(gateway) {
  const schema = buildClientSchema(await gateway.data(getIntrospectionQuery()));
  const { resources } = await gateway.data(RESOURCES);
  const kindOf = ({ apiVersion, kind }) =>
    resources.find((each) => each.kind === kind && each.group === groupOf(apiVersion));
  return { schema, resources, kindOf };
}

/** The fields that hold an object's own properties. For a kind that leaves out its `columns`, relations and the like. */
function storedFields(type, columns) {
  const fields = Object.values(type.getFields());
  if (!columns) return fields;
  const computed = ['id', 'runs', 'revisions', '_resource', '_updatedAt', '_updatedBy', ...columns];
  const isKind = (each) => isInterfaceType(each) || (isObjectType(each) && each.getInterfaces().length > 0);
  return fields.filter(
    (field) => !computed.includes(field.name) && !field.args.length && !isKind(getNamedType(field.type)),
  );
}

/** A renamed field's description gives the property that it stands for. */
export function keyOf({ name, description }) {
  const [, quoted] = /^The property ("(?:[^"\\]|\\.)*")\./.exec(description ?? '') ?? [];
  return quoted ? JSON.parse(quoted) : name;
}

export function selectAll(type, columns) {
  const named = getNamedType(type);
  if (isLeafType(named)) return '';
  const below = (field) =>
    // The cache has no managedFields.
    columns && field.name === 'metadata'
      ? selectAll(field.type).replace(/managedFields\{.*?\}/, '')
      : selectAll(field.type);
  return `{${storedFields(named, columns).map((field) => field.name + below(field))}}`;
}

/** The answer to `selectAll` for a stored value or, for an input type, the input. Throws if a value has no place. */
export function asTyped(value, type, columns) {
  const nullable = getNullableType(type);
  if (value === null || isLeafType(nullable)) return value;
  if (isListType(nullable)) return value.map((item) => asTyped(item, nullable.ofType));
  const left = new Map(Object.entries(value));
  const fields = storedFields(nullable, columns);
  const typed = isObjectType(nullable) ? Object.fromEntries(fields.map(({ name }) => [name, null])) : {};
  for (const field of fields.filter(({ name }) => name !== '_extra')) {
    const key = keyOf(field);
    if (left.has(key)) typed[field.name] = asTyped(left.get(key), field.type);
    left.delete(key);
  }
  if (columns) delete typed.metadata?.managedFields;
  if (left.size === 0) return typed;
  if (!nullable.getFields()._extra) throw new Error(`${nullable.name} has no place for ${[...left.keys()]}`);
  return { ...typed, _extra: Object.fromEntries(left) };
}

function withoutManagedFields({ metadata: { managedFields: _, ...metadata }, ...rest }) {
  return { ...rest, metadata };
}

/** What is left to compare of two objects that were made from one manifest. */
export function contentOf({ metadata: { labels, annotations, finalizers }, ...rest }) {
  return { ...rest, metadata: { labels, annotations, finalizers } };
}

/** Selects every typed field of a stored object, and expects every one of its values. */
export async function expectEveryValue(gateway, { schema, kindOf }, stored) {
  const { typeName, getField, columns, namespaced } = kindOf(stored);
  const type = schema.getType(typeName);
  const { name, namespace } = stored.metadata;
  const key = `name: ${JSON.stringify(name)}${namespaced ? `, namespace: "${namespace}"` : ''}`;
  const read = async () => (await gateway.data(`{ it: ${getField}(${key}) ${selectAll(type, columns)} }`)).it;
  await expect.poll(read).toEqual(asTyped(withoutManagedFields(stored), type, columns));
}

/** Creates an object through its kind's typed input, and gives the GraphQL result with `raw`. */
export function createTyped(gateway, { schema, kindOf }, manifest, { verb = 'create', dryRun = false } = {}) {
  const { typeName } = kindOf(manifest);
  return gateway.graphql(
    `mutation ($input: ${typeName}Input!) { it: ${verb}${typeName}(input: $input, dryRun: ${dryRun}) { raw } }`,
    { input: asTyped(manifest, schema.getType(`${typeName}Input`)) },
  );
}
