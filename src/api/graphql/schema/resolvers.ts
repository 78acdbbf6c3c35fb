import type { Node } from '../../../builtins.ts';
import { getObject } from '../../../engine/get.ts';
import { readLogs } from '../../../engine/logs.ts';
import type { Model } from '../../../model/model.ts';
import { amountOf } from '../../../plugins/core/node.ts';
import { usageOf } from '../../../plugins/core/nodeUsage.ts';
import { defaultContainer } from '../../../plugins/core/pod.ts';
import { decodeRunId } from '../../../plugins/gitjob/runs/runId.ts';
import { logSourceOf, messageOfRun } from '../../../plugins/gitjob/runs/runOutput.ts';
import { GITJOBS, type GitJob } from '../../../plugins/gitjob/types.ts';
import type { Resolvers, ResourceInfo } from '../generated/resolvers.ts';

export interface NodeResource {
  node: Node;
  name: string;
}

const reads: Pick<Required<NonNullable<Resolvers['Query']>>, 'resources' | 'gitJobRun'> = {
  resources: (_, __, { session }) => describe(session.model),
  gitJobRun: (_, { id, waitSeconds }, { session, services }) =>
    services.runs.follow(session, decodeRunId(id), waitSeconds),
};

const resolvers: Omit<Resolvers, 'Subscription'> = {
  Query: reads,
  Mutation: {
    triggerGitJob: (_, args, { session, services }) => services.triggers.trigger(session, args),
  },
  GitJob: {
    run: (gitJob, { waitSeconds }, { session, services: { runs } }, { operation }) =>
      runs[operation.operation === 'mutation' ? 'current' : 'latest'](session, gitJob, waitSeconds),
    runs: (gitJob, _, { session, services }) => services.runs.all(session, gitJob),
  },
  GitJobRun: {
    message: (run, _, { session }) => messageOfRun(session, run),
    async gitJob({ key }, _, { session }) {
      const gitJob = await getObject<GitJob>(session, session.model.get(GITJOBS), key);
      return gitJob?.metadata.uid === key.uid ? gitJob : null;
    },
    async logs(run, args, { session }) {
      const source = await logSourceOf(session, run, args.container);
      return source && readLogs(session, source.pod.metadata, { ...args, container: source.container });
    },
  },
  Node: {
    resource: (node, { name }) => ({ node, name }),
  },
  NodeResource: {
    capacity: ({ node, name }) => amountOf(node, 'capacity', name),
    allocatable: ({ node, name }) => amountOf(node, 'allocatable', name),
    requested: ({ node, name }, _, { session }) => usageOf(session, node, 'requests', name),
    limits: ({ node, name }, _, { session }) => usageOf(session, node, 'limits', name),
  },
  Pod: {
    logs: (pod, args, { session }) =>
      readLogs(session, pod.metadata, { ...args, container: args.container ?? defaultContainer(pod) }),
  },
};

/** A subscription is executed like a query, again and again, so its fields have plain resolvers. */
export const RESOLVERS = { ...resolvers, Subscription: reads };

function describe({ kinds, failures }: Model): ResourceInfo[] {
  return [
    ...kinds.map((kind) => ({ ...kind, columns: kind.columns.map(({ name }) => name) })),
    ...failures.map(({ group, version, warning }) => ({ group, version, columns: [], warnings: [warning] })),
  ];
}
