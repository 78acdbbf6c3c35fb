import {
  GraphQLBoolean,
  type GraphQLFieldConfigArgumentMap,
  GraphQLID,
  GraphQLNonNull,
  type GraphQLObjectType,
  GraphQLString,
} from 'graphql';
import { getObject } from '../../../engine/reads/get.ts';
import { listObjects } from '../../../engine/reads/list.ts';
import type { Changes } from '../../../engine/streams/operation.ts';
import type { ObjectKey } from '../../../kube/object.ts';
import type { Kind } from '../../../model/kind.ts';
import { helperName } from '../../../model/kindNames.ts';
import type { Model } from '../../../model/model.ts';
import type { ListArguments } from '../../../query/listQuery.ts';
import { connectionType, skippedField } from './connectionType.ts';
import { kindType, runTypeOf } from './kindType.ts';
import {
  CLUSTER_ARGUMENT,
  CLUSTERS_ARGUMENTS,
  LIVE_ARGUMENT,
  listArguments,
  listOf,
  matchArguments,
} from './listArguments.ts';
import { mutationFields } from './mutationFields.ts';
import { type Fields, objectType, type Registry } from './registry.ts';

export type RootFields = Record<'Query' | 'Mutation' | 'Subscription', Fields<unknown>>;

interface InCluster {
  cluster?: string | null;
}

const TEXT = { type: new GraphQLNonNull(GraphQLString) };

/** What one kind adds to each root type. */
export function rootFields(types: Registry, model: Model, kind: Kind): RootFields {
  const item = kindType(types, model, kind);
  const reads: Fields<unknown> = {
    [kind.getField]: {
      type: item,
      args: { ...keyArguments(kind), ...LIVE_ARGUMENT },
      resolve: (_, args: ObjectKey & InCluster & { live?: boolean | null }, { execution }) =>
        getObject(execution.session(args.cluster), kind, args, args.live),
    },
    [kind.listField]: {
      type: connectionType(types, kind, item),
      args: { ...listArguments(types, kind), ...CLUSTERS_ARGUMENTS },
      resolve: (_, args: ListArguments, { execution }) => listObjects(execution, kind, args),
    },
  };
  const watch: Fields<unknown> = {
    [kind.watchField]: {
      type: changesType(types, kind, item),
      description: 'First all that match, then what changes.',
      args: { ...matchArguments(types, kind), ...CLUSTERS_ARGUMENTS },
      resolve(_, args: ListArguments, { execution, stream }) {
        if (stream) stream.upsertedKeys = new Set();
        return stream?.changes(execution, kind, args);
      },
    },
  };
  return {
    Query: reads,
    Subscription: { ...reads, ...watch },
    Mutation: kind.writable
      ? mutationFields(types, kind, {
          item,
          deleted: deletedType(types),
          run: runTypeOf(types, model, kind),
          key: keyArguments(kind),
        })
      : {},
  };
}

function keyArguments(kind: Kind): GraphQLFieldConfigArgumentMap {
  return { ...(kind.namespaced && { namespace: TEXT }), name: TEXT, ...CLUSTER_ARGUMENT };
}

function deletedType(types: Registry): GraphQLObjectType {
  return objectType(types, 'DeletedResource', () => ({
    id: { type: new GraphQLNonNull(GraphQLID) },
    name: TEXT,
    namespace: { type: GraphQLString },
    cluster: TEXT,
  }));
}

function changesType(types: Registry, kind: Kind, item: GraphQLObjectType): GraphQLObjectType {
  return objectType<Changes>(types, helperName(kind, 'Changes'), () => ({
    reset: {
      type: new GraphQLNonNull(GraphQLBoolean),
      description: 'Forget what you had: `upserted` is all that matches.',
    },
    more: {
      type: new GraphQLNonNull(GraphQLBoolean),
      description: 'The next message goes on with `upserted`, which was too long for one.',
    },
    upserted: {
      type: new GraphQLNonNull(listOf(item)),
      resolve({ upserted }, _, { stream }, { path }) {
        stream?.upsertedKeys?.add(String(path.key));
        return upserted;
      },
    },
    removed: {
      type: new GraphQLNonNull(listOf(deletedType(types))),
      description: 'Deleted, or no longer matching. Apply these before `upserted`.',
    },
    skipped: skippedField(types),
  }));
}
