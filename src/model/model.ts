import { setImmediate as breathe } from 'node:timers/promises';
import { GateError, messageOf } from '../errors.ts';
import { apiVersionOf, compareText, groupOf, type ResourceRef, resourceName } from '../object.ts';
import { commonColumns, printerColumns } from './columns.ts';
import { Deriver } from './deriver.ts';
import { type Documents, mergeDocuments } from './documents.ts';
import type { Kind, KindDefinition, KindNames, KindSource } from './kind.ts';
import { KindNamer } from './kindNames.ts';
import { NameTable } from './names.ts';
import { isSecret, type Selection } from './selection.ts';
import { EXTRA_FIELD, type Field, type ObjectShape } from './shape.ts';

/** An API that was asked for and could not be read. */
export interface FailedApi {
  group: string;
  version: string;
  warning: string;
}

export interface ModelInput {
  /** The default set. */
  definitions: readonly KindDefinition[];
  sources: readonly KindSource[];
  failures?: readonly FailedApi[];
  writable: Selection;
}

/** Everything that is served, at one moment. A change in the cluster makes a new Model. */
export class Model {
  readonly kinds: readonly Kind[];
  readonly failures: readonly FailedApi[];
  readonly #byName = new Map<string, Kind>();

  constructor(kinds: readonly Kind[], failures: readonly FailedApi[]) {
    this.kinds = kinds;
    this.failures = failures;
    for (const kind of kinds) {
      for (const name of [kind.resource, resourceName(kind), `${kind.group}/${kind.kind}`])
        this.#byName.set(name, kind);
    }
  }

  /** By its name in a REST path. */
  named(resource: string): Kind | undefined {
    return resource.includes('/') ? undefined : this.#byName.get(resource);
  }

  /** The kind of an object or an owner reference, in whichever version is served. */
  kindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): Kind | undefined {
    return this.#byName.get(`${groupOf(apiVersion)}/${kind}`);
  }

  get(ref: ResourceRef): Kind {
    const kind = this.#byName.get(resourceName(ref));
    if (!kind) throw new GateError('NOT_INSTALLED', `${resourceName(ref)} is not served.`);
    return kind;
  }
}

/** The fields that every kind has, apart from its columns. */
const RESOURCE_FIELDS = ['id', 'apiVersion', 'kind', 'metadata', 'raw', 'owners', 'events'];

const ANYTHING = { schema: { 'x-kubernetes-preserve-unknown-fields': true }, definitions: {} };

/** The same input gives the same model, in whatever order it comes. Other work gets a turn after each kind. */
export async function buildModel(input: ModelInput): Promise<Model> {
  const committed = new KindNamer();
  await deriveKinds({ ...input, sources: [] }, committed);
  return new Model(await deriveKinds(input, new KindNamer(committed.types.holders)), input.failures ?? []);
}

async function deriveKinds({ definitions, sources, writable }: ModelInput, namer: KindNamer): Promise<Kind[]> {
  const sorted = sources.toSorted(
    (a, b) => Number(b.builtIn) - Number(a.builtIn) || compareText(a.group, b.group) || compareText(a.kind, b.kind),
  );
  const byName = new Map(sorted.map((source) => [resourceName(source), source]));
  const defaults = new Map(definitions.map((definition) => [resourceName(definition.ref), definition]));
  const refs = [
    ...definitions.map(({ ref }) => ref),
    ...sorted.filter((source) => !defaults.has(resourceName(source))),
  ];
  const documents = mergeDocuments(
    definitions.map(({ ref }) => ref),
    byName,
  );

  // Every kind is named before any nested type, so that a nested type is the one to give way.
  const named = refs.map((ref) => {
    const [definition, source] = [defaults.get(resourceName(ref)), byName.get(resourceName(ref))];
    return { ref, definition, source, names: namer.name(ref, Boolean(definition || source?.builtIn)) };
  });

  const deriver = new Deriver(namer.types, documents.builtIn);
  const kinds: Kind[] = [];
  for (const { ref, definition, source, names } of named) {
    await breathe();
    const { renamed, ...kindNames } = names;
    const warnings = [...(source?.warnings ?? []), ...renamed];
    const shape = deriveShape(deriver, documents, ref, kindNames, warnings);
    const common = commonColumns(ref.namespaced);
    const { columns = [], many = [], one = [] } = definition ?? {};
    const taken = [
      ...RESOURCE_FIELDS,
      EXTRA_FIELD,
      ...[...common, ...columns, ...many, ...one].map(({ name }) => name),
    ];
    const properties = ownProperties(shape, taken);
    const fields = [...taken, ...properties.map(({ name }) => name)];
    const { group, version, plural, kind, namespaced } = ref;
    kinds.push({
      ...{ group, version, plural, kind, namespaced, ...kindNames, shape, properties, definition, source, warnings },
      resource: definition ? plural : resourceName(ref),
      columns: [...common, ...(definition ? columns : printerColumns(source?.printerColumns ?? [], fields, warnings))],
      writable:
        Boolean(definition?.writable) ||
        writable.includes(ref) ||
        (Boolean(definition) && writable.entries.includes(plural)),
      cacheable: !isSecret(ref) && (source?.watchable ?? true),
    });
  }
  return kinds;
}

/** A kind whose schema is missing or unusable is still served, with all of its content under `_extra`. */
function deriveShape(
  deriver: Deriver,
  documents: Documents,
  ref: ResourceRef,
  { typeName }: KindNames,
  warnings: string[],
): ObjectShape {
  try {
    const document = documents.of(ref);
    if (!document) throw new Error('the cluster publishes none');
    const { shape, renamed } = deriver.kind(typeName, document.schema, document.definitions);
    warnings.push(...renamed);
    return shape;
  } catch (error) {
    warnings.push(
      `No types could be derived from the schema of ${apiVersionOf(ref)} ${ref.kind}: ${messageOf(error)}. Its content is in _extra.`,
    );
    return deriver.kind(typeName, ANYTHING.schema, ANYTHING.definitions).shape;
  }
}

/** A top-level property that is named like a column, a relation or a field of every kind is read as `<name>Field`. */
function ownProperties(shape: ObjectShape, taken: readonly string[]): Field[] {
  const fields = [...shape.fields.values()].filter(({ key }) => !['apiVersion', 'kind', 'metadata'].includes(key));
  const names = new NameTable([...taken, ...fields.map(({ name }) => name)]);
  return fields.map((field) =>
    taken.includes(field.name) ? { ...field, name: names.claim(`${field.name}Field`, field.key) } : field,
  );
}
