/** The mutations `{action}{Type}`. */
import {
  GraphQLBoolean,
  type GraphQLFieldConfigArgumentMap,
  GraphQLInt,
  GraphQLNonNull,
  type GraphQLObjectType,
  GraphQLString,
} from 'graphql';
import { actionsOf } from '../../../engine/actions/catalog.ts';
import { type ActionRequest, performAction } from '../../../engine/actions/perform.ts';
import type { ActionSignature } from '../../../model/actionRules.ts';
import type { Kind } from '../../../model/kind.ts';
import { keyArguments } from './listArguments.ts';
import type { Fields } from './registry.ts';
import { WAIT_ARGUMENT } from './runFields.ts';

/** What the mutation of every action takes. */
export type ActionMutationArguments = Omit<ActionRequest, 'action' | 'input'> & { cluster?: string | null };

const SCALARS = { String: GraphQLString, Int: GraphQLInt, Boolean: GraphQLBoolean };
const IDEMPOTENCY_KEY = { type: GraphQLString, description: 'A repeat with the same key returns the same run.' };
const DRY_RUN = { type: GraphQLBoolean, description: 'Check everything and change nothing.' };

export function actionFields(kind: Kind, run: GraphQLObjectType): Fields<unknown> {
  const fields: Fields<unknown> = {};
  for (const [action, procedure] of actionsOf(kind)) {
    if (procedure.runner) continue;
    const own = ownArguments(procedure);
    fields[`${action}${kind.typeName}`] = {
      type: run,
      description: procedure.description,
      args: {
        ...keyArguments(kind),
        ...own,
        ...(procedure.storesKeys && { idempotencyKey: IDEMPOTENCY_KEY }),
        dryRun: DRY_RUN,
        ...WAIT_ARGUMENT,
      },
      resolve(_, args: ActionMutationArguments, { execution }) {
        const input = () => Object.fromEntries(Object.entries(args).filter(([name]) => Object.hasOwn(own, name)));
        return performAction(execution.session(args.cluster), kind, { ...args, action, input });
      },
    };
  }
  return fields;
}

function ownArguments(signature: ActionSignature): GraphQLFieldConfigArgumentMap {
  return Object.fromEntries(
    Object.entries(signature.arguments ?? {}).map(([name, { type, required, description }]) => [
      name,
      { type: required ? new GraphQLNonNull(SCALARS[type]) : SCALARS[type], description },
    ]),
  );
}
