import { type DocumentNode, type FieldNode, type FragmentDefinitionNode, Kind, type SelectionSetNode } from 'graphql';

export type Fragments = Record<string, FragmentDefinitionNode>;

export function fragmentsOf(document: DocumentNode): Fragments {
  const fragments: Fragments = Object.create(null);
  for (const definition of document.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments[definition.name.value] = definition;
  }
  return fragments;
}

export interface Merged {
  /** The fields under each response key. */
  fields: Map<string, FieldNode[]>;
  fragments: Set<string>;
}

/** Merges selections as execution does, except that whatever @skip and @include say is counted in. */
export function mergeSelections(
  parents: readonly { selectionSet?: SelectionSetNode | undefined }[],
  fragments: Fragments,
  seen?: (typeCondition: string) => void,
): Merged {
  const merged: Merged = { fields: new Map(), fragments: new Set() };
  function add({ selectionSet }: (typeof parents)[number]): void {
    for (const selection of selectionSet?.selections ?? []) {
      if (selection.kind === Kind.FIELD) {
        const key = (selection.alias ?? selection.name).value;
        if (!merged.fields.get(key)?.push(selection)) merged.fields.set(key, [selection]);
        continue;
      }
      const spread = selection.kind === Kind.FRAGMENT_SPREAD ? selection.name.value : undefined;
      if (spread && merged.fragments.has(spread)) continue;
      if (spread) merged.fragments.add(spread);
      const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value];
      if (fragment?.typeCondition) seen?.(fragment.typeCondition.name.value);
      if (fragment) add(fragment);
    }
  }
  parents.forEach(add);
  return merged;
}
