// Clusters can describe one kind differently. Each distinct description is a variant of it.
import { apiVersionOf } from '../kube/object.ts';
import { dereference, type JsonSchema, propertyOf, referenceOf, valuesOf } from './jsonSchema.ts';
import type { KindSource } from './kind.ts';
import type { Document } from './overlay.ts';
import { digestOf } from './schemaPool.ts';

const MAX_NAMED_CONFLICTS = 5;

/** Equal for two clusters' descriptions of a kind when they would give the same types and columns. */
export function variantKey({ cluster: _, fingerprint: __, document, ...rest }: KindSource): string {
  return JSON.stringify([rest, document && [digestOf(document.schema), digestOf(document.definitions)]]);
}

/** Keeps the first of each variant. */
export function distinctVariants(sources: readonly KindSource[]): Map<string, KindSource> {
  const variants = new Map<string, KindSource>();
  for (const source of sources) {
    const key = variantKey(source);
    if (!variants.has(key)) variants.set(key, source);
  }
  return variants;
}

/** Warnings for what one schema cannot express. The first variant is the one that has its way. */
export function disagreements([first, ...others]: readonly KindSource[]): string[] {
  if (!first) return [];
  const served = (source: KindSource): string =>
    `${apiVersionOf(source)} ${source.kind}${source.namespaced === first.namespaced ? '' : ' in another scope'}`;
  return others.flatMap((other) => {
    const warnings: string[] = [];
    if (served(other) !== served(first))
      warnings.push(
        `The cluster ${first.cluster} serves ${served(first)}, but ${other.cluster} serves ${served(other)}.`,
      );
    const conflicts = first.document && other.document ? typeConflicts(first.document, other.document) : [];
    for (const { path, ours, theirs } of conflicts.slice(0, MAX_NAMED_CONFLICTS))
      warnings.push(`${path} has the type ${ours} in the cluster ${first.cluster}, but ${theirs} in ${other.cluster}.`);
    if (conflicts.length > MAX_NAMED_CONFLICTS)
      warnings.push(`${conflicts.length - MAX_NAMED_CONFLICTS} more fields have another type in ${other.cluster}.`);
    return warnings;
  });
}

interface Conflict {
  path: string;
  ours: string;
  theirs: string;
}

function typeConflicts(ours: Document, theirs: Document): Conflict[] {
  const conflicts: Conflict[] = [];
  const compared = new Set<string>();

  function compare(ourUse: JsonSchema | undefined, theirUse: JsonSchema | undefined, path: string): void {
    if (!ourUse || !theirUse) return;
    if (referenceOf(ourUse) && referenceOf(theirUse)) {
      const pair = `${referenceOf(ourUse)} ${referenceOf(theirUse)}`;
      if (compared.has(pair)) return;
      compared.add(pair);
    }
    const [a, b] = [dereference(ourUse, ours.definitions), dereference(theirUse, theirs.definitions)];
    if (a.type && b.type && a.type !== b.type) conflicts.push({ path, ours: a.type, theirs: b.type });
    compare(a.items, b.items, `${path}[]`);
    compare(valuesOf(a), valuesOf(b), `${path}.*`);
    for (const [key, property] of Object.entries(a.properties ?? {}))
      compare(property, propertyOf(b, key), path ? `${path}.${key}` : key);
  }

  compare(ours.schema, theirs.schema, '');
  return conflicts;
}
