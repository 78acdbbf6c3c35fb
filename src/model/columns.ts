import { messageOf } from '../base/errors.ts';
import { stringifyJson } from '../encoding/json.ts';
import { updatedAt, updatedBy } from '../kube/lastWrite.ts';
import { clusterOf } from '../kube/object.ts';
import type { PrinterColumn } from './crd.ts';
import { compileJsonPath } from './jsonPath.ts';
import type { Column, ColumnType, ColumnValue } from './kind.ts';
import { camelCase, constantCase, NameTable } from './names.ts';

const NAME: Column = { name: 'name', type: 'String', value: ({ metadata }) => metadata.name };
const NAMESPACE: Column = { name: 'namespace', type: 'String', value: ({ metadata }) => metadata.namespace };
const CREATED_AT: Column = { name: 'createdAt', type: 'DateTime', value: ({ metadata }) => metadata.creationTimestamp };
const CLUSTER: Column = {
  name: '_cluster',
  type: 'String',
  description: 'The cluster that it is in.',
  value: clusterOf,
};

const UPDATED_AT: Column = {
  name: '_updatedAt',
  type: 'DateTime',
  description: 'The time of the latest write that was not to its status.',
  value: updatedAt,
};
export const UPDATED_BY: Column = {
  name: '_updatedBy',
  type: 'String',
  description: 'The field manager of that write, such as kubectl or helm.',
  value: updatedBy,
};

export function commonColumns(namespaced: boolean): Column[] {
  return [NAME, ...(namespaced ? [NAMESPACE] : []), CREATED_AT, CLUSTER, UPDATED_AT, UPDATED_BY];
}

/** These have a meaning of their own inside `where`. */
export const WHERE_KEYWORDS = ['and', 'or', 'not', '_path', '_search'];

const TYPES: Record<string, ColumnType> = { integer: 'Int64', number: 'Float', boolean: 'Boolean', date: 'DateTime' };

/** A CRD's printer columns, named so as to hide none of `fields`. One that cannot be read becomes a warning. */
export function printerColumns(
  printed: readonly PrinterColumn[],
  fields: readonly string[],
  warnings: string[],
): Column[] {
  const common = commonColumns(true).map(({ name }) => name);
  const hidden = new Set([...fields, ...common, ...WHERE_KEYWORDS]);
  // A column is also an enum value, so `podIP` and `podIp` are one name.
  const names = new NameTable([...hidden, ...common.map((name) => `=${constantCase(name)}`)]);
  return printed.flatMap(({ name: heading, type: printedType, jsonPath, description }) => {
    try {
      const read = compileJsonPath(jsonPath);
      const plain = camelCase(heading);
      const wanted = hidden.has(plain) ? `${plain}Column` : plain;
      const name = names.claim(wanted, `${heading} ${jsonPath}`, (each) => [each, `=${constantCase(each)}`]);
      const type = TYPES[printedType] ?? 'String';
      const sortsAsVersion = type === 'String' && /version/i.test(heading);
      return [
        { name, type, description, sortsAsVersion, value: (object) => asColumn(type, read(object)) } satisfies Column,
      ];
    } catch (error) {
      warnings.push(`The printer column "${heading}" is left out: ${messageOf(error)}.`);
      return [];
    }
  });
}

/** As in the API server's tables, a value of another type is no value, except that anything can be shown as text. */
function asColumn(type: ColumnType, value: unknown): ColumnValue {
  if (value === undefined || value === null) return null;
  if (type === 'String') return typeof value === 'string' ? value : stringifyJson(value);
  if (type === 'Boolean') return typeof value === 'boolean' ? value : null;
  if (type === 'DateTime') return typeof value === 'string' && !Number.isNaN(Date.parse(value)) ? value : null;
  if (typeof value !== 'number' && typeof value !== 'bigint') return null;
  return type === 'Int64' ? Math.trunc(Number(value)) : Number(value);
}
