// The one place that relies on how graphql-js works inside. For each error that it makes, it finds the line by scanning
// the document's whole text, which takes minutes for a long text with many errors, and no option turns that off. So the
// text is taken from the parsed document, and errors get their lines from the tokens, which know them already.
// errors.test.ts fails if graphql-js stops scanning, or stops recording lines on tokens.

import type { ASTNode, DocumentNode, SourceLocation } from 'graphql';

export function hideText({ loc }: DocumentNode): void {
  if (loc) loc.source.body = '';
}

export function locationsOf(nodes: readonly ASTNode[]): SourceLocation[] {
  return nodes.flatMap(({ loc }) => (loc ? { line: loc.startToken.line, column: loc.startToken.column } : []));
}
