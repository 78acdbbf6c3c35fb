import { isDeepStrictEqual } from 'node:util';
import { GITJOBS } from '../plugins/gitjob/types.ts';
import { type Crd, type CrdVersion, isEstablished, openEverywhere, servedVersions } from './crd.ts';
import type { KindSource } from './kind.ts';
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
  const versions = crd.spec.versions.map((each) => {
    if (each === kept) return each;
    const { name, served, schema } = each;
    return { name, served, schema: kept && isDeepStrictEqual(schema, kept.schema) ? kept.schema : undefined };
  });
  return { ...crd, metadata: { ...crd.metadata, annotations: undefined }, spec: { ...crd.spec, versions } };
}

/** Undefined for a CRD that is not selected, or not served yet. */
export function crdSource(crd: Crd, selection: Selection): KindSource | undefined {
  const version = selectedVersion(crd, selection);
  if (!version || !isEstablished(crd)) return undefined;
  const { group, names, scope, preserveUnknownFields, conversion } = crd.spec;
  const declared = version.schema?.openAPIV3Schema;
  // Such a CRD would store a GitJob's unknown fields, but they would be mistakes all the same.
  const schema = declared && preserveUnknownFields && group !== GITJOBS.group ? openEverywhere(declared) : declared;
  return {
    group,
    version: version.name,
    plural: names.plural,
    kind: names.kind,
    namespaced: scope === 'Namespaced',
    builtIn: false,
    watchable: true,
    fingerprint: `${crd.metadata.uid}/${crd.metadata.generation}`,
    document: schema && { schema, definitions: {} },
    twinVersions: servedVersions(crd.spec)
      .filter((other) => conversion?.strategy !== 'Webhook' && isDeepStrictEqual(other.schema, version.schema))
      .map(({ name }) => name),
    printerColumns: version.additionalPrinterColumns,
    selectableFields: version.selectableFields?.map(({ jsonPath }) => jsonPath.slice(1)),
  };
}
