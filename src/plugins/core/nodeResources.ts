import type { Plugin, Resolvers } from '../../api/plugin.ts';
import type { Execution } from '../../engine/execution.ts';
import { relatedTo } from '../../engine/reads/related.ts';
import { NODES, type Node } from '../../kube/builtins.ts';
import { amountOf, PODS_ON_NODE } from './node.ts';
import { type Side, totalOf } from './podResources.ts';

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
  requested: (resource, _, { execution }) => usageOf(execution, resource, 'requests'),
  limits: (resource, _, { execution }) => usageOf(execution, resource, 'limits'),
};

async function usageOf(execution: Execution, { node, name }: NodeResource, side: Side): Promise<number> {
  const pods = await relatedTo(execution.sessionOf(node), PODS_ON_NODE, node);
  execution.account.spend(pods.length);
  return totalOf(pods, side, name);
}

/** Adds `Node.resource`. */
export const NODE_RESOURCES: Plugin<Node> = {
  ...NODES,
  graphql: { typeDefs, resolvers: { Node: ofNode, NodeResource: ofResource } },
};
