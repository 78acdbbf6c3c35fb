import type { ActionMutationArguments } from '../../api/graphql/schema/actionFields.ts';
import { logsOfRun, objectOfRun, warningsOfRun } from '../../api/graphql/schema/runFields.ts';
import type { Resolvers, SchemaExtension } from '../../api/plugin.ts';
import { performAction } from '../../engine/actions/perform.ts';
import { TRIGGER } from '../../engine/actions/procedure.ts';
import { findRun, type Run } from '../../engine/runs/run.ts';
import { followRun, historyOf, messageOfRun, runOf } from '../../engine/runs/runs.ts';
import type { Wait } from '../../engine/runs/terms.ts';
import { cancelRun } from './runs/cancel.ts';
import { ofGitJob } from './runs/runner.ts';
import { GITJOBS, type GitJob, RUN_CAUSES } from './types.ts';

interface TriggerArguments extends ActionMutationArguments {
  revision?: string | null;
  env?: unknown;
}

const typeDefs = /* GraphQL */ `
  "What started a run: a trigger, a new commit, or the GitJob's creation or a change of its spec."
  enum RunCause { ${RUN_CAUSES.join(' ')} }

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
    "The API server's warnings about the write, in the answer to that write."
    warnings: [String!]!
    startedAt: DateTime
    finishedAt: DateTime
    "Whether it was stopped by cancelGitJobRun. Its phase is then FAILED."
    cancelled: Boolean!
    "Null for a run that kubegate 0.1.0 or Rancher's controller recorded."
    cause: RunCause
    "The user who triggered it. Whoever may patch the GitJob can write this, so it is no audit record."
    triggeredBy: String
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
    triggerGitJob(
      namespace: String!
      name: String!
      cluster: String
      idempotencyKey: String
      dryRun: Boolean
      waitSeconds: Int
      "A commit, tag or ref for this run alone."
      revision: String
      "Names and text values for the containers of this run alone. They are stored on the GitJob, so are not for secrets."
      env: JSON
    ): GitJobRun
    "Stops a run, and answers once the controller has confirmed that, or after 10 s. A finished run is left as it is."
    cancelGitJobRun(id: ID!): GitJobRun
  }
`;

const reads: Resolvers<unknown> = {
  gitJobRun: (_, { id, waitSeconds }: Wait & { id: string }, { execution }) =>
    followRun(ofGitJob(findRun(execution, id)), { waitSeconds }),
};

const writes: Resolvers<unknown> = {
  triggerGitJob: (_, { cluster, revision, env, ...request }: TriggerArguments, { execution }) =>
    performAction(execution.session(cluster), execution.model.get(GITJOBS), {
      ...request,
      action: TRIGGER,
      input: () => ({ revision, env }),
    }),
  cancelGitJobRun: (_, { id }: { id: string }, { execution }) => cancelRun(ofGitJob(findRun(execution, id))),
};

const gitJobFields: Resolvers<GitJob> = {
  run: (gitJob, wait: Wait, { execution }) =>
    runOf(execution.sessionOf(gitJob), execution.model.get(GITJOBS), gitJob, wait),
  runs: (gitJob, _, { execution }) => historyOf(execution.sessionOf(gitJob), execution.model.get(GITJOBS), gitJob),
};

const runFields: Resolvers<Run> = {
  message: messageOfRun,
  warnings: warningsOfRun,
  gitJob: objectOfRun,
  logs: logsOfRun,
};

export const GITJOB_GRAPHQL: SchemaExtension = {
  typeDefs,
  resolvers: { Query: reads, Subscription: reads, Mutation: writes, GitJob: gitJobFields, GitJobRun: runFields },
};
