import type { Plugin, Resolvers } from '../../api/plugin.ts';
import { PODS, type Pod } from '../../builtins.ts';
import { type LogOptions, readLogs } from '../../engine/logs.ts';
import { defaultContainer } from './pod.ts';

const typeDefs = /* GraphQL */ `
  extend type Pod {
    logs(container: String, tailLines: Int): String
  }
`;

const ofPod: Resolvers<Pod> = {
  logs: (pod, args: LogOptions, { execution }) =>
    readLogs(execution.sessionOf(pod), pod.metadata, { ...args, container: args.container ?? defaultContainer(pod) }),
};

export const POD_LOGS: Plugin<Pod> = { ...PODS, graphql: { typeDefs, resolvers: { Pod: ofPod } } };
