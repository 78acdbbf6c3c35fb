import { badArgument, quote } from '../../base/errors.ts';
import type { Kind } from '../../model/kind.ts';
import { OPERATORS, type OperandType, type Operator } from '../../query/comparison.ts';
import { compilePath, type PathType } from '../../query/pathValues.ts';
import { parseQuantity } from '../../query/quantity.ts';
import { columnNamed } from '../../query/values.ts';
import { operandTypeOf, type Where } from '../../query/where.ts';
import { type Parameters, toBoolean } from './parameters.ts';

const ALL_OPERATORS: readonly string[] = Object.values(OPERATORS).flat();

/** One `where.{column or path}.{operator}` parameter, as GraphQL would give it. Without an operator it means `eq`. */
export function whereCondition(kind: Kind, name: string, parameters: Parameters): Where {
  const [, ...steps] = name.split('.');
  const last = steps.at(-1) ?? '';
  const hasOperator = steps.length > 1 && ALL_OPERATORS.includes(last);
  const subject = (hasOperator ? steps.slice(0, -1) : steps).join('.');

  if (namesPath(kind, subject)) {
    const operator = (hasOperator ? last : 'eq') as Operator;
    const type = pathType(kind, subject, name, operator, parameters);
    return { _path: { path: subject, [type]: { [operator]: operand(name, type, operator, parameters) } } };
  }
  const [columnName = '', ...rest] = steps;
  const { type } = columnNamed(kind, name, columnName);
  const operator = rest.join('.') || 'eq';
  return { [columnName]: { [operator]: operand(name, operandTypeOf(type), operator, parameters) } };
}

/** What is not a path is taken for a column, so that a misspelt one gets the error that lists the columns. */
export function namesPath({ columns, shape }: Kind, text: string): boolean {
  const isColumn = (name: string): boolean => columns.some((column) => column.name === name);
  if (isColumn(text)) return false;
  const [first = ''] = text.split(/[.[]/);
  return shape.fields.has(first) || (first !== text && !isColumn(first));
}

/** The first of the path's types that has the operator. Only a free-form path leaves a choice of number or time. */
function pathType(kind: Kind, path: string, name: string, operator: Operator, parameters: Parameters): PathType {
  const { types } = compilePath(name, path, kind.shape);
  if (operator === 'isNull') return types[0] ?? 'text';
  const [first, second] = types.filter((type) => OPERATORS[type].includes(operator));
  if (!first) {
    const operators = new Set(['isNull', ...types.flatMap((type) => OPERATORS[type])]);
    throw badArgument(name, `${operator} does not fit ${quote(path)}. Use ${[...operators].join(', ')}.`);
  }
  return second === 'time' && parseQuantity(parameters.text(name)?.trim()) === undefined ? second : first;
}

function operand(name: string, type: OperandType, operator: string, parameters: Parameters): unknown {
  if (operator === 'isNull') return parameters.boolean(name);
  if (operator === 'in' || operator === 'notIn') return parameters.list(name)?.map((text) => typed(type, name, text));
  return typed(type, name, parameters.text(name) ?? '');
}

function typed(type: OperandType, name: string, text: string): string | number | boolean {
  if (type === 'text') return text;
  if (type === 'boolean') return toBoolean(name, text);
  if (type === 'enum') return text.toUpperCase();
  // An unescaped + in a time's offset arrives as a space.
  if (type === 'time') return text.replace(/(T\S+) (\d\d:\d\d)$/, '$1+$2');
  const number = parseQuantity(text.trim());
  if (number === undefined) throw badArgument(name, `must be a number such as 8, 0.5 or 16Gi, not ${quote(text)}`);
  return number;
}
