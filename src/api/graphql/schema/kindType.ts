import { GraphQLID, GraphQLInterfaceType, GraphQLNonNull, type GraphQLObjectType, GraphQLString } from 'graphql';
import { getObject, ownersOf } from '../../../engine/reads/get.ts';
import { listObjects } from '../../../engine/reads/list.ts';
import { idOf } from '../../../engine/reads/objectId.ts';
import { ownedBy } from '../../../engine/reads/owned.ts';
import { readColumn } from '../../../engine/reads/related.ts';
import { reachesManagedFields, requireManagedFields } from '../../../kube/managedFields.ts';
import { type KubeObject, valueAt } from '../../../kube/object.ts';
import { RESOURCE_COLUMN } from '../../../model/anyKind.ts';
import type { Column, Kind, ManyRelation, OneRelation } from '../../../model/kind.ts';
import { EVENTS_FIELD } from '../../../model/members.ts';
import type { Model } from '../../../model/model.ts';
import { FREE_FORM } from '../../../model/shape.ts';
import type { ListArguments } from '../../../query/listQuery.ts';
import { resolvePath } from '../../../query/path.ts';
import { partOf } from '../../plugin.ts';
import { leadsBy, OWN_DATA } from '../rowCache.ts';
import { connectionType } from './connectionType.ts';
import { listArguments, listOf, valueType } from './listArguments.ts';
import { type FieldConfig, type Fields, objectType, type Registry } from './registry.ts';
import { runField, runType } from './runFields.ts';
import { outputFields, outputType, scalarType } from './shapeTypes.ts';

const COLUMNS_OF_RESOURCE = ['_cluster', '_health', '_healthMessage', '_updatedAt', '_updatedBy'];

/** A kind's object type. Its source is the Kubernetes object itself. */
export function kindType(types: Registry, model: Model, kind: Kind): GraphQLObjectType {
  const fields = (): Fields<KubeObject> => ({
    ...partOf(kind.definitions, 'fields')?.(types),
    ...resourceFields(types, model, kind),
    ...columnFields(types, kind, ({ name, isProperty }) => name !== 'name' && !isProperty),
    ...ownData(outputFields(types, kind.shape, kind.properties)),
    ...runField(kind, runTypeOf(types, model, kind)),
    ...Object.fromEntries(kind.many.map((relation) => [relation.name, manyField(types, model, relation)])),
    ...Object.fromEntries(kind.one.map((relation) => [relation.name, oneField(types, model, relation)])),
  });
  return objectType(types, kind.typeName, fields, {
    description: kind.shape.description,
    interfaces: () => [resourceInterface(types, model, kind)],
  });
}

export function runTypeOf(types: Registry, model: Model, sample: Kind): GraphQLObjectType {
  return runType(types, () => resourceInterface(types, model, sample));
}

/** Any kind serves as the sample: these fields have the same types in all. */
export function resourceInterface(types: Registry, model: Model, sample: Kind): GraphQLInterfaceType {
  return types.named(
    'Resource',
    () =>
      new GraphQLInterfaceType({
        name: 'Resource',
        description: 'A Kubernetes object of any served kind.',
        fields: () => resourceFields(types, model, sample),
        resolveType: (object: KubeObject) => model.kindOf(object)?.typeName,
      }),
  );
}

function resourceFields(types: Registry, model: Model, kind: Kind): Fields<KubeObject> {
  const text = new GraphQLNonNull(GraphQLString);
  const events = kind.many.find(({ name }) => name === EVENTS_FIELD);
  const own = ownData({
    id: {
      type: new GraphQLNonNull(GraphQLID),
      description: "Its uid; outside the request's home, after its cluster and a slash.",
      resolve: (object, _, { execution }) => idOf(object, execution.home),
    },
    apiVersion: { type: text },
    kind: { type: text },
    name: { type: text, resolve: ({ metadata }) => metadata.name },
    _resource: { type: text, description: RESOURCE_COLUMN.description, resolve: () => kind.resource },
    ...columnFields(types, kind, ({ name }) => COLUMNS_OF_RESOURCE.includes(name)),
    metadata: { type: new GraphQLNonNull(outputType(types, kind.shape.fields.get('metadata')?.shape ?? FREE_FORM)) },
    raw: {
      type: scalarType(types, 'JSON'),
      description: 'What `kubectl get -o json` shows, or the part of it at a path such as `status.images[0]`.',
      args: { path: { type: GraphQLString } },
      resolve(object, { path: text }: { path?: string | null }) {
        if (!text) return object;
        const { path } = resolvePath('path', text, kind.shape, 'lenient');
        if (reachesManagedFields(path)) requireManagedFields(object.metadata);
        return valueAt(object, path);
      },
    },
  });
  return {
    ...own,
    owners: {
      type: listOf(resourceInterface(types, model, kind)),
      description: 'Its owners that are of served kinds.',
      resolve: (object, _, { execution }) => ownersOf(execution.sessionOf(object), object),
    },
    _owned: {
      type: listOf(resourceInterface(types, model, kind)),
      description: 'What it owns of one kind, directly or through other objects.',
      args: { resource: { type: text, description: 'As in REST paths: pods, replicasets.apps.' } },
      resolve: (object, { resource }: { resource: string }, { execution }) =>
        ownedBy(execution.sessionOf(object), object, resource),
    },
    ...(events && { [EVENTS_FIELD]: manyField(types, model, events) }),
  };
}

function ownData(fields: Fields<KubeObject>): Fields<KubeObject> {
  for (const field of Object.values(fields)) field.extensions = OWN_DATA;
  return fields;
}

function columnFields(types: Registry, { columns }: Kind, wanted: (column: Column) => boolean): Fields<KubeObject> {
  return Object.fromEntries(columns.filter(wanted).map((column) => [column.name, columnField(types, column)]));
}

function columnField(types: Registry, column: Column): FieldConfig<KubeObject> {
  const value = valueType(types, column.type);
  return {
    type: column.type === 'StringList' ? listOf(value) : value,
    description: column.description,
    extensions: column.from ? undefined : OWN_DATA,
    resolve: column.from
      ? async (object, _, { execution }) => (await readColumn(execution, column, [object]))(object)
      : (object) => column.value(object, []),
  };
}

function manyField(types: Registry, model: Model, relation: ManyRelation): FieldConfig<KubeObject, ListArguments> {
  const target = model.get(relation.target);
  return {
    type: connectionType(types, target, kindType(types, model, target)),
    description: relation.description,
    args: listArguments(types, target),
    resolve: (object, args, { execution }) => listObjects(execution, target, args, { from: { relation, object } }),
  };
}

function oneField(types: Registry, model: Model, relation: OneRelation): FieldConfig<KubeObject> {
  const target = model.get(relation.target);
  return {
    type: kindType(types, model, target),
    description: relation.description,
    extensions: leadsBy(relation),
    resolve(object, _, { execution }) {
      const key = relation.key(object);
      return key && getObject(execution.sessionOf(object), target, key);
    },
  };
}
