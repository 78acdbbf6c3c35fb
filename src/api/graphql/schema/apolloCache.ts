import {
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isIntrospectionType,
  isListType,
  isObjectType,
} from 'graphql';
import { compareText } from '../../../object.ts';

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

/** The same as an ES module, which can also hold what JSON cannot: the function that merges lists of parts. */
export function apolloCacheModule(schema: GraphQLSchema): string {
  const parts = new Set<unknown>(partsOf(schema));
  const lists = objectTypesOf(schema).flatMap((parent) =>
    Object.values(parent.getFields())
      .filter(({ type }) => isListType(getNullableType(type)) && parts.has(getNamedType(type)))
      .map(({ name }) => [parent.name, name]),
  );
  return `// Written by "kubegate schema --apollo-module". Use it as new InMemoryCache(options).
const options = ${JSON.stringify(apolloCacheConfig(schema))};
const lists = ${JSON.stringify(lists)};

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

for (const [type, field] of lists) {
  const policy = (options.typePolicies[type] ??= {});
  (policy.fields ??= {})[field] = { merge: (known, fresh) => join(known, fresh) ?? fresh };
}

export default options;
`;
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
  const identified = new Set([...kindsOf(schema), 'GitJobRun', 'Query', 'Mutation', 'Subscription']);
  return objectTypesOf(schema).filter(({ name }) => !identified.has(name));
}
