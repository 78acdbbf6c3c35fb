// The root fields that describe the gateway itself.
import type { Execution } from '../../../engine/execution.ts';
import type { Resolvers, SchemaExtension } from '../../plugin.ts';

const ROOT_FIELDS = /* GraphQL */ `
  "The kinds that are served."
  resources: [ResourceInfo!]
  "The clusters that are served."
  clusters: [ClusterInfo!]
`;

const resolvers: Resolvers<unknown> = {
  resources: (_, __, { execution }) => describeResources(execution),
  clusters: (_, __, { execution }) => execution.describeClusters(),
};

export const GATEWAY_FIELDS: SchemaExtension = {
  typeDefs: /* GraphQL */ `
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
      "The clusters that have it."
      clusters: [String!]!
      warnings: [String!]!
    }

    type ClusterInfo {
      name: String!
      "Whether it is the cluster that this request means where it names none."
      home: Boolean!
      "Whether its API server answers the gateway."
      reachable: Boolean!
      "Of Kubernetes, as last heard."
      version: String
      "Since when some of its cached data has had no updates."
      staleSince: DateTime
      "What is wrong with it."
      message: String
    }

    extend type Query { ${ROOT_FIELDS} }
    extend type Subscription { ${ROOT_FIELDS} }
  `,
  resolvers: { Query: resolvers, Subscription: resolvers },
};

function describeResources(execution: Execution): object[] {
  const { model, clusterNames } = execution;
  return [
    ...model.kinds.map((kind) => ({
      ...kind,
      writable: kind.writable && !execution.readOnly,
      columns: kind.columns.map(({ name }) => name),
      clusters: clusterNames.filter((name) => execution.session(name).kinds.has(kind)),
    })),
    ...model.failures.map(({ group, version, warning }) => ({
      group,
      version,
      columns: [],
      clusters: [],
      warnings: [warning],
    })),
  ];
}
