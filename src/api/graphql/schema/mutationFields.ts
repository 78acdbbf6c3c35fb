import {
  GraphQLBoolean,
  GraphQLID,
  GraphQLInt,
  GraphQLNonNull,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  GraphQLString,
} from 'graphql';
import { carryOut, failureOfRun, messageOfRun, runDeletion } from '../../../engine/runs/runs.ts';
import type { Wait } from '../../../engine/runs/terms.ts';
import type { Session } from '../../../engine/session.ts';
import { type ApplyOptions, planApply } from '../../../engine/writes/apply.ts';
import { type CreateOptions, planCreate } from '../../../engine/writes/create.ts';
import {
  type DeletedResource,
  type DeleteOptions,
  PROPAGATION_POLICIES,
  planDelete,
  toDeletedResource,
} from '../../../engine/writes/delete.ts';
import { MANAGERS } from '../../../engine/writes/ownership.ts';
import { PATCH_CONTENT_TYPES, type PatchOptions, planPatch } from '../../../engine/writes/patch.ts';
import type { Plan, WriteOptions } from '../../../engine/writes/plan.ts';
import type { JsonObject } from '../../../kube/object.ts';
import type { Kind } from '../../../model/kind.ts';
import type { Model } from '../../../model/model.ts';
import type { Context } from '../context.ts';
import { actionFields } from './actionFields.ts';
import { fromInput } from './fromInput.ts';
import { kindType, runTypeOf } from './kindType.ts';
import { CLUSTER_ARGUMENT, type InCluster, keyArguments, valueType } from './listArguments.ts';
import { type Fields, objectType, type Registry } from './registry.ts';
import { selectedWaits, WAIT_ARGUMENT } from './runFields.ts';
import { manifestType, scalarType } from './shapeTypes.ts';

const PATCH_TYPE = { name: 'PatchType', values: Object.keys(PATCH_CONTENT_TYPES) };
const PROPAGATION_POLICY = { name: 'PropagationPolicy', values: Object.keys(PROPAGATION_POLICIES) };
const dryRun = { type: GraphQLBoolean, description: 'Check everything and store nothing.' };

/** What a writable kind adds to the Mutation type. */
export function mutationFields(types: Registry, model: Model, kind: Kind): Fields<unknown> {
  const item = kindType(types, model, kind);
  const key = keyArguments(kind);
  const input = { type: new GraphQLNonNull(manifestType(types, kind)) };
  type WithInput = ApplyOptions & CreateOptions & { input: JsonObject };

  function writing<Args extends WriteOptions>(plan: (session: Session, args: Args) => Promise<Plan>) {
    return async (_: unknown, args: Args & InCluster, { execution }: Context, info: GraphQLResolveInfo) => {
      const session = execution.session(args.cluster);
      const waits = args.dryRun ? [] : selectedWaits(kind, info);
      return carryOut(session, await plan(session, { ...args, readBefore: waits.length > 0 }), waits);
    };
  }

  return {
    [`create${kind.typeName}`]: {
      type: item,
      args: {
        input,
        dryRun,
        ...CLUSTER_ARGUMENT,
        idempotencyKey: {
          type: GraphQLString,
          description: 'A repeat creates nothing, and answers for the first object.',
        },
      },
      resolve: writing((session, args: WithInput) =>
        planCreate(session, kind, fromInput(args.input, kind.shape), args),
      ),
    },
    [`apply${kind.typeName}`]: {
      type: item,
      description: 'Server-side apply.',
      args: {
        input,
        ...CLUSTER_ARGUMENT,
        fieldManager: { type: GraphQLString, defaultValue: MANAGERS.apply },
        force: { type: GraphQLBoolean, description: 'Take over fields that another manager owns.' },
        dryRun,
      },
      resolve: writing((session, args: WithInput) => planApply(session, kind, fromInput(args.input, kind.shape), args)),
    },
    [`patch${kind.typeName}`]: {
      type: item,
      description: 'With a resourceVersion, it fails if the object has changed since.',
      args: {
        ...key,
        patch: { type: new GraphQLNonNull(scalarType(types, 'JSON')) },
        type: {
          type: valueType(types, PATCH_TYPE),
          description:
            'MERGE replaces a list whole. STRATEGIC merges it by key, in built-in kinds. JSON is RFC 6902. Default: STRATEGIC for a built-in kind; else MERGE, but refused if a list of named things would lose anything.',
        },
        resourceVersion: { type: GraphQLString },
        dryRun,
      },
      resolve: writing((session, args: PatchOptions & { patch: unknown }) =>
        planPatch(session, kind, args.patch, args),
      ),
    },
    [`delete${kind.typeName}`]: {
      type: deletedType(types),
      description: 'Deletes it and, by default, what it owns.',
      args: {
        ...key,
        dryRun,
        waitSeconds: { ...WAIT_ARGUMENT.waitSeconds, description: 'Wait until it is gone, or fail with WAIT_TIMEOUT.' },
        gracePeriodSeconds: { type: GraphQLInt, description: 'How long a pod has to stop. 0 removes it at once.' },
        propagationPolicy: {
          type: valueType(types, PROPAGATION_POLICY),
          description: 'For what it owns. Default: BACKGROUND.',
        },
      },
      resolve: (_, args: InCluster & DeleteOptions & Wait, { execution }) =>
        deleteAndWait(execution.session(args.cluster), kind, args),
    },
    ...actionFields(kind, runTypeOf(types, model, kind)),
  };
}

export function deletedType(types: Registry): GraphQLObjectType {
  return objectType(types, 'DeletedResource', () => ({
    id: { type: new GraphQLNonNull(GraphQLID) },
    name: { type: new GraphQLNonNull(GraphQLString) },
    namespace: { type: GraphQLString },
    cluster: { type: new GraphQLNonNull(GraphQLString) },
    resource: { type: GraphQLString, description: 'In `watchObjects`: its kind.' },
  }));
}

/** A DeletedResource has no phase, so a wait that runs out has to be an error. */
async function deleteAndWait(session: Session, kind: Kind, args: DeleteOptions & Wait): Promise<DeletedResource> {
  if (args.waitSeconds == null)
    return toDeletedResource(session, await carryOut(session, await planDelete(session, kind, args)));
  const { deleted, run } = await runDeletion(session, kind, args, args.waitSeconds);
  const failure = failureOfRun(run, await messageOfRun(run));
  if (failure) throw failure;
  return deleted;
}
