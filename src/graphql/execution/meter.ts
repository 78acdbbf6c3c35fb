import {
  type FieldNode,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  getNamedType,
  isAbstractType,
  isLeafType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import type { JsonObject } from '../../object.ts';
import { type Budget, weigh } from '../../query/budget.ts';
import type { Context } from '../context.ts';
import { mergeSelections } from './selections.ts';

/** What is selected of one object. Fields with resolvers are only counted: they pay for their own results. */
interface Plan {
  fields: number;
  plain: { key: string; plan: Plan | undefined }[];
}

type Resolver = GraphQLFieldResolver<unknown, Context | undefined>;

/** A pending read, or an error, holds far more memory, and takes far longer, than a value. */
const READ_COST = 20;
const ERROR_COST = 30;
/** The whole of a large schema is a fair thing to ask for. */
const INTROSPECTION_DISCOUNT = 0.25;

const metered = new WeakSet<Resolver>();
const plans = new WeakMap<readonly FieldNode[], Plan>();

/**
 * Makes every resolver charge the operation's budget for its result, and for the plain fields selected below it,
 * before any of those is executed. Compiled queries inline plain fields, so nothing else could count them.
 */
export function meterTypes(types: readonly GraphQLNamedType[]): void {
  for (const type of types) {
    if (!isObjectType(type)) continue;
    const rate = type.name.startsWith('__') ? INTROSPECTION_DISCOUNT : 1;
    for (const field of Object.values(type.getFields())) {
      if (!field.resolve || metered.has(field.resolve)) continue;
      field.resolve = meter(field.resolve, isLeafType(getNamedType(field.type)), !isNonNullType(field.type), rate);
      metered.add(field.resolve);
    }
  }
}

function meter(resolve: Resolver, leaf: boolean, nullable: boolean, rate: number): Resolver {
  const charge = (value: unknown, budget: Budget, info: GraphQLResolveInfo): unknown => {
    if (value === undefined || value === null) return null;
    if (!leaf) {
      const plan = planAt(info);
      for (const item of Array.isArray(value) ? value : [value]) budget.spend((1 + costOf(item, plan, budget)) * rate);
    } else if (typeof value === 'object' || (typeof value === 'string' && value.length > 64)) {
      budget.spend((weigh(value) - 1) * rate);
    }
    return value;
  };
  /** Whether the resolver has been seen to read, rather than to compute. */
  let reads = false;

  const run = (source: unknown, args: unknown, context: Context, info: GraphQLResolveInfo): unknown => {
    const { budget } = context.session;
    const abandoned = (): boolean => budget.exceeded !== undefined && nullable && info.path.prev !== undefined;
    if (abandoned()) return null;
    const result = resolve(source, args, context, info);
    if (!(result instanceof Promise)) return charge(result, budget, info);
    reads = true;
    return result.then(
      (value) => (abandoned() ? null : charge(value, budget, info)),
      (error) => {
        budget.owe(ERROR_COST);
        return abandoned() ? null : Promise.reject(error);
      },
    );
  };

  return (source, args, context, info) => {
    // The introspection types are graphql-js's own, and shared with any other schema in the process.
    if (!context?.session) return resolve(source, args, context, info);
    const { budget, pacer } = context.session;
    if (reads) budget.owe(READ_COST);
    const turn = reads && !budget.exceeded ? pacer.turn() : undefined;
    return turn ? turn.then(() => run(source, args, context, info)) : run(source, args, context, info);
  };
}

function costOf(value: unknown, plan: Plan | undefined, budget: Budget): number {
  if (value === undefined || value === null) return 0;
  if (!plan) return weigh(value) - 1;
  let cost = 0;
  if (Array.isArray(value)) for (const item of value) cost += 1 + costOf(item, plan, budget);
  else for (const { key, plan: below } of plan.plain) cost += costOf((value as JsonObject)[key], below, budget);
  // Counting must not itself run away.
  if (cost > budget.limits.maxWork) budget.spend(cost);
  return Array.isArray(value) ? cost : cost + plan.fields;
}

function planAt(info: GraphQLResolveInfo): Plan {
  let plan = plans.get(info.fieldNodes);
  if (!plan) {
    plan = planOf(getNamedType(info.returnType), info.fieldNodes, info);
    plans.set(info.fieldNodes, plan);
  }
  return plan;
}

/** For an interface, what is selected on any of its types counts. */
function planOf(type: GraphQLNamedType, nodes: readonly FieldNode[], info: GraphQLResolveInfo): Plan {
  const { schema, fragments } = info;
  const conditions = new Set<string>();
  const { fields } = mergeSelections(nodes, fragments, (condition) => Boolean(conditions.add(condition)));
  const candidates = isAbstractType(type)
    ? schema.getPossibleTypes(type).filter(({ name }, index) => index === 0 || conditions.has(name))
    : [type];
  const plain: Plan['plain'] = [];
  for (const same of fields.values()) {
    for (const candidate of candidates) {
      const key = same[0]?.name.value ?? '';
      const field = isObjectType(candidate) ? candidate.getFields()[key] : undefined;
      if (!field || field.resolve) continue;
      const below = getNamedType(field.type);
      plain.push({ key, plan: isLeafType(below) ? undefined : planOf(below, same, info) });
    }
  }
  return { fields: fields.size, plain };
}
