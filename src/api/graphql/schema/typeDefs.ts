import { parse } from 'graphql';

/** The part of the schema that is kubegate's own rather than derived. `resolvers.ts` implements it. */
export const TYPE_DEFS = parse(/* GraphQL */ `
  "One Job of a GitJob, or the promise of one."
  type GitJobRun {
    "Opaque, safe in a URL, and good on any replica."
    id: ID!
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

  "One resource of a Node, in cores, bytes or units, as in kubectl describe node."
  type NodeResource {
    capacity: Float
    allocatable: Float
    "By its unfinished pods. It needs the right to list all pods."
    requested: Float
    "Of its unfinished pods. It needs the right to list all pods."
    limits: Float
  }

  "A kind that is served; or, with only group, version and warnings, an API that could not be read."
  type ResourceInfo {
    group: String!
    version: String!
    kind: String
    plural: String
    namespaced: Boolean
    typeName: String
    listField: String
    getField: String
    watchField: String
    writable: Boolean
    columns: [String!]!
    warnings: [String!]!
  }

  extend type GitJob {
    "The current run. With waitSeconds, once it is done or the time is up."
    run(waitSeconds: Int): GitJobRun
    "The known runs, newest first."
    runs: [GitJobRun!]
  }

  extend type Node {
    resource(name: String!): NodeResource
  }

  extend type Pod {
    logs(container: String, tailLines: Int): String
  }

  extend type Query {
    resources: [ResourceInfo!]
    gitJobRun(id: ID!, waitSeconds: Int): GitJobRun
  }

  extend type Subscription {
    resources: [ResourceInfo!]
    gitJobRun(id: ID!): GitJobRun
  }

  extend type Mutation {
    "Starts a run. A repeat with the same idempotencyKey returns the same run."
    triggerGitJob(namespace: String!, name: String!, idempotencyKey: String, waitSeconds: Int): GitJobRun
  }
`);
