import type { Plugin, Resolvers } from '../../api/plugin.ts';
import { NODES, type Node } from '../../builtins.ts';
import { amountOf } from './node.ts';
import { usageOf } from './nodeUsage.ts';

interface NodeResource {
  node: Node;
  name: string;
}

const typeDefs = /* GraphQL */ `
  "One resource of a Node, in cores, bytes or units, as in kubectl describe node."
  type NodeResource {
    capacity: Float
    allocatable: Float
    "By its unfinished pods. It needs the right to list all pods."
    requested: Float
    "Of its unfinished pods. It needs the right to list all pods."
    limits: Float
  }

  extend type Node {
    resource(name: String!): NodeResource
  }
`;

const ofNode: Resolvers<Node> = {
  resource: (node, { name }: { name: string }): NodeResource => ({ node, name }),
};

const ofResource: Resolvers<NodeResource> = {
  capacity: ({ node, name }) => amountOf(node, 'capacity', name),
  allocatable: ({ node, name }) => amountOf(node, 'allocatable', name),
  requested: ({ node, name }, _, { execution }) => usageOf(execution.sessionOf(node), node, 'requests', name),
  limits: ({ node, name }, _, { execution }) => usageOf(execution.sessionOf(node), node, 'limits', name),
};

/** Adds `Node.resource`. */
export const NODE_RESOURCES: Plugin<Node> = {
  ...NODES,
  graphql: { typeDefs, resolvers: { Node: ofNode, NodeResource: ofResource } },
};
