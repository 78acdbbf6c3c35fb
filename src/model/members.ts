// Names a kind's GraphQL fields. What the cluster gives is named first, so that a definition never displaces it.
import { resourceName } from '../kube/object.ts';
import { commonColumns, printerColumns, WHERE_KEYWORDS } from './columns.ts';
import type { PrinterColumn } from './crd.ts';
import type { Column, Kind, KindDefinition, KindName, KindSource } from './kind.ts';
import { healthColumns } from './kindHealth.ts';
import { constantCase, NameTable } from './names.ts';
import { EXTRA_FIELD, type Field, type ObjectShape } from './shape.ts';

/** The fields that every kind has, apart from its columns. */
const RESOURCE_FIELDS = [
  'id',
  'apiVersion',
  'kind',
  'metadata',
  'raw',
  'owners',
  '_owned',
  '_run',
  '_resource',
  EXTRA_FIELD,
];

export interface MemberInput {
  namespaced: boolean;
  shape: ObjectShape;
  definitions: readonly KindDefinition[];
  source: KindSource | undefined;
  printed: readonly PrinterColumn[];
  /** The resource names of all served kinds. */
  served: ReadonlySet<string>;
  /** For a kind of the default set: its members in the committed schema, which keep their names on every cluster. */
  committed: Members | undefined;
  /** The fields that a plug-in's own GraphQL adds to the kind. */
  handWritten: readonly string[];
  warnings: string[];
}

export type Members = Pick<Kind, 'properties' | 'columns' | 'many' | 'one'>;

export function nameMembers({
  namespaced,
  shape,
  definitions,
  source,
  printed,
  served,
  committed,
  handWritten,
  warnings,
}: MemberInput): Members {
  const common = [...commonColumns(namespaced), ...healthColumns({ shape, definitions, source })];
  // Every kind has had these from the start, so a property gives way to them.
  const reserved = [...RESOURCE_FIELDS, EVENTS_FIELD, ...handWritten, ...common.map(({ name }) => name)];
  const promised = committed
    ? [...committed.columns.filter(({ isProperty }) => !isProperty), ...committed.many, ...committed.one]
    : [];
  const properties = ownProperties(shape, [...reserved, ...promised.map(({ name }) => name)]);
  const fields = [...reserved, ...properties.map(({ name }) => name)];
  const replaced = definitions.some(({ replacesPrinterColumns }) => replacesPrinterColumns);
  const given = [...common, ...printerColumns(replaced ? [] : printed, fields, warnings)];

  const taken = new Set([...fields, ...WHERE_KEYWORDS, ...given.flatMap(({ name }) => columnForms(name))]);
  taken.delete(EVENTS_FIELD);
  function claim<Member extends { name: string }>(member: Member, suffix: string, forms = plainForm): Member {
    let { name } = member;
    while (forms(name).some((form) => taken.has(form))) name += suffix;
    for (const form of forms(name)) taken.add(form);
    return name === member.name ? member : { ...member, name };
  }
  const isServed = (relation: { target: KindName } | undefined): boolean =>
    !relation || served.has(resourceName(relation.target));

  const members: Members = { properties, columns: given, many: [], one: [] };
  for (const { columns = [], many = [], one = [] } of definitions) {
    members.columns.push(
      ...columns
        .filter(({ from }) => from?.sampled || isServed(from))
        .map((column): Column => claim(column, 'Column', column.isProperty ? enumForm : columnForms)),
    );
    members.many.push(...many.filter(isServed).map((relation) => claim(relation, 'Relation')));
    members.one.push(...one.filter(isServed).map((relation) => claim(relation, 'Relation')));
  }
  return members;
}

/** The relation from every kind to its Events. */
export const EVENTS_FIELD = 'events';

const plainForm = (name: string): string[] => [name];
/** A column is also an enum value, so `podIP` and `podIp` are one name. */
const enumForm = (name: string): string[] => [`=${constantCase(name)}`];
const columnForms = (name: string): string[] => [name, ...enumForm(name)];

/** A top-level property that is named like a field of every kind is read as `<name>Field`. */
function ownProperties(shape: ObjectShape, taken: readonly string[]): Field[] {
  const fields = [...shape.fields.values()].filter(({ key }) => !['apiVersion', 'kind', 'metadata'].includes(key));
  const names = new NameTable([...taken, ...fields.map(({ name }) => name)]);
  return fields.map((field) =>
    taken.includes(field.name) ? { ...field, name: names.claim(`${field.name}Field`, field.key) } : field,
  );
}
