// The meter wraps every resolver of the schema, and guarantees that an operation does no work that it has not paid for.
//
// When a resolver gives a value, the operation's account is charged for that value and for all the plain fields selected
// below it, before any of them is executed. It has to be done here: a compiled query reads plain fields inline, where
// nothing could count them. A costly value is then held back until the scheduler gives it a turn.
//
// Once a limit is passed, the answer will be thrown away. Resolvers are no longer called, and their fields are null,
// which ends the operation sooner than an error for each field would.

import {
  GraphQLError,
  type GraphQLFieldConfigMap,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  getNamedType,
  isLeafType,
  isNonNullType,
  responsePathAsArray,
} from 'graphql';
import { type Account, BYTES_PER_VALUE } from '../../../base/account.ts';
import { presentable } from '../../../base/errors.ts';
import { WORTH_A_TURN } from '../../../base/scheduler.ts';
import { weigh } from '../../../encoding/weigh.ts';
import type { Context } from '../context.ts';
import { chargeFor, ERROR_COST, planAt } from './costPlan.ts';

type Resolver = GraphQLFieldResolver<unknown, Context>;

/** A pending read, or an error, holds far more memory and takes far longer than a value. */
export const READ_COST = 20;

const wrappers = new WeakSet<object>();

export function isMetered(resolve: object): boolean {
  return wrappers.has(resolve);
}

/** An object type's fields, with each resolver metered. */
export function meterFields<Source>(
  fields: GraphQLFieldConfigMap<Source, Context>,
): GraphQLFieldConfigMap<Source, Context> {
  const entries = Object.entries(fields).map(([name, field]) => [
    name,
    field.resolve ? { ...field, resolve: meter(field.resolve as Resolver) } : field,
  ]);
  return Object.fromEntries(entries);
}

/** The wrapper learns about its field from its calls, so each field needs one of its own. */
export function meter(resolve: Resolver): Resolver {
  let isLeaf: boolean | undefined;

  function charge(value: unknown, account: Account, info: GraphQLResolveInfo): unknown {
    if (isAbandoned(account, info)) return null;
    isLeaf ??= isLeafType(getNamedType(info.returnType));
    if (value === undefined || value === null) return null;
    if (isLeaf) {
      const isShort = typeof value === 'string' ? value.length <= BYTES_PER_VALUE : typeof value !== 'object';
      if (!isShort) account.spend(weigh(value) - 1);
      return value;
    }
    const plan = planAt(info);
    const reserve = (item: unknown): number => {
      const before = account.worked;
      account.work(1);
      chargeFor(item, plan, account);
      return account.worked - before;
    };
    if (!Array.isArray(value)) return inTurn(value, reserve(value), account);
    const costs = value.map(reserve);
    const total = costs.reduce((sum, cost) => sum + cost, 0);
    // A promise for each of many light items would take more memory than they are charged for.
    if (total < value.length * WORTH_A_TURN) return inTurn(value, total, account);
    return value.map(async (item, index) => inTurn(item, costs[index] ?? 0, account));
  }

  function run(source: unknown, args: unknown, context: Context, info: GraphQLResolveInfo): unknown {
    const { account } = context.execution;
    if (isAbandoned(account, info)) return null;
    let result: unknown;
    try {
      result = resolve(source, args, context, info);
    } catch (error) {
      markSlow(wrapper, context);
      return fail(error, context, info);
    }
    if (!(result instanceof Promise)) return charge(result, account, info);
    markSlow(wrapper, context);
    return result.then(
      (value) => charge(value, account, info),
      (error) => fail(error, context, info),
    );
  }

  const wrapper: Resolver = (source, args, context, info) => {
    if (!context.slowResolvers?.has(wrapper)) return run(source, args, context, info);
    const { account } = context.execution;
    spendQuietly(account, READ_COST);
    const turn = account.exceeded ? undefined : account.turn();
    return turn ? turn.then(() => run(source, args, context, info)) : run(source, args, context, info);
  };
  wrappers.add(wrapper);
  return wrapper;
}

/** A resolver that has read or thrown once in an operation may well do so for every item. It pays as a read from then on. */
function markSlow(resolver: Resolver, context: Context): void {
  context.slowResolvers ??= new Set();
  if (context.slowResolvers.has(resolver)) return;
  context.slowResolvers.add(resolver);
  spendQuietly(context.execution.account, READ_COST);
}

function fail(error: unknown, { execution: { account, log } }: Context, info: GraphQLResolveInfo): null {
  const failure = error instanceof GraphQLError ? error : presentable(error, log);
  spendQuietly(account, ERROR_COST + weigh([failure.message, ...responsePathAsArray(info.path)]));
  if (isAbandoned(account, info)) return null;
  throw failure;
}

/** A root field is never left null in silence: a mutation's data is shown even when a limit is passed. */
function isAbandoned(account: Account, info: GraphQLResolveInfo): boolean {
  return account.exceeded !== undefined && info.path.prev !== undefined && !isNonNullType(info.returnType);
}

/** Holds a value back until it is the turn of what is selected below it, which is executed as soon as it is given. */
function inTurn(value: unknown, cost: number, account: Account): unknown {
  const give = (): unknown => {
    account.hold(cost * BYTES_PER_VALUE);
    return value;
  };
  return account.turn(cost)?.then(give) ?? give();
}

/** Leaves a refusal in `account.exceeded`, so that the field is null rather than one more error. */
function spendQuietly(account: Account, values: number): void {
  try {
    if (!account.exceeded) account.spend(values);
  } catch (error) {
    if (!account.exceeded) throw error;
  }
}
