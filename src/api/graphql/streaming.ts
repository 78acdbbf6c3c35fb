import { hash } from 'node:crypto';
import { type FormattedExecutionResult, type GraphQLFormattedError, OperationTypeNode } from 'graphql';
import { presentable } from '../../base/errors.ts';
import type { Work } from '../../base/scheduler.ts';
import { stringifyJson } from '../../encoding/json.ts';
import type { ChangeSource, Operation, OwnStream, Rendered } from '../../engine/streams/operation.ts';
import type { Subscriber, Subscriptions } from '../../engine/streams/subscriptions.ts';
import type { Caller } from '../../identity/caller.ts';
import { isJsonObject, type JsonObject, own } from '../../kube/object.ts';
import { messageText } from '../answers/answerText.ts';
import type { RequestContext, Served, StreamRun } from './context.ts';
import type { Reading } from './execution/apollo.ts';
import { withRequestId } from './execution/errors.ts';
import { executeOperation, type ParsedOperation, refusal } from './execution/executor.ts';
import { documentBytes } from './execution/prepare.ts';
import { declaredVariables } from './execution/variables.ts';
import type { RowCache } from './rowCache.ts';
import { Splicer } from './splicer.ts';

/** What streams share: the gateway's Core. */
interface StreamHost {
  subscriptions: Subscriptions;
  rows: RowCache;
  /** For each run of a subscription, with the schema of that moment and nothing of the request that began it. */
  sharedContext(caller: Caller, abandoned: AbortSignal, served?: Served): RequestContext;
}

/** A request that was refused as a whole, with the errors to send. */
export class Refusal extends Error {
  readonly errors: readonly GraphQLFormattedError[];

  constructor(errors: readonly GraphQLFormattedError[] = []) {
    super('The request was refused.');
    this.errors = errors;
  }
}

/** A root field that fails in one of these ways will not recover by itself. */
const FINAL_CODES: unknown[] = ['FORBIDDEN', 'BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'NOT_FOUND', 'UNAUTHENTICATED'];
/** A refusal has a few short errors, so a longer message need not be parsed to see whether it is one. */
const MAX_REFUSAL_LENGTH = 256 * 1024;

/** The results of any operation as JSON texts, for WebSocket and SSE alike. Throws a Refusal or a GateError. */
export async function* streamResults(
  host: StreamHost,
  context: RequestContext,
  reading: Reading,
  subscriber: Subscriber,
): AsyncGenerator<string> {
  if ('errors' in reading) throw new Refusal(reading.errors.map((error) => withRequestId(error, context.requestId)));
  const { parsed } = reading;
  context.execution.account.share(parsed.document, documentBytes(parsed.document));
  if (parsed.operation.operation !== OperationTypeNode.SUBSCRIPTION) {
    const result = await executeOperation(parsed, reading.variables, context);
    if (result.data === undefined) throw new Refusal(result.errors);
    return yield await messageText(context.execution, result);
  }

  const variables = declaredVariables(parsed.operation, reading.variables, context.execution.limits);
  const operation = asOperation(parsed, variables, context, host);
  let ownStream: OwnStream | undefined;
  for await (const { text, last, handOver } of host.subscriptions.subscribe(operation, subscriber)) {
    ownStream = handOver;
    if (ownStream) break;
    const result: FormattedExecutionResult | undefined =
      last && text.length < MAX_REFUSAL_LENGTH ? JSON.parse(text) : undefined;
    if (result && result.data === undefined) throw new Refusal(result.errors);
    yield text;
  }
  if (ownStream) yield* ownStream(context.execution);
}

function asOperation(
  parsed: ParsedOperation,
  variables: JsonObject,
  first: RequestContext,
  { sharedContext, rows }: StreamHost,
): Operation {
  const { endpoint } = first;
  /** The latest schema by which the operation has run, or else the one that it began with. */
  let fitting: Served = { model: first.execution.model, schema: first.schema };

  async function renderIn(shared: RequestContext, changes: ChangeSource): Promise<Rendered> {
    const stream: StreamRun = { changes };
    const splicer = new Splicer(rows, shared.execution);
    const context = { stream, splicer, ...shared };
    const { execution, schema, incomplete } = context;
    const { reads, log, account, model } = execution;
    try {
      const result = await executeOperation(parsed, variables, context);
      if (result.data !== undefined) fitting = { model, schema };
      // Memory is short for this caller only, or only for now. The subscribers wait and try again.
      if (account.exceeded?.status === 429) reads.undecided = true;
      const [root] = Object.values(result.data ?? {});
      const final = !root && result.errors?.some(({ extensions }) => FINAL_CODES.includes(extensions?.code));
      const keys = stream.upsertedKeys;
      return {
        text: await messageText(execution, result, (text) => splicer.splice(text).toString()),
        reads,
        last: (result.data === undefined && !incomplete) || Boolean(final || stream.handOver),
        handOver: stream.handOver,
        rows: keys && isJsonObject(root) ? await account.run(rowsOf(root, [...keys])) : undefined,
      };
    } catch (error) {
      return { text: JSON.stringify(refusal(presentable(error, log), context)), reads, last: true };
    } finally {
      account.close();
    }
  }

  return {
    key: `${endpoint.path} ${hash('sha256', JSON.stringify([parsed.source, parsed.operation.name?.value, variables]))}`,
    async render(caller, changes, abandoned) {
      const context = sharedContext(caller, abandoned, endpoint.served());
      const { model } = context.execution;
      const rendered = await renderIn(context, changes);
      // A removed CRD takes its fields out of the schema. By the earlier one they answer NOT_INSTALLED until it is back.
      const lostKind = rendered.last && fitting.model.kinds.some(({ resource }) => !model.named(resource));
      return lostKind ? renderIn(sharedContext(caller, abandoned, fitting), changes) : rendered;
    },
  };
}

/** `upserted` can be selected more than once, under aliases. */
function* rowsOf(changes: JsonObject, keys: string[]): Work<string[]> {
  const lists = keys.map((key) => own(changes, key) as unknown[]);
  const rows: string[] = [];
  for (const index of (lists[0] ?? []).keys()) {
    rows.push(stringifyJson(lists.map((list) => list[index])));
    yield;
  }
  return rows;
}
