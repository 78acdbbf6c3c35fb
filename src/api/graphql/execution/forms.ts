// Decides how a valid operation is executed. Most have one compiled form, which hangs on their document. Two things
// make more code than a document's size shows, so those forms are kept apart, within a bound of their own:
// - `@skip` and `@include` are applied before compiling, which gives a form for each combination of their variables.
// - The fields below an interface are compiled once for each of its types.

import {
  type DocumentNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getOperationAST,
  isAbstractType,
  isObjectType,
  type OperationDefinitionNode,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { own } from '../../../kube/object.ts';
import { compile, type Executable, interpret } from './compile.ts';
import { conditionVariables, withConditionsApplied } from './conditions.ts';
import { fragmentsOf, mergeSelections } from './selections.ts';

/** Compiling more fields than this would hold up other requests for longer than it could ever save. */
export const MAX_COMPILED_FIELDS = 600;
/** Measured. */
export const BYTES_PER_COMPILED_FIELD = 2000;
const MAX_BYTES = 16 * 1024 * 1024;

const formsBySchema = new WeakMap<GraphQLSchema, LRUCache<string, Executable>>();
let operationsSeen = 0;

export interface DocumentSize {
  /** With fragments expanded. */
  fields: number;
  bytes: number;
}

export function executableOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  { fields, bytes }: DocumentSize,
): Executable {
  const interpreted = interpret(schema, document, operation);
  if (fields > MAX_COMPILED_FIELDS) return interpreted;
  const conditions = conditionVariables(document);
  if (!conditions && compiledFields(schema, document, operation) <= fields) return compile(schema, document, operation);

  const forms = formsBySchema.get(schema) ?? new LRUCache<string, Executable>({ maxSize: MAX_BYTES });
  formsBySchema.set(schema, forms);
  const id = ++operationsSeen;
  return (context, given, coerced) => {
    const values = (conditions ?? []).map((name) => own(coerced, name));
    // That is an error, at the places where graphql-js meets it.
    if (values.includes(null)) return interpreted(context, given, coerced);
    const key = `${id} ${values.map((value) => Number(value === true)).join('')}`;
    let form = forms.get(key);
    if (!form) {
      // A variable of another operation of the document has no value, and any will do.
      const booleans = conditions?.map((name, at) => [name, values[at] === true]);
      const applied = booleans ? withConditionsApplied(document, Object.fromEntries(booleans)) : document;
      const itsOperation = getOperationAST(applied, operation.name?.value) ?? operation;
      const count = compiledFields(schema, applied, itsOperation);
      const fits = count <= MAX_COMPILED_FIELDS;
      form = (fits ? compile : interpret)(schema, applied, itsOperation);
      forms.set(key, form, { size: bytes + (fits ? count * BYTES_PER_COMPILED_FIELD : 0) });
    }
    return form(context, given, coerced);
  };
}

/** How many fields the compiler would write code for. It stops counting once they are too many. */
function compiledFields(schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode): number {
  const fragments = fragmentsOf(document);
  let count = 0;
  function add(type: GraphQLNamedType | null | undefined, parents: Parameters<typeof mergeSelections>[0]): void {
    if (count > MAX_COMPILED_FIELDS) return;
    if (isAbstractType(type)) for (const possible of schema.getPossibleTypes(type)) add(possible, parents);
    if (!isObjectType(type)) return;
    const applies = (condition: string): boolean =>
      condition === type.name || isAbstractType(schema.getType(condition));
    const { fields } = mergeSelections(parents, fragments, { applies });
    // A type that has nothing selected is still a case in the code.
    count += Math.max(1, fields.size);
    for (const nodes of fields.values()) add(getNamedType(type.getFields()[nodes[0]?.name.value ?? '']?.type), nodes);
  }
  add(schema.getRootType(operation.operation), [operation]);
  return count;
}
