import type { Resolvers, SchemaExtension } from '../../api/plugin.ts';
import { getObject } from '../../engine/get.ts';
import { type LogOptions, readLogs } from '../../engine/logs.ts';
import type { Run } from './runs/run.ts';
import { decodeRunId } from './runs/runId.ts';
import { logSourceOf, messageOfRun } from './runs/runOutput.ts';
import { GITJOB_STATE } from './runs/state.ts';
import type { TriggerRequest } from './runs/triggers.ts';
import { GITJOBS, type GitJob } from './types.ts';

interface Waiting {
  waitSeconds?: number | null;
}

const typeDefs = /* GraphQL */ `
  "One Job of a GitJob, or the promise of one."
  type GitJobRun {
    "Opaque, safe in a URL, and good on any replica."
    id: ID!
    cluster: String!
    generation: Int64!
    phase: RunPhase!
    "Whether the phase is SUCCEEDED, FAILED or SUPERSEDED."
    done: Boolean!
    commit: String
    "Why it failed, or what it is waiting for."
    message: String
    startedAt: DateTime
    finishedAt: DateTime
    gitJob: GitJob
    job: Job
    "By default, of the newest pod's failing container, or else its first. Null until that container starts."
    logs(container: String, tailLines: Int): String
  }

  extend type GitJob {
    "The current run. With waitSeconds, once it is done or the time is up."
    run(waitSeconds: Int): GitJobRun
    "The known runs, newest first."
    runs: [GitJobRun!]
  }

  extend type Query {
    gitJobRun(id: ID!, waitSeconds: Int): GitJobRun
  }

  extend type Subscription {
    gitJobRun(id: ID!): GitJobRun
  }

  extend type Mutation {
    "Starts a run. A repeat with the same idempotencyKey returns the same run."
    triggerGitJob(namespace: String!, name: String!, cluster: String, idempotencyKey: String, waitSeconds: Int): GitJobRun
  }
`;

const reads: Resolvers<unknown> = {
  gitJobRun(_, { id, waitSeconds }: Waiting & { id: string }, { execution }) {
    const key = decodeRunId(id);
    const session = execution.session(key.cluster);
    return session.state(GITJOB_STATE).runs.follow(session, key, waitSeconds);
  },
};

const writes: Resolvers<unknown> = {
  triggerGitJob(_, args: TriggerRequest & { cluster?: string | null }, { execution }) {
    const session = execution.session(args.cluster);
    return session.state(GITJOB_STATE).triggers.trigger(session, args);
  },
};

const ofGitJob: Resolvers<GitJob> = {
  run(gitJob, { waitSeconds }: Waiting, { execution }, { operation }) {
    const session = execution.sessionOf(gitJob);
    const { runs } = session.state(GITJOB_STATE);
    return runs[operation.operation === 'mutation' ? 'current' : 'latest'](session, gitJob, waitSeconds);
  },
  runs(gitJob, _, { execution }) {
    const session = execution.sessionOf(gitJob);
    return session.state(GITJOB_STATE).runs.all(session, gitJob);
  },
};

const ofRun: Resolvers<Run> = {
  cluster: ({ key }, _, { execution }) => key.cluster ?? execution.home,
  message: (run, _, { execution }) => messageOfRun(execution.session(run.key.cluster), run),
  async gitJob({ key }, _, { execution }) {
    const gitJob = await getObject<GitJob>(execution.session(key.cluster), execution.model.get(GITJOBS), key);
    return gitJob?.metadata.uid === key.uid ? gitJob : null;
  },
  async logs(run, args: LogOptions, { execution }) {
    const session = execution.session(run.key.cluster);
    const source = await logSourceOf(session, run, args.container);
    return source && readLogs(session, source.pod.metadata, { ...args, container: source.container });
  },
};

export const GITJOB_GRAPHQL: SchemaExtension = {
  typeDefs,
  resolvers: { Query: reads, Subscription: reads, Mutation: writes, GitJob: ofGitJob, GitJobRun: ofRun },
};
