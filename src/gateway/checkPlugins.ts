// Users' plug-ins are JavaScript that no compiler has seen, so their form is checked before the gateway starts.
import { z } from 'zod';
import type { Plugin } from '../api/plugin.ts';
import { SCALAR_COLUMN_TYPES } from '../model/kind.ts';

const aFunction = z.custom((value) => typeof value === 'function', 'must be a function');
const anObject = z.looseObject({});
const fieldName = z.string().regex(/^[A-Za-z]\w*$/, 'must be letters, digits and underscores, starting with a letter');
const kindName = z.looseObject({ group: z.string(), plural: z.string() });
const named = { name: fieldName, description: z.string().optional() };

const manyRelation = z.looseObject({ ...named, target: kindName, index: aFunction, values: aFunction });
const enumType = z.strictObject({ name: fieldName, values: z.array(z.string().regex(/^[A-Z][A-Z0-9_]*$/)).min(1) });
const columnType = z.union([z.enum(SCALAR_COLUMN_TYPES), enumType], {
  error: `must be one of ${SCALAR_COLUMN_TYPES.join(', ')}, or an enum such as { name: 'Size', values: ['SMALL'] }`,
});

const resourceRef = kindName.extend({ version: z.string(), kind: z.string(), namespaced: z.boolean() });
const reads = z.array(
  z.strictObject({ verb: z.enum(['get', 'list']), ref: resourceRef, allNamespaces: z.boolean().optional() }),
);
const trigger = z
  .strictObject({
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

const PARTS: Record<keyof Plugin, z.ZodType> = {
  group: z.string(),
  plural: z.string().regex(/^[a-z0-9-]+$/, 'must be the plural in lower case, without its group'),
  appliesTo: aFunction,
  columns: z.array(z.looseObject({ ...named, type: columnType, value: aFunction, from: manyRelation.optional() })),
  replacesPrinterColumns: z.boolean(),
  many: z.array(manyRelation),
  one: z.array(z.looseObject({ ...named, target: kindName, key: aFunction })),
  defaultSet: kindName,
  writable: z.boolean(),
  installHint: aFunction,
  prepare: aFunction,
  check: aFunction,
  stateAnnotations: z.array(z.string()),
  displaces: aFunction,
  health: aFunction,
  rollout: z
    .strictObject({
      unprovable: z.union([z.string(), aFunction]),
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
    })
    .partial(),
  trigger,
  runner: anObject,
  graphql: z.strictObject({ typeDefs: z.string(), resolvers: anObject }),
  rest: anObject,
  state: z.looseObject({ create: aFunction }),
};

const DEFINITION = z
  .strictObject(PARTS)
  .partial()
  .refine(
    ({ group, plural, appliesTo }) => (group !== undefined && plural !== undefined) !== (appliesTo !== undefined),
    "needs group and plural (the core group is ''), or else appliesTo",
  );

/** Returns the definitions as they are, or throws an error that names the first thing that is wrong with them. */
export function checkPlugins(definitions: readonly unknown[]): Plugin[] {
  const [issue] = z.array(DEFINITION).safeParse(definitions).error?.issues ?? [];
  if (issue) throw new Error(`The definition ${z.core.toDotPath(issue.path)}: ${issue.message}.`);
  return definitions as Plugin[];
}
