import { type GraphQLSchema, lexicographicSortSchema, printSchema } from 'graphql';

export function printSdl(schema: GraphQLSchema): string {
  return `${printSchema(lexicographicSortSchema(schema))}\n`;
}
