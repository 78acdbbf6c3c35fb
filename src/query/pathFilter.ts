import { badArgument, quote } from '../base/errors.ts';
import type { JsonObject } from '../kube/object.ts';
import type { Column, Kind } from '../model/kind.ts';
import { comparisons } from './comparison.ts';
import type { CostedFilter } from './costedFilter.ts';
import { asType, compilePath, PATH_TYPES, type PathType, pathColumn, type ValuePath } from './pathValues.ts';

/** The `_path` entry of a `where`: a path, and operators under the name of the type that they compare as. */
export type PathCondition = { path: string } & Partial<Record<PathType, JsonObject | null>>;

/** Walking a path, often through a list, in comparisons. */
const PATH_COST = 16;

const COLUMN_TYPES = { text: 'StringList', number: 'Float', time: 'Float', boolean: 'Boolean' } as const;

export function compilePathCondition(condition: PathCondition, kind: Kind): CostedFilter[] {
  const path = compilePath('where._path', condition.path, kind.shape);
  const types = PATH_TYPES.filter((type) => condition[type] != null);
  if (types.length === 0)
    throw badArgument('where._path', `${quote(condition.path)} needs operators, under one of ${PATH_TYPES.join(', ')}`);

  return types.flatMap((type) => {
    const argument = `where._path.${type}`;
    const { isNull, ...operands } = condition[type] ?? {};
    // An object has no value to compare, but it can be present or missing.
    const fits = path.scalar ? path.types.includes(type) : Object.keys(operands).length === 0;
    if (!fits) throw badArgument(argument, `does not fit ${quote(condition.path)}. ${adviceFor(path)}`);
    const subject = { type, argument, size: PATH_COST };
    return [
      ...comparisons({ ...subject, column: presenceColumn(path) }, { isNull }),
      ...comparisons({ ...subject, column: valuesColumn(path, type) }, operands),
    ];
  });
}

function adviceFor({ scalar, types }: ValuePath): string {
  if (!scalar) return 'That is an object: name a value inside it, or use isNull.';
  return `That is of type ${scalar}: use the ${types.join(' or ')} operators.`;
}

function presenceColumn(path: ValuePath): Column {
  return pathColumn('has', path, 'Boolean', (values) => values.length > 0 || null);
}

/** A free-form path can hold values of any type. Those of another type than the one asked for count as missing. */
function valuesColumn(path: ValuePath, type: PathType): Column {
  return pathColumn(type, path, COLUMN_TYPES[type], (found) => {
    const values = found.map((value) => asType(type, value)).filter((value) => value !== undefined);
    return values.length > 1 ? values : values[0];
  });
}
