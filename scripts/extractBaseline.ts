import { compareText, type ResourceRef } from '../src/kube/object.ts';
import type { Baseline } from '../src/model/baseline.ts';
import {
  type Definitions,
  definitionFor,
  type JsonSchema,
  reachableFrom,
  referenceOf,
  valuesOf,
} from '../src/model/jsonSchema.ts';
import { splitDefinitionName } from '../src/model/names.ts';

/** Reduces a cluster's whole OpenAPI document to the structure of some kinds, without Kubernetes' own prose. */
export function extractBaseline(all: Definitions, kinds: readonly ResourceRef[]): Baseline {
  const names = new Set<string>();
  for (const kind of kinds) reachableFrom({ $ref: definitionFor(all, kind) ?? kind.kind }, all, names);
  const definitions = Object.fromEntries([...names].sort().map((name) => [name, structureOf(all[name] ?? {})]));
  const types = Object.values(all).flatMap((each) => each['x-kubernetes-group-version-kind'] ?? []);
  return { definitions, owners: contestedNames(all), groups: [...new Set(types.map(({ group }) => group))].sort() };
}

function structureOf(schema: JsonSchema): JsonSchema {
  const { type, format, properties, items } = schema;
  const values = valuesOf(schema);
  return {
    $ref: referenceOf(schema),
    type,
    format,
    items: items && structureOf(items),
    additionalProperties: values && structureOf(values),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, structureOf(each)])),
    'x-kubernetes-group-version-kind': schema['x-kubernetes-group-version-kind'],
  };
}

/** A kind outranks a nested type, then the core group outranks the others, then the alphabet decides. */
function contestedNames(all: Definitions): Record<string, string> {
  const rank = (name: string): string =>
    `${all[name]?.['x-kubernetes-group-version-kind'] ? 0 : 1}${splitDefinitionName(name).area === 'core' ? 0 : 1}${name}`;
  const winners = new Map<string, string>();
  const owners = new Map<string, string>();
  for (const name of Object.keys(all).sort((a, b) => compareText(rank(a), rank(b)))) {
    const { area, short } = splitDefinitionName(name);
    const winner = winners.get(short) ?? area;
    winners.set(short, winner);
    if (winner !== area) owners.set(short, winner);
  }
  return Object.fromEntries([...owners].sort());
}
