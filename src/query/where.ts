import { badArgument } from '../base/errors.ts';
import type { JsonObject } from '../kube/object.ts';
import type { ColumnType, Kind, ScalarColumnType } from '../model/kind.ts';
import { comparisons, OPERATORS, type OperandType, type Operator } from './comparison.ts';
import { type CostedFilter, combine, negate } from './costedFilter.ts';
import { compilePathCondition, type PathCondition } from './pathFilter.ts';
import { compileSearch } from './search.ts';
import { columnNamed } from './values.ts';

/** Operators by column, a `_path`, a `_search`, and `and`, `or` and `not`. All entries must hold. */
export type Where = JsonObject;

/** Each change to an object is tested against the paths of every kept answer and subscription, at nobody's expense. */
const MAX_PATHS = 32;

const OPERAND_TYPES: Record<ScalarColumnType, OperandType> = {
  String: 'text',
  StringList: 'text',
  Int64: 'number',
  Float: 'number',
  DateTime: 'time',
  Boolean: 'boolean',
};

export function operandTypeOf(type: ColumnType): OperandType {
  return typeof type === 'object' ? 'enum' : OPERAND_TYPES[type];
}

export function operatorsOf(type: ColumnType): readonly Operator[] {
  return OPERATORS[operandTypeOf(type)];
}

export function compileWhere(where: Where, kind: Kind): CostedFilter {
  let paths = 0;

  function clause(entries: Where): CostedFilter {
    const parts = Object.entries(entries).flatMap(([key, operand]) => (operand == null ? [] : entry(key, operand)));
    return combine('all', parts);
  }

  function entry(key: string, operand: unknown): CostedFilter[] {
    if (key === 'and' || key === 'or')
      return [combine(key === 'and' ? 'all' : 'any', (operand as Where[]).map(clause))];
    if (key === 'not') return [negate(clause(operand as Where))];
    if (key === '_search') return compileSearch(operand as string, kind, 'where._search');
    if (key === '_path') {
      if (++paths > MAX_PATHS) throw badArgument('where', `has more than ${MAX_PATHS} paths`);
      return compilePathCondition(operand as PathCondition, kind);
    }
    const column = columnNamed(kind, 'where', key);
    const allowed = typeof column.type === 'object' ? column.type.values : undefined;
    const subject = { column, type: operandTypeOf(column.type), allowed, argument: `where.${key}`, size: 1 };
    return comparisons(subject, operand as JsonObject);
  }

  return clause(where);
}
