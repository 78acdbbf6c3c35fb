import {
  type GraphQLSchema,
  isInterfaceType,
  isIntrospectionType,
  isObjectType,
  lexicographicSortSchema,
  printSchema,
} from 'graphql';

export function printSdl(schema: GraphQLSchema): string {
  return `${printSchema(lexicographicSortSchema(schema))}\n`;
}

export interface ApolloCacheConfig {
  possibleTypes: Record<string, string[]>;
  typePolicies: Record<string, { keyFields: false; merge: true }>;
}

/**
 * The options for Apollo Client's InMemoryCache. Only Resources and runs have an identity. Every other type is part of
 * its parent and is merged into it, so that two queries for different fields of one `status` keep each other's.
 */
export function apolloCacheConfig(schema: GraphQLSchema): ApolloCacheConfig {
  const resource = schema.getType('Resource');
  const kinds = isInterfaceType(resource) ? schema.getPossibleTypes(resource).map(({ name }) => name) : [];
  const identified = new Set([...kinds, 'GitJobRun', 'Query', 'Mutation', 'Subscription']);
  const parts = Object.values(schema.getTypeMap())
    .filter((type) => isObjectType(type) && !isIntrospectionType(type) && !identified.has(type.name))
    .map(({ name }) => name);
  return {
    possibleTypes: { Resource: kinds.sort() },
    typePolicies: Object.fromEntries(parts.sort().map((name) => [name, { keyFields: false, merge: true }])),
  };
}
