import { type ResourceRef, resourceName } from '../kube/object.ts';
import { BASELINE } from './baseline.ts';
import { type Definitions, definitionFor, dereference, isBuiltInDefinition } from './jsonSchema.ts';
import type { DefaultKind, KindSource } from './kind.ts';
import { type Document, overlay } from './overlay.ts';

export interface Documents {
  /** Kubernetes' own definitions: the committed ones, extended by the clusters'. */
  builtIn: Definitions;
  /** The schema that a kind is served with; undefined when there is none. */
  of(ref: ResourceRef): Document | undefined;
}

/**
 * Gives each kind one schema. A kind of the default set starts from its committed schema, and any other from its first
 * variant. The remaining variants add the properties that only they have.
 */
export function mergeDocuments(
  defaults: readonly DefaultKind[],
  variants: ReadonlyMap<string, readonly KindSource[]>,
): Documents {
  const documentsOf = (name: string): Document[] => variants.get(name)?.flatMap(({ document }) => document ?? []) ?? [];
  const committed = structuredClone(BASELINE.definitions);
  const merged = new Map<string, Document>();
  // The built-in kinds go first, so that the types which a custom kind shares with them get Kubernetes' descriptions.
  const builtInFirst = defaults.toSorted((a, b) => Number(Boolean(a.schemas)) - Number(Boolean(b.schemas)));
  for (const kind of builtInFirst) {
    const [schema = { $ref: definitionFor(committed, kind) }, ...further] = kind.schemas ?? [];
    const base = { schema: structuredClone(schema), definitions: committed };
    for (const each of further) overlay(base, { schema: each, definitions: {} });
    for (const document of documentsOf(resourceName(kind))) overlay(base, document);
    merged.set(resourceName(kind), base);
  }

  const others = [...variants.keys()].filter((name) => !merged.has(name));
  const contested = others.filter((name) => documentsOf(name).length > 1);
  // Each kind's first variant goes first, so that it decides the type of what the variants disagree on.
  const names = [...variants.keys()];
  const inOrder = [...names.flatMap((name) => documentsOf(name).slice(0, 1)), ...names.flatMap(documentsOf)];
  const found = definitionsIn(inOrder, isBuiltInDefinition);
  // Overlaying changes its base, and the clusters' own documents must stay as they are.
  const builtIn = Object.assign(contested.length > 0 ? structuredClone(found) : found, committed);
  for (const document of merged.values()) document.definitions = builtIn;

  for (const name of others) {
    const [first, ...rest] = documentsOf(name);
    if (!first) continue;
    const own = (): Definitions => definitionsIn([first, ...rest], (each) => !isBuiltInDefinition(each));
    const base =
      rest.length === 0
        ? first
        : { schema: structuredClone(first.schema), definitions: { ...structuredClone(own()), ...builtIn } };
    for (const document of rest) overlay(base, document);
    merged.set(name, base);
  }

  return {
    builtIn,
    of(ref) {
      const document = merged.get(resourceName(ref));
      return document && { ...document, schema: dereference(document.schema, document.definitions) };
    },
  };
}

/** The first definition of each wanted name. */
function definitionsIn(documents: readonly Document[], wanted: (name: string) => boolean): Definitions {
  const found: Definitions = {};
  for (const definitions of new Set(documents.map((document) => document.definitions))) {
    for (const name in definitions) if (wanted(name)) found[name] ??= definitions[name] ?? {};
  }
  return found;
}
