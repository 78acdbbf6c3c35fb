// Users' plug-ins are JavaScript that no compiler has seen, so their form is checked before the gateway starts.
import { z } from 'zod';
import type { ResourceRef } from '../kube/object.ts';
import { type EnumType, SCALAR_COLUMN_TYPES } from '../model/kind.ts';
import type {
  PublicColumn,
  PublicDefinition,
  PublicManyRelation,
  PublicOneRelation,
} from '../model/publicDefinition.ts';
import type { Rollout, RunRead, Trigger } from '../model/runRules.ts';

/** An object with the members of `T` and no other. The compiler demands an entry for each. */
const exactly = <T>(members: Record<keyof T, z.ZodType>) => z.strictObject(members);

const aFunction = z.custom((value) => typeof value === 'function', 'must be a function');
const fieldName = z.string().regex(/^[A-Za-z]\w*$/, 'must be letters, digits and underscores, starting with a letter');
const named = { name: fieldName, description: z.string().optional() };
const group = z.string().regex(/^[a-z0-9.-]*$/, 'must be the group in lower case, without its version');
const plural = z.string().regex(/^[a-z0-9-]+$/, 'must be the plural in lower case, without its group');

const ref = exactly<Omit<ResourceRef, 'cluster'>>({
  group,
  plural,
  version: z.string(),
  kind: z.string(),
  namespaced: z.boolean(),
});
const target = ref.partial({ version: true, kind: true, namespaced: true });

const manyRelation = exactly<PublicManyRelation>({ ...named, target, index: aFunction, values: aFunction });
const enumValue = z.string().regex(/^[A-Z][A-Z0-9_]*$/, 'must be capitals, digits and underscores');
const enumType = exactly<EnumType>({ name: fieldName, values: z.array(enumValue).min(1) });
const columnType = z.union([z.enum(SCALAR_COLUMN_TYPES), enumType], {
  error: `must be one of ${SCALAR_COLUMN_TYPES.join(', ')}, or an enum such as { name: 'Size', values: ['SMALL'] }`,
});

const reads = z.array(exactly<RunRead>({ verb: z.enum(['get', 'list']), ref, allNamespaces: z.boolean().optional() }));

const rollout = exactly<Rollout>({
  unprovable: z.union([z.string(), aFunction], { error: 'must be text or a function' }),
  provedByStoring: z.boolean(),
  provedByNextStatus: z.boolean(),
  reportsGeneration: z.boolean(),
  observed: aFunction,
  controlledFields: z.array(z.string()),
  isQueued: aFunction,
  deadline: aFunction,
  reads,
  remember: aFunction,
  judge: aFunction,
}).partial();

const trigger = exactly<Trigger>({
  description: z.string(),
  reads,
  whileSuspended: z.boolean(),
  refusal: aFunction,
  token: aFunction,
  patch: aFunction,
  create: aFunction,
  judge: aFunction,
})
  .partial()
  .refine(({ patch, create, judge }) => patch ?? (create && judge), 'needs patch, or else both create and judge');

export const DEFINITION = exactly<PublicDefinition>({
  group,
  plural,
  appliesTo: aFunction,
  columns: z.array(
    exactly<PublicColumn>({ ...named, type: columnType, value: aFunction, from: manyRelation.optional() }),
  ),
  many: z.array(manyRelation),
  one: z.array(exactly<PublicOneRelation>({ ...named, target, key: aFunction })),
  writable: z.boolean(),
  prepare: aFunction,
  check: aFunction,
  health: aFunction,
  rollout,
  trigger,
})
  .partial()
  .refine(
    ({ group, plural, appliesTo }) =>
      [group, plural].every((part) => (part === undefined) === (appliesTo !== undefined)),
    "needs group and plural (the core group is ''), or else appliesTo",
  );

/** Returns the definitions as they are, or throws an error that names each mistake with its place. */
export function checkPlugins(definitions: readonly unknown[]): PublicDefinition[] {
  const issues = z.array(DEFINITION).safeParse(definitions).error?.issues ?? [];
  if (issues.length === 0) return definitions as PublicDefinition[];
  throw new Error(issues.map(({ path, message }) => `The definition ${z.core.toDotPath(path)}: ${message}.`).join(' '));
}
