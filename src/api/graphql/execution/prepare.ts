// What is worked out once for a document: whether it is within the limits and valid, and its compiled form. It hangs on
// the parsed document, so it goes when Apollo's cache drops that, or when the schema is replaced.

import {
  type DocumentNode,
  type GraphQLFormattedError,
  type GraphQLSchema,
  getOperationAST,
  type OperationDefinitionNode,
  specifiedRules,
  TokenKind,
  validate,
} from 'graphql';
import type { Limits } from '../../../base/limits.ts';
import type { Work } from '../../../base/scheduler.ts';
import type { Executable } from './compile.ts';
import { formatError } from './errors.ts';
import { BYTES_PER_COMPILED_FIELD, executableOf, MAX_COMPILED_FIELDS } from './forms.ts';
import { withoutIntrospection } from './introspection.ts';
import { hideText } from './locations.ts';
import { measure } from './measure.ts';

/** A document of more tokens than this is validated one rule at a time, with other requests in between. */
const TOKENS_VALIDATED_AT_ONCE = 2000;
const MAX_ERRORS = 20;

/** Measured: a token with its share of the syntax tree. */
const BYTES_PER_TOKEN = 300;

export type Prepared = { errors: readonly GraphQLFormattedError[] } | { introspects: boolean; execute: Executable };

const prepared = new WeakMap<GraphQLSchema, WeakMap<OperationDefinitionNode, Prepared>>();
const weights = new WeakMap<DocumentNode, number>();

/** Throws LIMIT_EXCEEDED for a document that is too deep or too large. */
export function* prepare(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  limits: Limits,
): Work<Prepared> {
  let result = prepared.get(schema)?.get(operation);
  if (result) return result;
  hideText(document);
  const fields = measure(document, limits);
  yield;
  const errors = yield* validationErrors(schema, document);
  if (errors.length > 0) result = { errors };
  else {
    const executed = withoutIntrospection(document);
    const itsOperation = getOperationAST(executed, operation.name?.value) ?? operation;
    yield;
    const execute = executableOf(schema, executed, itsOperation, { fields, bytes: documentBytes(document) });
    result = { introspects: executed !== document, execute };
  }
  prepared.set(schema, (prepared.get(schema) ?? new WeakMap()).set(operation, result));
  return result;
}

function* validationErrors(schema: GraphQLSchema, document: DocumentNode): Work<GraphQLFormattedError[]> {
  const isLarge = (document.tokenCount ?? 0) > TOKENS_VALIDATED_AT_ONCE;
  const errors: GraphQLFormattedError[] = [];
  for (const rules of isLarge ? specifiedRules.map((rule) => [rule]) : [specifiedRules]) {
    for (const error of validate(schema, document, rules, { maxErrors: MAX_ERRORS }))
      errors.push(formatError({ code: 'GRAPHQL_VALIDATION_FAILED', message: error.message.slice(0, 1000) }, error));
    if (errors.length > 0) break;
    yield;
  }
  return errors;
}

/** About the memory that a parsed document takes once it is prepared. */
export function documentBytes(document: DocumentNode): number {
  let bytes = weights.get(document);
  if (bytes === undefined) {
    // The parser keeps a token for each comment too, and does not count those.
    let [tokens, spreads] = [0, false];
    for (let token = document.loc?.startToken ?? null; token; token = token.next) {
      tokens++;
      spreads ||= token.kind === TokenKind.SPREAD;
    }
    // Fragments can make many fields of a few tokens.
    const fields = Math.min(MAX_COMPILED_FIELDS * document.definitions.length, spreads ? tokens * 4 : tokens / 2);
    bytes = Math.ceil((document.loc?.end ?? 0) * 2 + tokens * BYTES_PER_TOKEN + fields * BYTES_PER_COMPILED_FIELD);
    weights.set(document, bytes);
  }
  return bytes;
}
