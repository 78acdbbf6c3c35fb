/** Runs in GraphQL: the type `Run`, every kind's `_run`, the triggers, and the root field `run`. */
import {
  GraphQLBoolean,
  type GraphQLField,
  GraphQLID,
  GraphQLInt,
  type GraphQLInterfaceType,
  GraphQLNonNull,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  GraphQLString,
  getArgumentValues,
} from 'graphql';
import { getObject } from '../../../engine/reads/get.ts';
import { type LogOptions, readLogs } from '../../../engine/reads/logs.ts';
import { findRun, ownRunnerOf, type Run } from '../../../engine/runs/run.ts';
import { RUN_ACTION, type RunObject } from '../../../engine/runs/runObject.ts';
import { followRun, messageOfRun, runOf } from '../../../engine/runs/runs.ts';
import type { Wait } from '../../../engine/runs/terms.ts';
import { SET_RUNS } from '../../../engine/sets/setRun.ts';
import type { KubeObject } from '../../../kube/object.ts';
import type { Kind } from '../../../model/kind.ts';
import { RUN_PHASE } from '../../../model/runPhase.ts';
import type { Resolvers, SchemaExtension } from '../../plugin.ts';
import { mergeSelections } from '../execution/selections.ts';
import { listOf, valueType } from './listArguments.ts';
import { type Fields, objectType, type Registry } from './registry.ts';

const RUN_FIELD = '_run';

export const WAIT_ARGUMENT = {
  waitSeconds: { type: GraphQLInt, description: 'Answer once the run is done, or after so many seconds.' },
  settleSeconds: { type: GraphQLInt, description: 'How long pods must have been ready, with no restart. Default: 10.' },
};

const CONDITIONS = listOf(GraphQLString);

interface WaitArguments extends Omit<Wait, 'for'> {
  for?: string | null;
  forAll?: readonly string[] | null;
}

function toWait({ for: one, forAll, ...wait }: WaitArguments): Wait {
  return { ...wait, for: [one ?? [], forAll ?? []].flat() };
}

export function runType(types: Registry, resource: () => GraphQLInterfaceType): GraphQLObjectType {
  return objectType<Run>(types, 'Run', () => ({
    id: { type: new GraphQLNonNull(GraphQLID), description: 'Opaque, safe in a URL, and good on any replica.' },
    cluster: { type: new GraphQLNonNull(GraphQLString) },
    phase: { type: new GraphQLNonNull(valueType(types, RUN_PHASE)) },
    done: {
      type: new GraphQLNonNull(GraphQLBoolean),
      description: 'Whether the phase is SUCCEEDED, FAILED or SUPERSEDED.',
    },
    generation: { type: valueType(types, 'Int64'), description: 'The one that was written, if the kind has any.' },
    revision: { type: GraphQLString, description: 'What a trigger fetched or applied, such as a commit.' },
    message: { type: GraphQLString, description: 'Why it failed, or what it is waiting for.', resolve: messageOfRun },
    warnings: {
      type: new GraphQLNonNull(listOf(GraphQLString)),
      description: "The API server's warnings about the write, in the answer to that write.",
      resolve: warningsOfRun,
    },
    logs: {
      type: GraphQLString,
      description: "Of a Job's newest pod. Null until its container starts, and for a run that has no Job or Pod.",
      args: { container: { type: GraphQLString }, tailLines: { type: GraphQLInt } },
      resolve: logsOfRun,
    },
    object: { type: resource(), description: 'As it is now. Null once it is gone.', resolve: objectOfRun },
    objects: {
      type: listOf(runObjectType(types)),
      description: "An apply set's members, or the pods of a drain. Null for a run that is about one object.",
    },
  }));
}

function runObjectType(types: Registry): GraphQLObjectType {
  const text = { type: new GraphQLNonNull(GraphQLString) };
  return objectType<RunObject>(types, 'RunObject', () => ({
    cluster: text,
    resource: { ...text, description: 'As kubectl spells it: `deployments.apps`.' },
    namespace: { type: GraphQLString },
    name: text,
    action: { type: new GraphQLNonNull(valueType(types, RUN_ACTION)) },
    phase: { type: new GraphQLNonNull(valueType(types, RUN_PHASE)) },
    message: { type: GraphQLString, description: 'Why it failed, what it is waiting for, or why it is left alone.' },
    diff: { type: GraphQLString, description: 'In a dry run, the change as a unified diff.' },
  }));
}

export function warningsOfRun({ warnings = [] }: Run): readonly string[] {
  return warnings;
}

export async function logsOfRun(run: Run, options: LogOptions): Promise<string | undefined> {
  const source = await run.runner.logSource(run.session, run, options.container);
  return source && readLogs(run.session, source.pod.metadata, { ...options, container: source.container });
}

export async function objectOfRun({ session, kind, key }: Run): Promise<KubeObject | undefined> {
  const object = kind === SET_RUNS.kind ? undefined : await getObject(session, kind, key);
  return object?.metadata.uid === key.uid ? object : undefined;
}

/** A kind with a Runner of its own has its own fields for runs. */
export function runField(kind: Kind, run: GraphQLObjectType): Fields<KubeObject> {
  if (ownRunnerOf(kind)) return {};
  return {
    [RUN_FIELD]: {
      type: run,
      description: "On a mutation's result, the run of that write. Elsewhere, that of the object as it is now.",
      args: {
        ...WAIT_ARGUMENT,
        for: { type: GraphQLString, description: 'What to wait for in place of health, as in `kubectl wait --for`.' },
        forAll: { type: CONDITIONS, description: 'Several such conditions, which must all hold at once.' },
        failOn: { type: CONDITIONS, description: 'Conditions in the same grammar. The run fails when one holds.' },
      },
      resolve: (object, args: WaitArguments, { execution }) =>
        runOf(execution.sessionOf(object), kind, object, toWait(args)),
    },
  };
}

/** The runs that a mutation selects on its result, so that they can be checked before it writes. */
export function selectedWaits(kind: Kind, info: GraphQLResolveInfo): Wait[] {
  const { fieldNodes, fragments, variableValues } = info;
  const item = info.returnType as GraphQLObjectType;
  const field: GraphQLField<unknown, unknown> | undefined = item.getFields()[ownRunnerOf(kind) ? 'run' : RUN_FIELD];
  if (!field) return [];
  return [...mergeSelections(fieldNodes, fragments, { variables: variableValues }).fields.values()]
    .flat()
    .filter((node) => node.name.value === field.name)
    .map((node) => toWait(getArgumentValues(field, node, variableValues)));
}

const reads: Resolvers<unknown> = {
  run: (_, { id, ...wait }: Wait & { id: string }, { execution }) =>
    followRun(findRun(execution, id, [SET_RUNS]), wait),
};

export const RUN_FIELDS: SchemaExtension = {
  typeDefs: /* GraphQL */ `
    extend type Query {
      "A run of any kind, by its id. With waitSeconds, once it is done or the time is up."
      run(id: ID!, waitSeconds: Int, settleSeconds: Int): Run
    }

    extend type Subscription {
      run(id: ID!): Run
    }
  `,
  resolvers: { Query: reads, Subscription: reads },
};
