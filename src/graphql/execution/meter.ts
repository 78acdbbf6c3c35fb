import {
  type FieldNode,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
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

type Resolver = GraphQLFieldResolver<unknown, Partial<Context> | undefined>;

/** A pending read holds far more memory, and takes far longer, than a value. */
const READ_COST = 20;
/** The whole of a large schema is a fair thing to ask for. */
const INTROSPECTION_DISCOUNT = 0.25;

const metered = new WeakSet<Resolver>();
const plans = new WeakMap<readonly FieldNode[], Plan>();

/**
 * Makes every resolver charge the operation's budget for its result, and for the plain fields selected below it,
 * before any of those is executed. Compiled queries inline plain fields, so nothing else could count them.
 */
export function meterSchema(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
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
  return (source, args, context, info) => {
    // The introspection types are graphql-js's own, and shared with any other schema in the process.
    const budget = context?.session?.budget;
    if (!budget) return resolve(source, args, context, info);
    if (budget.exceeded && nullable && info.path.prev) return null;
    const result = resolve(source, args, context, info);
    if (!(result instanceof Promise)) return charge(result, budget, info);
    budget.owe(READ_COST);
    return result.then((value) => charge(value, budget, info));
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
