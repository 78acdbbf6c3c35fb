import { GraphQLBoolean, GraphQLNonNull, type GraphQLObjectType } from 'graphql';
import { getObject } from '../../../engine/reads/get.ts';
import { listObjects } from '../../../engine/reads/list.ts';
import type { Changes } from '../../../engine/streams/operation.ts';
import type { ObjectKey } from '../../../kube/object.ts';
import { anyKindOf, isAnyKind } from '../../../model/anyKind.ts';
import type { Kind } from '../../../model/kind.ts';
import { helperName } from '../../../model/kindNames.ts';
import type { Model } from '../../../model/model.ts';
import type { ListArguments } from '../../../query/listQuery.ts';
import { connectionType, type ItemType, skippedField } from './connectionType.ts';
import { kindType, resourceInterface } from './kindType.ts';
import {
  CLUSTERS_ARGUMENTS,
  type InCluster,
  keyArguments,
  LIVE_ARGUMENT,
  listArguments,
  listOf,
  matchArguments,
} from './listArguments.ts';
import { deletedType, mutationFields } from './mutationFields.ts';
import { type Fields, objectType, type Registry } from './registry.ts';

export type RootFields = Record<'Query' | 'Mutation' | 'Subscription', Fields<unknown>>;

/** What one kind adds to each root type. Each field names the kind in its `extensions`, for a cut-down schema. */
export function rootFields(types: Registry, model: Model, kind: Kind): RootFields {
  const item = kindType(types, model, kind);
  const { list, watch } = listFields(types, kind, item);
  const reads: Fields<unknown> = {
    [kind.getField]: {
      type: item,
      args: { ...keyArguments(kind), ...LIVE_ARGUMENT },
      resolve: (_, args: ObjectKey & InCluster & { live?: boolean | null }, { execution }) =>
        getObject(execution.session(args.cluster), kind, args, args.live),
    },
    ...list,
  };
  const fields: RootFields = {
    Query: reads,
    Subscription: { ...reads, ...watch },
    Mutation: kind.writable ? mutationFields(types, model, kind) : {},
  };
  const extensions = { resource: kind.resource };
  for (const field of Object.values(fields).flatMap(Object.values)) field.extensions = extensions;
  return fields;
}

/** `objects` and `watchObjects`. Any kind serves as the sample. */
export function anyKindFields(types: Registry, model: Model, sample: Kind): RootFields {
  const { list, watch } = listFields(types, anyKindOf(model), resourceInterface(types, model, sample));
  return { Query: list, Subscription: { ...list, ...watch }, Mutation: {} };
}

function listFields(types: Registry, kind: Kind, item: ItemType): Record<'list' | 'watch', Fields<unknown>> {
  return {
    list: {
      [kind.listField]: {
        type: connectionType(types, kind, item),
        description: isAnyKind(kind) ? 'One list over several kinds.' : undefined,
        args: { ...listArguments(types, kind), ...CLUSTERS_ARGUMENTS },
        resolve: (_, args: ListArguments, { execution }) => listObjects(execution, kind, args),
      },
    },
    watch: {
      [kind.watchField]: {
        type: changesType(types, kind, item),
        description: 'First all that match, then what changes.',
        args: { ...matchArguments(types, kind), ...CLUSTERS_ARGUMENTS },
        resolve(_, args: ListArguments, { execution, stream }) {
          if (stream) stream.upsertedKeys = new Set();
          return stream?.changes(execution, kind, args);
        },
      },
    },
  };
}

function changesType(types: Registry, kind: Kind, item: ItemType): GraphQLObjectType {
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
