import { type ASTNode, type DirectiveNode, type DocumentNode, isSelectionNode, Kind, visit } from 'graphql';
import { isExecuted } from './selections.ts';

const isCondition = ({ name }: DirectiveNode): boolean => name.value === 'skip' || name.value === 'include';

/** The variables of a valid document's `@skip` and `@include`. Undefined if it has neither directive. */
export function conditionVariables(document: DocumentNode): string[] | undefined {
  let names: Set<string> | undefined;
  visit(document, {
    Argument: () => false,
    Directive(directive) {
      if (!isCondition(directive)) return;
      names ??= new Set();
      const value = directive.arguments?.[0]?.value;
      if (value?.kind === Kind.VARIABLE) names.add(value.name.value);
    },
  });
  return names && [...names];
}

/**
 * The document as these variables make it: without what is skipped, and without the two directives. Every field is a
 * new node, because rows are kept by node, and a field that looks the same may spread a fragment that does not.
 */
export function withConditionsApplied(document: DocumentNode, variables: Record<string, boolean>): DocumentNode {
  return visit(document, {
    enter: ({ kind }) => (kind === Kind.ARGUMENT ? false : undefined),
    leave(node: ASTNode) {
      if (!isSelectionNode(node)) return undefined;
      if (!isExecuted(node, variables)) return null;
      return { ...node, directives: node.directives?.filter((directive) => !isCondition(directive)) };
    },
  });
}
