import { badArgument, quote } from '../errors.ts';
import type { Column, ColumnType, Kind, ScalarColumnType } from '../model/kind.ts';
import type { JsonObject } from '../object.ts';
import type { Test } from './labelSelector.ts';
import { type Comparable, columnNamed, comparable, isTime, type Readers } from './values.ts';

/** Operators by column, and `and`, `or` and `not`. All entries must hold. */
export type Where = JsonObject;

const EQUALITY = ['eq', 'ne', 'in', 'notIn', 'isNull'] as const;
const TEXT = [...EQUALITY, 'contains', 'startsWith'] as const;
const ORDERED = [...EQUALITY, 'lt', 'lte', 'gt', 'gte'] as const;

export type Operator = (typeof TEXT | typeof ORDERED)[number];

const OPERATORS: Record<ScalarColumnType, readonly Operator[]> = {
  String: TEXT,
  StringList: TEXT,
  Int64: ORDERED,
  Float: ORDERED,
  DateTime: ORDERED,
  Boolean: EQUALITY,
};

export function operatorsOf(type: ColumnType): readonly Operator[] {
  return typeof type === 'object' ? EQUALITY : OPERATORS[type];
}

export interface CompiledWhere {
  columns: Set<Column>;
  /** How many comparisons one object can cost. */
  size: number;
  bind(readers: Readers): Test;
}

type Bind = CompiledWhere['bind'];

export function compileWhere(where: Where, kind: Kind): CompiledWhere {
  const columns = new Set<Column>();
  let size = 0;

  function clause(entries: Where): Bind {
    size++;
    return combine(
      'every',
      Object.entries(entries).flatMap(([key, operand]) => (operand == null ? [] : entry(key, operand))),
    );
  }

  function entry(key: string, operand: unknown): Bind[] {
    if (key === 'and' || key === 'or')
      return [combine(key === 'and' ? 'every' : 'some', (operand as Where[]).map(clause))];
    if (key === 'not') return [negate(clause(operand as Where))];
    const column = columnNamed(kind, 'where', key);
    columns.add(column);
    const operators = Object.entries(operand as JsonObject).filter(([, value]) => value !== undefined);
    size += operators.length;
    return operators.map(([operator, value]) => comparison(column, operator, value));
  }

  const bind = clause(where);
  return { columns, size, bind };
}

function combine(how: 'every' | 'some', parts: Bind[]): Bind {
  if (parts.length === 1 && parts[0]) return parts[0];
  return (readers) => {
    const tests = parts.map((bind) => bind(readers));
    return (object) => tests[how]((test) => test(object));
  };
}

function negate(bind: Bind): Bind {
  return (readers) => {
    const test = bind(readers);
    return (object) => !test(object);
  };
}

/** A missing value meets only `isNull`, `ne` and `notIn`. A list meets an operator when one of its items does. */
function comparison(column: Column, operator: string, operand: unknown): Bind {
  const field = `where.${column.name}.${operator}`;
  const operators: readonly string[] = operatorsOf(column.type);
  if (!operators.includes(operator)) throw badArgument(field, `is not an operator here. Use ${operators.join(', ')}.`);
  if (operand === null) throw badArgument(field, 'must not be null. Leave it out, or use isNull.');

  const holds = valueTest(operator as Operator, operand, (value) => checkedOperand(column, field, value));
  const anyValue: Bind = (readers) => {
    const read = readers(column);
    return (object) => {
      const value = read(object);
      if (typeof value === 'object') return value?.some(holds) ?? false;
      const compared = comparable(column, value);
      return compared !== null && holds(compared);
    };
  };
  const negated = operator === 'ne' || operator === 'notIn' || (operator === 'isNull' && operand === true);
  return negated ? negate(anyValue) : anyValue;
}

type Present = NonNullable<Comparable>;

function valueTest(
  operator: Operator,
  operand: unknown,
  check: (value: unknown) => Present,
): (value: Present) => boolean {
  if (operator === 'isNull') return () => true;
  if (operator === 'in' || operator === 'notIn') {
    const set = new Set((operand as unknown[]).map(check));
    return (value) => set.has(value);
  }
  const other = check(operand);
  const tests: Record<typeof operator, (value: Present) => boolean> = {
    eq: (value) => value === other,
    ne: (value) => value === other,
    lt: (value) => value < other,
    lte: (value) => value <= other,
    gt: (value) => value > other,
    gte: (value) => value >= other,
    contains: (value) => String(value).includes(String(other)),
    startsWith: (value) => String(value).startsWith(String(other)),
  };
  return tests[operator];
}

function checkedOperand(column: Column, field: string, operand: unknown): Present {
  const value = comparable(column, operand as Present);
  if (value === null || (column.type === 'DateTime' && !isTime(String(operand)))) {
    throw badArgument(field, `${quote(String(operand))} is not a time such as 2030-01-31T12:00:00Z`);
  }
  if (typeof column.type === 'object' && !column.type.values.includes(String(value))) {
    throw badArgument(field, `must be one of ${column.type.values.join(', ')}`);
  }
  return value;
}
