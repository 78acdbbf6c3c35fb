// Users' plug-ins are JavaScript that no compiler has seen, so their form is checked before the gateway starts.

import { z } from 'zod';
import type { ObjectKey, ResourceRef } from '../kube/object.ts';
import { type Action, type ActionArgument, ARGUMENT_TYPES } from '../model/actionRules.ts';
import { type EnumType, SCALAR_COLUMN_TYPES } from '../model/kind.ts';
import type {
  PublicColumn,
  PublicDefinition,
  PublicManyRelation,
  PublicOneRelation,
} from '../model/publicDefinition.ts';
import type { Rollout, RunRead } from '../model/runRules.ts';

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

const key = exactly<ObjectKey>({ namespace: z.string().optional(), name: z.string() });
const read = exactly<RunRead>({
  verb: z.enum(['get', 'list']),
  ref,
  allNamespaces: z.boolean().optional(),
  key: key.optional(),
});
/** A function of the object may stand for the list. A union would lose the place of a mistake inside a list. */
const reads = z.preprocess((value) => (typeof value === 'function' ? [] : value), z.array(read));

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

const unreserved = (reserved: RegExp) =>
  z
    .string()
    .regex(/^[a-z][A-Za-z0-9]*$/, 'must be letters and digits, starting with a small letter')
    .refine((name) => !reserved.test(name), 'is a name that the gateway uses itself');
/** The first are paths below an object, and the others begin the names of other mutations and operations. */
const actionName = unreserved(/^(runs|logs|revisions)$|^(create|apply|patch|delete|get|list)([A-Z]|$)/);
const argumentName = unreserved(/^(namespace|name|cluster|dryRun|idempotencyKey|(wait|settle)(Seconds)?)$/);

const argument = exactly<ActionArgument>({
  type: z.enum(ARGUMENT_TYPES),
  description: z.string().optional(),
  required: z.boolean().optional(),
  min: z.number().int().optional(),
});

const action = exactly<Action>({
  description: z.string(),
  arguments: z.record(argumentName, argument),
  whileSuspended: z.boolean(),
  refusal: aFunction,
  unprovable: aFunction,
  reads,
  token: aFunction,
  patch: aFunction,
  create: aFunction,
  statusPatch: aFunction,
  judge: aFunction,
})
  .partial()
  .refine(
    ({ patch, create, statusPatch, judge }) => patch ?? ((create ?? statusPatch) && judge),
    'needs patch, or else judge with create or statusPatch',
  )
  .refine(({ statusPatch, token }) => !statusPatch || token, 'needs token, since it has statusPatch');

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
  actions: z.record(actionName, action),
  trigger: action,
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
  const faults = issues.map((issue) => {
    const { message } = (issue.code === 'invalid_key' && issue.issues[0]) || issue;
    return `The definition ${z.core.toDotPath(issue.path)}: ${message}.`;
  });
  throw new Error(faults.join(' '));
}
