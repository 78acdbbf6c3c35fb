import { readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';
import { expect } from 'vitest';

export const COMMITTED_SDL = readFileSync(new URL('../../schema.graphql', import.meta.url), 'utf8');
const COMMITTED = buildSchema(COMMITTED_SDL);

/** Whatever validates against schema.graphql must validate against this one. */
export function expectCommittedSchemaIn(schema) {
  expect(findBreakingChanges(COMMITTED, schema)).toEqual([]);
}
