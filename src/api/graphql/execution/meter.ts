import {
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isIntrospectionType,
  isLeafType,
  isNonNullType,
  isObjectType,
  responsePathAsArray,
} from 'graphql';
import type { Execution } from '../../../engine/execution.ts';
import { WORTH_A_TURN } from '../../../engine/pacer.ts';
import { messageOf } from '../../../errors.ts';
import { type Budget, weigh } from '../../../query/budget.ts';
import type { Context } from '../context.ts';
import { costOf, ERROR_COST, planAt } from './costPlan.ts';

type Resolver = GraphQLFieldResolver<unknown, Context | undefined>;

/** A pending read holds far more memory, and takes far longer, than a value. */
const READ_COST = 20;
/** Introspection may cost this for each field and argument of the schema: about twice what reading it all does. */
const INTROSPECTION_PER_MEMBER = 60;

const metered = new WeakSet<Resolver>();
const allowances = new WeakMap<GraphQLSchema, number>();

/**
 * Makes every resolver charge the operation's budget for its result, and for the plain fields selected below it,
 * before any of those is executed. Compiled queries inline plain fields, so nothing else could count them.
 */
export function meterTypes(types: readonly GraphQLNamedType[]): void {
  for (const type of types) {
    if (!isObjectType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      if (!field.resolve || metered.has(field.resolve)) continue;
      field.resolve = meter(field.resolve, type, field);
      metered.add(field.resolve);
    }
  }
}

function meter(resolve: Resolver, parent: GraphQLNamedType, field: GraphQLField<unknown, unknown>): Resolver {
  const leaf = isLeafType(getNamedType(field.type));
  const nullable = !isNonNullType(field.type);
  const introspective = isIntrospectionType(parent);
  /** Whether the resolver has been seen to read, rather than to compute. */
  let reads = false;
  /** The operation in which it last threw. It may well do so for every item, and errors are as slow as reads. */
  let threwIn: Budget | undefined;
  const listsMembers = introspective && (field.name === 'fields' || field.name === 'inputFields');

  /** Past the limit the answer is thrown away, and null is the cheapest way to end it. */
  const abandoned = (budget: Budget, info: GraphQLResolveInfo): boolean =>
    budget.exceeded !== undefined && nullable && info.path.prev !== undefined;

  function charge(value: unknown, execution: Execution, info: GraphQLResolveInfo): unknown {
    const { budget } = execution;
    if (value === undefined || value === null || abandoned(budget, info)) return null;
    if (leaf && typeof value !== 'object' && !(typeof value === 'string' && value.length > 64)) return value;
    const rate = introspective ? budget.limits.maxWork / introspectionAllowance(info.schema) : 1;
    if (leaf) {
      budget.spend((weigh(value) - 1) * rate);
      return value;
    }
    const plan = planAt(info);
    const spendOn = (item: unknown): number => {
      const cost = 1 + costOf(item, plan, budget);
      budget.spend(cost * rate);
      return cost;
    };
    if (!Array.isArray(value)) return inTurn(value, spendOn(value), execution);
    const costs = value.map(spendOn);
    const total = costs.reduce((sum, cost) => sum + cost, 0);
    // A promise for each of many light items would take more memory than they are charged for.
    if (total < value.length * WORTH_A_TURN) return inTurn(value, total, execution);
    return value.map((item, index) => inTurn(item, costs[index] ?? 0, execution));
  }

  function fail(error: unknown, budget: Budget, info: GraphQLResolveInfo): null {
    budget.owe(ERROR_COST + weigh([messageOf(error), ...responsePathAsArray(info.path)]));
    if (abandoned(budget, info)) return null;
    throw error;
  }

  function run(source: unknown, args: unknown, context: Context, info: GraphQLResolveInfo): unknown {
    const { budget } = context.execution;
    if (abandoned(budget, info)) return null;
    let result: unknown;
    try {
      result = resolve(source, args, context, info);
    } catch (error) {
      threwIn = budget;
      return fail(error, budget, info);
    }
    if (!(result instanceof Promise)) return charge(result, context.execution, info);
    reads = true;
    return result.then(
      (value) => charge(value, context.execution, info),
      (error) => fail(error, budget, info),
    );
  }

  return (source, args, context, info) => {
    // The introspection types are graphql-js's own, and shared with any other schema in the process.
    if (!context?.execution) return resolve(source, args, context, info);
    const { budget, pacer } = context.execution;
    const slow = reads || threwIn === budget;
    if (slow) budget.owe(READ_COST);
    const turn = (slow || listsMembers) && !budget.exceeded ? pacer.turn() : undefined;
    return turn ? turn.then(() => run(source, args, context, info)) : run(source, args, context, info);
  };
}

/** Holds a value back until it is the turn of what is selected below it, which is executed as soon as it is given. */
function inTurn(value: unknown, cost: number, { budget, pacer }: Execution): unknown {
  return pacer.turnFor(cost)?.then(() => (budget.exceeded ? Promise.reject(budget.exceeded) : value)) ?? value;
}

/** The whole of a schema is a fair thing to ask for however large it is, and many times the whole is not. */
function introspectionAllowance(schema: GraphQLSchema): number {
  let allowance = allowances.get(schema);
  if (allowance === undefined) {
    let members = 0;
    for (const type of Object.values(schema.getTypeMap())) {
      const fields = 'getFields' in type ? Object.values(type.getFields()) : [];
      for (const field of fields) members += 1 + ('args' in field ? field.args.length : 0);
    }
    allowance = members * INTROSPECTION_PER_MEMBER;
    allowances.set(schema, allowance);
  }
  return allowance;
}
