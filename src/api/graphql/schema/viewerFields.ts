import { type Action, can, describeViewer, permittedNamespaces } from '../../../engine/reads/viewer.ts';
import type { Session } from '../../../engine/session.ts';
import type { SchemaExtension } from '../../plugin.ts';
import type { Context } from '../context.ts';
import type { InCluster } from './listArguments.ts';

const typeDefs = /* GraphQL */ `
  extend type Query {
    "You, as a cluster knows you."
    viewer("Default: the request's home." cluster: String): Viewer
    "Whether you may do something, as \`kubectl auth can-i\` would say."
    can(
      verb: String!
      "As in a REST path, such as \`pods\` or \`deployments.apps\`. It need not be served."
      resource: String!
      subresource: String
      "Default: all namespaces."
      namespace: String
      name: String
      "Default: the request's home."
      cluster: String
    ): Boolean
  }

  type Viewer {
    "Null where the cluster is too old to say, which is before Kubernetes 1.27."
    username: String
    "Null where the cluster is too old to say."
    groups: [String!]
    "The namespaces in which you may use a verb on a kind. It takes no right to list Namespaces."
    namespaces("A served, namespaced kind, as in a REST path." resource: String!, verb: String = "list"): [String!]
  }
`;

/** A Viewer's source is its Session, so that only the fields that are selected cost a request. */
export const VIEWER_FIELDS: SchemaExtension = {
  typeDefs,
  resolvers: {
    Query: {
      viewer: (_: unknown, { cluster }: InCluster, { execution }: Context) => execution.session(cluster),
      can: (_: unknown, { cluster, ...action }: Action & InCluster, { execution }: Context) =>
        can(execution.session(cluster), action),
    },
    Viewer: {
      username: async (session: Session) => (await describeViewer(session)).username,
      groups: async (session: Session) => (await describeViewer(session)).groups,
      namespaces: (session: Session, { resource, verb }: { resource: string; verb: string | null }) =>
        permittedNamespaces(session, resource, verb ?? 'list'),
    },
  },
};
