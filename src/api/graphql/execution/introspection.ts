// Answers `__schema` and `__type`. graphql-js would do so in one go and without limit, and its introspection types are
// shared by every schema in the process, so they cannot be metered. This walks them instead, through their public
// resolvers, in steps that can be paced and counted. The rest of the operation runs with `__typename` in their place.

import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getArgumentValues,
  getNullableType,
  isLeafType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  visit,
} from 'graphql';
import { type Account, BYTES_PER_VALUE } from '../../../base/account.ts';
import type { Work } from '../../../base/scheduler.ts';
import { weigh } from '../../../encoding/weigh.ts';
import type { JsonObject } from '../../../kube/object.ts';
import { fragmentsOf, mergeSelections } from './selections.ts';

type Field = GraphQLField<unknown, unknown>;

const ROOT_FIELDS = new Map<string, Field>([SchemaMetaFieldDef, TypeMetaFieldDef].map((field) => [field.name, field]));

/** Introspection may cost this for each field and argument of the schema: about twice what reading it all does. */
const COST_PER_MEMBER = 60;

/** The document with `__typename` in the place of each introspection field; the same object if it has none. */
export function withoutIntrospection(document: DocumentNode): DocumentNode {
  return visit(document, {
    Field: ({ name, alias = name, directives }): FieldNode | undefined =>
      ROOT_FIELDS.has(name.value)
        ? { kind: Kind.FIELD, alias, name: { kind: Kind.NAME, value: '__typename' }, directives }
        : undefined,
  });
}

export interface Introspection {
  schema: GraphQLSchema;
  /** Valid for the schema. */
  document: DocumentNode;
  operation: OperationDefinitionNode;
  /** Already coerced. */
  variables: JsonObject;
  account: Account;
}

/** The values of the operation's introspection fields, by response key. */
export function* introspect({ schema, document, operation, variables, account }: Introspection): Work<JsonObject> {
  const fragments = fragmentsOf(document);
  const rate = account.limits.maxWork / (yield* allowanceFor(schema));
  // The introspection resolvers use nothing else of it.
  const info = { schema } as GraphQLResolveInfo;
  const selections = new Map<readonly FieldNode[], Map<string, FieldNode[]>>();
  const argumentsOf = new Map<FieldNode, JsonObject>();

  function resolve(field: Field, source: unknown, node: FieldNode): unknown {
    const args = argumentsOf.get(node) ?? getArgumentValues(field, node, variables);
    argumentsOf.set(node, args);
    return field.resolve?.(source, args, undefined, info);
  }

  function* complete(value: unknown, wrapped: GraphQLOutputType, nodes: readonly FieldNode[]): Work<unknown> {
    const type = getNullableType(wrapped);
    if (value === undefined || value === null) return null;
    if (isListType(type)) {
      const items: unknown[] = [];
      for (const item of value as Iterable<unknown>) items.push(yield* complete(item, type.ofType, nodes));
      yield;
      return items;
    }
    if (!isObjectType(type)) return isLeafType(type) ? type.serialize(value) : null;
    const selected = selections.get(nodes) ?? mergeSelections(nodes, fragments, { variables }).fields;
    selections.set(nodes, selected);
    const entries: [string, unknown][] = [];
    let cost = 1;
    for (const [key, same] of selected) {
      const node = same[0] as FieldNode;
      const field = type.getFields()[node.name.value];
      const resolved = field ? resolve(field, value, node) : type.name;
      const isText = typeof resolved === 'string' && field?.name !== 'kind';
      cost += weigh(key) + (isText ? weigh(resolved) - 1 : 0);
      entries.push([key, field && !isText ? yield* complete(resolved, field.type, same) : resolved]);
    }
    account.work(cost * rate);
    account.hold(cost * BYTES_PER_VALUE);
    return Object.fromEntries(entries);
  }

  const answers: JsonObject = Object.create(null);
  for (const [key, nodes] of mergeSelections([operation], fragments, { variables }).fields) {
    const node = nodes[0] as FieldNode;
    const field = ROOT_FIELDS.get(node.name.value);
    if (field) answers[key] = yield* complete(resolve(field, undefined, node), field.type, nodes);
  }
  return answers;
}

const allowances = new WeakMap<GraphQLSchema, number>();

/** The whole of a schema is a fair thing to ask for however large it is, and many times the whole is not. */
function* allowanceFor(schema: GraphQLSchema): Work<number> {
  let allowance = allowances.get(schema);
  if (allowance !== undefined) return allowance;
  allowance = 0;
  for (const type of Object.values(schema.getTypeMap())) {
    const fields = 'getFields' in type ? Object.values(type.getFields()) : [];
    for (const field of fields) allowance += COST_PER_MEMBER * (1 + ('args' in field ? field.args.length : 0));
    yield;
  }
  allowances.set(schema, allowance);
  return allowance;
}
