import {
  type GraphQLField,
  GraphQLID,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isIntrospectionType,
  isListType,
  isObjectType,
} from 'graphql';
import { compareText } from '../../../kube/object.ts';

export interface ApolloCacheConfig {
  possibleTypes: Record<string, string[]>;
  typePolicies: Record<string, { keyFields: false; merge: true }>;
}

/**
 * The options for Apollo Client's InMemoryCache. Only Resources and runs have an identity. Every other type is part of
 * its parent and is merged into it, so that two queries for different fields of one `status` keep each other's.
 */
export function apolloCacheConfig(schema: GraphQLSchema): ApolloCacheConfig {
  return {
    possibleTypes: { Resource: kindsOf(schema).sort() },
    typePolicies: Object.fromEntries(partsOf(schema).map(({ name }) => [name, { keyFields: false, merge: true }])),
  };
}

/**
 * The same as an ES module, which can also hold what JSON cannot: the functions that merge lists of parts and append
 * pages. Objects of different clusters need no policy, because their `id` differs even where their uid does not.
 */
export function apolloCacheModule(schema: GraphQLSchema): string {
  const parts = new Set<unknown>(partsOf(schema));
  const lists = fieldsWhere(schema, ({ type }) => isListType(getNullableType(type)) && parts.has(getNamedType(type)));
  const paged = fieldsWhere(schema, ({ args }) => args.some(({ name }) => name === 'after')).filter(
    ([parent]) => parent !== schema.getSubscriptionType()?.name,
  );
  return `// Written by "kubegate schema --apollo-module". Use it as new InMemoryCache(options).
const options = ${JSON.stringify(apolloCacheConfig(schema))};
const lists = ${JSON.stringify(lists)};
const paged = ${JSON.stringify(paged)};
${MODULE_FUNCTIONS}`;
}

const MODULE_FUNCTIONS = `
// Two selections of the same data as one; undefined if they differ in anything that both have.
function join(known, fresh) {
  if (!(Array.isArray(known) && Array.isArray(fresh) && known.length === fresh.length) && !(known?.__typename && fresh?.__typename)) {
    return JSON.stringify(known) === JSON.stringify(fresh) ? fresh : undefined;
  }
  const joined = Array.isArray(known) ? [] : { ...known };
  for (const [key, value] of Object.entries(fresh)) {
    joined[key] = key in known ? join(known[key], value) : value;
    if (joined[key] === undefined) return undefined;
  }
  return joined;
}

// Each page is stored under its own arguments. It is read together with the stored pages that follow its last cursor,
// so fetchMore appends, and a first page that is fetched again and ends elsewhere is never joined to the wrong rest.
function readPages(page, { args, fieldName, readField }) {
  const after = page?.pageInfo?.endCursor ?? page?.edges?.at(-1)?.cursor;
  const rest = after && readField({ fieldName, args: { ...args, after } });
  if (!rest || (page.items && !rest.items) || (page.edges && !rest.edges)) return page;
  return {
    ...page,
    pageInfo: { ...rest.pageInfo, startCursor: page.pageInfo?.startCursor, hasPreviousPage: page.pageInfo?.hasPreviousPage },
    skipped: page.skipped && append(page.skipped, rest.skipped ?? [], ({ cluster, resource }) => cluster && JSON.stringify([cluster, resource])),
    items: page.items && append(page.items, rest.items, (item) => item.__ref),
    edges: page.edges && append(page.edges, rest.edges, (edge) => edge.node?.__ref),
  };
}

// An object that moved between two requests can be on both pages. It is kept where it was seen last.
function append(first, rest, identify) {
  const later = new Set(rest.map(identify).filter(Boolean));
  return [...first.filter((each) => !later.has(identify(each))), ...rest];
}

function setPolicy([type, field], policy) {
  ((options.typePolicies[type] ??= {}).fields ??= {})[field] = policy;
}

for (const field of lists) setPolicy(field, { merge: (known, fresh) => join(known, fresh) ?? fresh });
for (const field of paged) setPolicy(field, { read: readPages });

export default options;
`;

/** The fields that pass the test, each as its type's name and its own. */
function fieldsWhere(schema: GraphQLSchema, test: (field: GraphQLField<unknown, unknown>) => boolean): string[][] {
  return objectTypesOf(schema).flatMap((parent) =>
    Object.values(parent.getFields())
      .filter(test)
      .map(({ name }) => [parent.name, name]),
  );
}

function kindsOf(schema: GraphQLSchema): string[] {
  const resource = schema.getType('Resource');
  return isInterfaceType(resource) ? schema.getPossibleTypes(resource).map(({ name }) => name) : [];
}

function objectTypesOf(schema: GraphQLSchema): GraphQLObjectType[] {
  return Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter((type): boolean => !isIntrospectionType(type))
    .sort((a, b) => compareText(a.name, b.name));
}

function partsOf(schema: GraphQLSchema): GraphQLObjectType[] {
  const identified = new Set([...kindsOf(schema), 'Query', 'Mutation', 'Subscription']);
  return objectTypesOf(schema).filter((type) => !identified.has(type.name) && !isRun(type));
}

/** Plug-ins may bring run types of their own. No type that is derived from a kind's schema has a field of type ID. */
function isRun(type: GraphQLObjectType): boolean {
  const { id, phase } = type.getFields();
  return getNamedType(id?.type) === GraphQLID && phase !== undefined;
}
