/** Apply sets in GraphQL. */
import { applySet, checkTakesWrites, deleteSet, runOfSet, type SetChange } from '../../../engine/sets/sets.ts';
import type { Resolvers, SchemaExtension } from '../../plugin.ts';
import { readSet } from '../../rest/setBody.ts';

const SET = /* GraphQL */ `
  "Holds the set's ConfigMap, and is the default for objects that name none."
  namespace: String!
  name: String!
  cluster: String
  "In this order. Each is written only once the one before has succeeded."
  clusters: [String!]
`;
const WAIT = 'waitSeconds: Int, settleSeconds: Int';
const MEMBERS = `"An apply set's members and their health. Null if there is no such set."`;

const reads: Resolvers<unknown> = {
  applySet: (_, request: SetChange, { execution }) => runOfSet(execution, request),
};

const writes: Resolvers<unknown> = {
  async applySet(_, { manifests, ...request }: SetChange & { manifests: string }, { execution }) {
    checkTakesWrites(execution);
    return applySet(execution, request, await execution.account.run(readSet(manifests, 'yaml', execution.account)));
  },
  deleteApplySet: (_, request: SetChange, { execution }) => deleteSet(execution, request),
};

export const SET_FIELDS: SchemaExtension = {
  typeDefs: /* GraphQL */ `
    extend type Query {
      ${MEMBERS}
      applySet(${SET}, ${WAIT}): Run
    }

    extend type Subscription {
      ${MEMBERS}
      applySet(${SET}): Run
    }

    extend type Mutation {
      "Applies many objects, with one verdict. Everything is checked before the first write."
      applySet(
        ${SET}
        "YAML documents, a List, or a JSON array."
        manifests: String!
        "Gives each object's action and diff, and stores nothing."
        dryRun: Boolean
        "Deletes the members that the manifests no longer have, once all else has succeeded. It needs waitSeconds."
        prune: Boolean
        "Takes over the fields of other managers, and the objects of other sets and of Helm releases."
        force: Boolean
        ${WAIT}
      ): Run
      "Removes an apply set and its members, by the rules of prune."
      deleteApplySet(${SET}, dryRun: Boolean, waitSeconds: Int): Run
    }
  `,
  resolvers: { Query: reads, Subscription: reads, Mutation: writes },
};
