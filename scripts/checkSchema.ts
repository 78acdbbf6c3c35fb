// Fails when schema.graphql would break a client of schema.released.graphql. A release copies the first to the second.
import { readFileSync } from 'node:fs';
import { CriticalityLevel, diff } from '@graphql-inspector/core';
import { buildSchema, type GraphQLSchema } from 'graphql';

const read = (path: string): GraphQLSchema => buildSchema(readFileSync(path, 'utf8'));

for (const { criticality, message } of await diff(read('schema.released.graphql'), read('schema.graphql'))) {
  if (criticality.level !== CriticalityLevel.Breaking) continue;
  console.error(`Breaking change: ${message}`);
  process.exitCode = 1;
}
