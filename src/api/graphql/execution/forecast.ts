// Refuses a runaway query early, from the little of it that has run, and never one that would have fitted the limit.
//
// A query runs away by resolving the same field of the same object again and again (a node's pods' node's pods…), or
// by selecting many relations on each of many items. So the cost and the result of each distinct call are recorded.
// Adding them up along the query, once for each place where a call must be repeated, gives a lower bound on the cost
// of the whole. A call that has not been seen yet counts only what every call of its field is sure to cost.

import type { FieldNode, GraphQLResolveInfo, NameNode, OperationDefinitionNode } from 'graphql';
import type { Account } from '../../../base/account.ts';
import { type Fragments, mergeSelections } from './selections.ts';

/** Before so many calls there is little to go by. The sum is taken again whenever their number has doubled. */
const FIRST_CHECK = 256;

/** Stands for the object of the root fields, which is undefined. */
const ROOT = {};

interface Call {
  cost: number;
  result: unknown;
}

interface Field {
  calls: Map<unknown, Call>;
  /** What a call costs whatever its object. */
  fixedCost: number;
  below?: FieldNode[];
}

export class Forecast {
  readonly #account: Account;
  /** By the field's name node, which a compiled query keeps although it copies the field's own node. */
  readonly #fields = new Map<NameNode, Field>();
  /** A connection is a new object each time, so it is known by the call that gives it. */
  readonly #givenBy = new Map<unknown, Call>();
  #count = 0;
  #nextCheck = FIRST_CHECK;

  constructor(account: Account) {
    this.#account = account;
  }

  /** Records a resolver's call. `cost` includes `fixedCost`. Sets the account's `exceeded` once that is certain. */
  record(info: GraphQLResolveInfo, source: unknown, result: unknown, cost: number, fixedCost: number): void {
    const node = info.fieldNodes[0];
    if (!node || info.fieldNodes.length > 1) return;
    let field = this.#fields.get(node.name);
    if (!field) {
      field = { calls: new Map(), fixedCost };
      this.#fields.set(node.name, field);
    }
    const object = this.#givenBy.get(source) ?? source ?? ROOT;
    let call = field.calls.get(object);
    if (!call) {
      call = { cost, result };
      field.calls.set(object, call);
    }
    if (isWrapper(result)) this.#givenBy.set(result, call);
    if (++this.#count < this.#nextCheck) return;
    this.#nextCheck *= 2;
    if (this.#lowerBound(info.operation, info.fragments) > this.#account.limits.maxWork)
      this.#account.exceed('maxWork');
  }

  #lowerBound(operation: OperationDefinitionNode, fragments: Fragments): number {
    const totals = new Map<Call, number>();
    const sum = (nodes: readonly FieldNode[], objects: readonly unknown[]): number => {
      let total = 0;
      for (const node of nodes) {
        const field = this.#fields.get(node.name);
        if (!field) continue;
        for (const object of objects) {
          if (object === null || object === undefined) continue;
          const call = field.calls.get(object);
          total += call ? totalOf(call, field, node) : field.fixedCost;
        }
      }
      return total;
    };
    const totalOf = (call: Call, field: Field, node: FieldNode): number => {
      let total = totals.get(call);
      if (total === undefined) {
        const { cost, result } = call;
        field.below ??= certainFields(node, fragments);
        total = cost + sum(field.below, Array.isArray(result) ? result : [isWrapper(result) ? call : result]);
        totals.set(call, total);
      }
      return total;
    };
    return sum(certainFields(operation, fragments), [ROOT]);
  }
}

/** An object that is neither a list nor one of the cluster's. */
function isWrapper(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !('metadata' in value);
}

/** The fields that no @skip or @include can leave out. */
function certainFields(parent: FieldNode | OperationDefinitionNode, fragments: Fragments): FieldNode[] {
  const { fields } = mergeSelections([parent], fragments, { includes: ({ directives }) => !directives?.length });
  return [...fields.values()].flatMap(([first]) => first ?? []);
}
