import { own } from '../kube/object.ts';

/** The part of OpenAPI 2, OpenAPI 3 and CRD schemas that decides a value's shape. */
export interface JsonSchema {
  type?: string;
  format?: string;
  pattern?: string;
  description?: string;
  nullable?: boolean;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  $ref?: string;
  allOf?: JsonSchema[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

/** An OpenAPI document's schemas, by names such as `io.k8s.api.core.v1.Node`. */
export type Definitions = Record<string, JsonSchema>;

export const OBJECT_META = 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta';
export const QUANTITY = 'io.k8s.apimachinery.pkg.api.resource.Quantity';
export const INT_OR_STRING = 'io.k8s.apimachinery.pkg.util.intstr.IntOrString';

/** The definition that a schema refers to. OpenAPI 3 wraps a reference in `allOf` to give it a description. */
export function referenceOf(schema: JsonSchema): string | undefined {
  const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
  return reference?.slice(reference.lastIndexOf('/') + 1);
}

export function dereference(schema: JsonSchema, definitions: Definitions): JsonSchema {
  const name = referenceOf(schema);
  return name === undefined ? schema : (definitions[name] ?? {});
}

export function propertyOf(schema: JsonSchema, key: string): JsonSchema | undefined {
  return own(schema.properties, key) as JsonSchema | undefined;
}

/** The schema of a map's values. */
export function valuesOf({ additionalProperties }: JsonSchema): JsonSchema | undefined {
  return typeof additionalProperties === 'object' ? additionalProperties : undefined;
}

/** The definitions that a schema uses, however indirectly. */
export function reachableFrom(schema: JsonSchema, definitions: Definitions, found = new Set<string>()): Set<string> {
  const name = referenceOf(schema);
  if (name !== undefined) {
    return found.has(name) ? found : reachableFrom(definitions[name] ?? {}, definitions, found.add(name));
  }
  for (const child of [...Object.values(schema.properties ?? {}), schema.items, valuesOf(schema)]) {
    if (child) reachableFrom(child, definitions, found);
  }
  return found;
}

/** Whether a definition belongs to Kubernetes itself, rather than to a CRD or an aggregated API. */
export function isBuiltInDefinition(name: string): boolean {
  return /^io\.k8s\.(api|apimachinery|apiextensions-apiserver|kube-aggregator)\./.test(name);
}

/** The name of the definition that describes a kind. */
export function definitionFor(
  definitions: Definitions,
  { group, version, kind }: { group: string; version: string; kind: string },
): string | undefined {
  return Object.keys(definitions).find((name) =>
    definitions[name]?.['x-kubernetes-group-version-kind']?.some(
      (type) => type.group === group && type.version === version && type.kind === kind,
    ),
  );
}
