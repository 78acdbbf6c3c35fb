import type { GraphQLSchema } from 'graphql';
import { apolloCacheConfig } from './apolloCache.ts';

/**
 * The options for urql's Graphcache, as an ES module. The types that are part of their parent for Apollo Client have no
 * key here. Graphcache would warn of each, and would take a property that happens to be called `id` for an identity.
 */
export function urqlCacheModule(schema: GraphQLSchema): string {
  const { possibleTypes, typePolicies } = apolloCacheConfig(schema);
  return `// Written by "kubegate schema --urql-module". Use it as cacheExchange(options).
const parts = ${JSON.stringify(Object.keys(typePolicies))};

export default {
  possibleTypes: ${JSON.stringify(possibleTypes)},
  keys: Object.fromEntries(parts.map((name) => [name, () => null])),
};
`;
}
