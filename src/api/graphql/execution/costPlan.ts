import {
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  getNamedType,
  isAbstractType,
  isLeafType,
  isNonNullType,
  isObjectType,
  Kind,
  type ValueNode,
} from 'graphql';
import { type Account, BYTES_PER_VALUE } from '../../../base/account.ts';
import { weigh } from '../../../encoding/weigh.ts';
import { bulkOf } from '../../../kube/bulk.ts';
import type { JsonObject } from '../../../kube/object.ts';
import { mergeSelections } from './selections.ts';

/** What is selected of one object. Fields with resolvers are only counted: they pay for their own results. */
interface Plan {
  /** What the fields cost, whatever their values. */
  fields: number;
  /** How many of the fields have resolvers, each of which may walk all of the object. */
  computed: number;
  plain: { key: string; plan: Plan | undefined }[];
}

/** An error holds far more memory, and takes far longer, than a value. */
export const ERROR_COST = 50;
/** A response key is sent again for each object. */
const KEY_BYTES_PER_VALUE = 32;

const plans = new WeakMap<readonly FieldNode[], Plan>();

/** Charges for the work of executing a plan on this value. It does so as it goes, so that counting cannot run away. */
export function chargeFor(value: unknown, plan: Plan | undefined, account: Account): void {
  if (value === undefined || value === null) return;
  // Past this size an Int64 is an error.
  if (typeof value === 'bigint' || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER))
    account.work(ERROR_COST);
  else if (!plan) account.work(weigh(value) - 1);
  else if (Array.isArray(value)) {
    account.work(value.length);
    for (const item of value) chargeFor(item, plan, account);
  } else {
    account.work(plan.fields + (plan.computed && plan.computed * bulkOf(value)));
    for (let at = 0; at < plan.plain.length; at++) {
      const { key, plan: below } = plan.plain[at] as Plan['plain'][number];
      const field = (value as JsonObject)[key];
      // Most fields are short texts, which cost no more than that they are fields.
      if (typeof field !== 'string' || field.length >= BYTES_PER_VALUE) chargeFor(field, below, account);
    }
  }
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
  const { fields } = mergeSelections(nodes, fragments, { seen: (condition) => conditions.add(condition) });
  const candidates = isAbstractType(type)
    ? schema.getPossibleTypes(type).filter(({ name }, index) => index === 0 || conditions.has(name))
    : [type];
  const plain: Plan['plain'] = [];
  let cost = 0;
  const computed = new Set<string>();
  for (const [responseKey, same] of fields) {
    cost += 1 + Math.floor(responseKey.length / KEY_BYTES_PER_VALUE);
    for (const candidate of candidates) {
      const key = same[0]?.name.value ?? '';
      const field = isObjectType(candidate) ? candidate.getFields()[key] : undefined;
      if (field && mayGetNull(field, same[0], info)) cost += ERROR_COST;
      if (field?.resolve) computed.add(responseKey);
      if (!field || field.resolve) continue;
      const below = getNamedType(field.type);
      plain.push({ key, plan: isLeafType(below) ? undefined : planOf(below, same, info) });
    }
  }
  return { fields: cost, computed: computed.size, plain };
}

/** A required argument that is given a null variable is an error before any resolver is called. */
function mayGetNull(
  { args }: GraphQLField<unknown, unknown>,
  node: FieldNode | undefined,
  { operation }: GraphQLResolveInfo,
): boolean {
  const isNullable = (value: ValueNode): boolean =>
    value.kind === Kind.VARIABLE &&
    operation.variableDefinitions?.find(({ variable }) => variable.name.value === value.name.value)?.type.kind !==
      Kind.NON_NULL_TYPE;
  return (node?.arguments ?? []).some(
    ({ name, value }) => isNonNullType(args.find((arg) => arg.name === name.value)?.type) && isNullable(value),
  );
}
