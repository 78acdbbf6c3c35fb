import { badArgument, quote } from '../base/errors.ts';
import type { JsonObject } from '../kube/object.ts';
import type { Column } from '../model/kind.ts';
import { type CostedFilter, negate } from './costedFilter.ts';
import type { ValueFilter } from './filter.ts';
import type { PathType } from './pathValues.ts';
import { type Comparable, isTime } from './values.ts';

const EQUALITY = ['eq', 'ne', 'in', 'notIn', 'isNull'] as const;
const TEXT = [...EQUALITY, 'contains', 'startsWith'] as const;
const ORDERED = [...EQUALITY, 'lt', 'lte', 'gt', 'gte'] as const;

export type Operator = (typeof TEXT | typeof ORDERED)[number];

/** How the operands of a comparison are read, and which operators it has. */
export type OperandType = PathType | 'enum';

export const OPERATORS: Record<OperandType, readonly Operator[]> = {
  text: TEXT,
  number: ORDERED,
  time: ORDERED,
  boolean: EQUALITY,
  enum: EQUALITY,
};

/** What is compared: a column of the kind, or one that stands for the values at a path. */
export interface Subject {
  column: Column;
  type: OperandType;
  /** For an enum, its values. */
  allowed?: readonly string[] | undefined;
  /** How errors name it, such as `where.zone`. */
  argument: string;
  /** What reading and testing one object's value costs, in comparisons. */
  size: number;
}

type Present = NonNullable<Comparable>;

/** A missing value meets only `isNull`, `ne` and `notIn`. A list meets any other operator when one of its items does. */
export function comparisons(subject: Subject, operands: JsonObject): CostedFilter[] {
  return Object.entries(operands).flatMap(([operator, operand]) =>
    operand === undefined ? [] : comparison(subject, operator as Operator, operand),
  );
}

function comparison(subject: Subject, operator: Operator, operand: unknown): CostedFilter {
  const { column, type, size } = subject;
  const argument = `${subject.argument}.${operator}`;
  if (!OPERATORS[type].includes(operator))
    throw badArgument(argument, `is not an operator here. Use ${OPERATORS[type].join(', ')}.`);
  if (operand === null) throw badArgument(argument, 'must not be null. Leave it out, or use isNull.');

  const operands = operator === 'isNull' ? [] : [operand].flat().map((each) => checked(subject, argument, each));
  const someValue: CostedFilter = {
    filter: { column, ...valueTest(operator, operands) },
    key: JSON.stringify([column.name, operator, operands]),
    size,
  };
  const negated = operator === 'ne' || operator === 'notIn' || (operator === 'isNull' && operand === true);
  return negated ? negate(someValue) : someValue;
}

/** For the three negative operators, this is the test that no value may pass. */
function valueTest(operator: Operator, operands: Present[]): Omit<ValueFilter, 'column'> {
  const other = operands[0] as Present;
  const text = typeof other === 'string' ? other : undefined;
  switch (operator) {
    case 'isNull':
      return { holds: () => true };
    case 'in':
    case 'notIn': {
      const set = new Set(operands);
      return { holds: (value) => set.has(value) };
    }
    case 'eq':
    case 'ne':
      return { holds: (value) => value === other, contains: text };
    case 'contains':
      return { holds: (value) => String(value).includes(other as string), contains: text };
    case 'startsWith':
      return { holds: (value) => String(value).startsWith(other as string), contains: text };
    case 'lt':
      return { holds: (value) => value < other };
    case 'lte':
      return { holds: (value) => value <= other };
    case 'gt':
      return { holds: (value) => value > other };
    case 'gte':
      return { holds: (value) => value >= other };
  }
}

/** The operand in the form in which values are compared. */
function checked({ type, allowed }: Subject, argument: string, operand: unknown): Present {
  if (allowed && !allowed.includes(operand as string))
    throw badArgument(argument, `must be one of ${allowed.join(', ')}`);
  if (type !== 'time') return operand as Present;
  const text = String(operand);
  if (!isTime(text)) throw badArgument(argument, `${quote(text)} is not a time such as 2030-01-31T12:00:00Z`);
  return Date.parse(text);
}
