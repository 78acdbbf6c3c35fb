import {
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  getNamedType,
  isAbstractType,
  isLeafType,
  isObjectType,
} from 'graphql';
import type { JsonObject } from '../../object.ts';
import { type Budget, weigh } from '../../query/budget.ts';
import { mergeSelections } from './selections.ts';

/** What is selected of one object. Fields with resolvers are only counted: they pay for their own results. */
interface Plan {
  fields: number;
  plain: { key: string; plan: Plan | undefined }[];
}

const plans = new WeakMap<readonly FieldNode[], Plan>();

/** The values that executing a plan on this value will resolve. */
export function costOf(value: unknown, plan: Plan | undefined, budget: Budget): number {
  if (value === undefined || value === null) return 0;
  if (!plan) return weigh(value) - 1;
  let cost = 0;
  if (Array.isArray(value)) for (const item of value) cost += 1 + costOf(item, plan, budget);
  else for (const { key, plan: below } of plan.plain) cost += costOf((value as JsonObject)[key], below, budget);
  // Counting must not itself run away.
  if (cost > budget.limits.maxWork) budget.spend(cost);
  return Array.isArray(value) ? cost : cost + plan.fields;
}

export function planAt(info: GraphQLResolveInfo): Plan {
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
