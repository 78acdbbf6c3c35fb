import { isDeepStrictEqual } from 'node:util';
import { type Crd, type CrdVersion, isEstablished, openEverywhere, servedVersions } from './crd.ts';
import type { JsonSchema } from './jsonSchema.ts';
import type { DefaultKind, KindSource } from './kind.ts';
import { pooled } from './schemaPool.ts';
import type { Selection } from './selection.ts';

function selectedVersion({ spec }: Crd, selection: Selection): CrdVersion | undefined {
  const versions = servedVersions(spec);
  const chosen = selection.versionOf(
    { group: spec.group, plural: spec.names.plural },
    versions.map(({ name }) => name),
  );
  return versions.find(({ name }) => name === chosen);
}

/** Drops the schemas that will not be served, which are nearly all of a CRD's size. */
export function trimCrd(crd: Crd, selection: Selection): Crd {
  const kept = selectedVersion(crd, selection);
  const declared = kept?.schema?.openAPIV3Schema;
  const keptSchema = declared && { openAPIV3Schema: pooled(declared) };
  const versions = crd.spec.versions.map((each) => {
    if (each === kept) return { ...each, schema: keptSchema };
    const { name, served, schema } = each;
    return { name, served, schema: kept && isDeepStrictEqual(schema, kept.schema) ? keptSchema : undefined };
  });
  return { ...crd, metadata: { ...crd.metadata, annotations: undefined }, spec: { ...crd.spec, versions } };
}

const openedSchemas = new WeakMap<JsonSchema, JsonSchema>();

function opened(declared: JsonSchema): JsonSchema {
  const schema = openedSchemas.get(declared) ?? openEverywhere(declared);
  openedSchemas.set(declared, schema);
  return schema;
}

/** Undefined for a CRD that is not selected, or not served yet. */
export function crdSource(crd: Crd, selection: Selection, defaults: readonly DefaultKind[]): KindSource | undefined {
  const version = selectedVersion(crd, selection);
  if (!version || !isEstablished(crd)) return undefined;
  const { group, names, scope, preserveUnknownFields, conversion } = crd.spec;
  const declared = version.schema?.openAPIV3Schema;
  // Of a kind that we have a schema for, unknown fields are mistakes even where the CRD would store them.
  const known = defaults.some((kind) => kind.group === group && kind.plural === names.plural);
  const schema = declared && preserveUnknownFields && !known ? opened(declared) : declared;
  return {
    group,
    version: version.name,
    plural: names.plural,
    kind: names.kind,
    namespaced: scope === 'Namespaced',
    builtIn: false,
    cacheable: true,
    hasStatus: version.subresources?.status !== undefined,
    scale: version.subresources?.scale,
    fingerprint: `${crd.metadata.uid}/${crd.metadata.generation}`,
    document: schema && { schema, definitions: {} },
    twinVersions: servedVersions(crd.spec)
      .filter((other) => conversion?.strategy !== 'Webhook' && isDeepStrictEqual(other.schema, version.schema))
      .map(({ name }) => name),
    printerColumns: version.additionalPrinterColumns,
    selectableFields: version.selectableFields?.map(({ jsonPath }) => jsonPath.slice(1)),
  };
}
