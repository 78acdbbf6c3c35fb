import { type ResourceRef, resourceName } from '../object.ts';
import { GITJOB_SCHEMA, LEGACY_FIELDS } from '../plugins/gitjob/crd.ts';
import { GITJOBS } from '../plugins/gitjob/types.ts';
import { BASELINE } from './baseline.ts';
import { type Definitions, definitionFor, dereference, isBuiltInDefinition, type JsonSchema } from './jsonSchema.ts';
import type { KindSource } from './kind.ts';
import { type Document, overlay } from './overlay.ts';

export interface Documents {
  /** Kubernetes' own definitions: the committed ones, extended by the cluster's. */
  builtIn: Definitions;
  /** The schema that a kind is served with; undefined when there is none. */
  of(ref: ResourceRef): Document | undefined;
}

/** Lays the cluster's schemas over the committed ones of the default set. Other kinds have the cluster's alone. */
export function mergeDocuments(defaults: readonly ResourceRef[], sources: ReadonlyMap<string, KindSource>): Documents {
  const committed = structuredClone(BASELINE.definitions);
  const schemas = new Map<string, JsonSchema>();
  // The built-in kinds go first, so that the types which GitJob shares with them get Kubernetes' descriptions.
  for (const ref of [...defaults.filter(({ kind }) => kind !== GITJOBS.kind), GITJOBS]) {
    const name = definitionFor(committed, ref);
    const base = { schema: name ? { $ref: name } : structuredClone(GITJOB_SCHEMA), definitions: committed };
    if (!name) overlay(base, { schema: LEGACY_FIELDS, definitions: {} });
    const fromCluster = sources.get(resourceName(ref))?.document;
    if (fromCluster) overlay(base, fromCluster);
    schemas.set(resourceName(ref), base.schema);
  }

  const builtIn: Definitions = {};
  for (const definitions of new Set([...sources.values()].map(({ document }) => document?.definitions))) {
    for (const name in definitions) if (isBuiltInDefinition(name)) builtIn[name] ??= definitions[name] ?? {};
  }
  Object.assign(builtIn, committed);

  return {
    builtIn,
    of(ref) {
      const schema = schemas.get(resourceName(ref));
      const document = schema ? { schema, definitions: builtIn } : sources.get(resourceName(ref))?.document;
      return document && { ...document, schema: dereference(document.schema, document.definitions) };
    },
  };
}
