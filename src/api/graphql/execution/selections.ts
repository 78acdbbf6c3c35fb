import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  getDirectiveValues,
  Kind,
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';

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

interface MergeOptions {
  /** With the operation's variables, @skip and @include are obeyed. Without, every selection counts. */
  variables?: Record<string, unknown>;
  /** Whether the fragments on this type count. Default: all do. */
  applies?(typeCondition: string): boolean;
  /** Told the type condition of each fragment. */
  seen?(typeCondition: string): void;
}

/** Merges the selections of these parents by response key, through their fragments, as execution does. */
export function mergeSelections(
  parents: readonly { selectionSet?: SelectionSetNode | undefined }[],
  fragments: Fragments,
  { variables, applies, seen }: MergeOptions = {},
): Merged {
  const merged: Merged = { fields: new Map(), fragments: new Set() };
  function add({ selectionSet }: (typeof parents)[number]): void {
    for (const selection of selectionSet?.selections ?? []) {
      if (variables && !isExecuted(selection, variables)) continue;
      if (selection.kind === Kind.FIELD) {
        const key = (selection.alias ?? selection.name).value;
        if (!merged.fields.get(key)?.push(selection)) merged.fields.set(key, [selection]);
        continue;
      }
      const spread = selection.kind === Kind.FRAGMENT_SPREAD ? selection.name.value : undefined;
      if (spread && merged.fragments.has(spread)) continue;
      if (spread) merged.fragments.add(spread);
      const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value];
      const condition = fragment?.typeCondition?.name.value;
      if (condition && applies?.(condition) === false) continue;
      if (condition) seen?.(condition);
      if (fragment) add(fragment);
    }
  }
  parents.forEach(add);
  return merged;
}

export function isExecuted(selection: SelectionNode, variables: Record<string, unknown>): boolean {
  return (
    getDirectiveValues(GraphQLSkipDirective, selection, variables)?.if !== true &&
    getDirectiveValues(GraphQLIncludeDirective, selection, variables)?.if !== false
  );
}
