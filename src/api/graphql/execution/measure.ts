import { type DocumentNode, isExecutableDefinitionNode, Kind, type SelectionSetNode } from 'graphql';
import { GateError } from '../../../base/errors.ts';
import { type Limits, limitExceeded } from '../../../base/limits.ts';
import { type Fragments, fragmentsOf, mergeSelections } from './selections.ts';

interface Extent {
  /** The number of fields, with fragments expanded. */
  size: number;
  depth: number;
}

/** What checking and planning one field, or one pair that must be merged, costs next to resolving a value. */
const FIELD_COST = 40;
const PAIR_COST = 40;
/** An alias is repeated in the path of every error below it. */
const MAX_ALIAS_LENGTH = 256;

/**
 * Refuses a document that is too deep or too large once its fragments are expanded. This comes before validation,
 * which takes quadratic time over repeated fields. Returns the number of fields.
 */
export function measure(document: DocumentNode, limits: Limits): number {
  const fragments = fragmentsOf(document);
  const known = new Map<SelectionSetNode, Extent>();
  const tooMuch = (): Error => limitExceeded(limits, 'maxWork', 'The query repeats too many fields or fragments.');

  function extentOf(set: SelectionSetNode | undefined): Extent {
    let extent = set && known.get(set);
    if (!set || extent) return extent ?? { size: 0, depth: 0 };
    extent = { size: 0, depth: 0 };
    // A fragment that spreads itself counts as empty here, and fails validation.
    known.set(set, { ...extent });
    for (const selection of set.selections) {
      if (selection.kind === Kind.FIELD && (selection.alias?.value.length ?? 0) > MAX_ALIAS_LENGTH)
        throw new GateError('LIMIT_EXCEEDED', `An alias may have ${MAX_ALIAS_LENGTH} characters at most.`);
      const inner = extentOf(
        selection.kind === Kind.FRAGMENT_SPREAD
          ? fragments[selection.name.value]?.selectionSet
          : selection.selectionSet,
      );
      extent.size += 1 + inner.size;
      extent.depth = Math.max(extent.depth, inner.depth + Number(selection.kind === Kind.FIELD));
    }
    known.set(set, extent);
    return extent;
  }

  const definitions = document.definitions.filter(isExecutableDefinitionNode);
  const extents = definitions.map(({ selectionSet }) => extentOf(selectionSet));
  if (extents.some(({ depth }) => depth > limits.maxDepth)) throw limitExceeded(limits, 'maxDepth');
  const size = extents.reduce((total, extent) => total + extent.size, 0);
  let allowance = Math.max(limits.maxWork, MIN_ALLOWANCE) - size * FIELD_COST;
  const spend = (cost: number): void => {
    allowance -= cost;
    if (allowance < 0) throw tooMuch();
  };
  spend(0);
  for (const definition of definitions) countPairs([definition], fragments, limits.maxDepth, spend);
  return size;
}

/** The parser keeps a token for each comment, and leaves those out of its own count. */
export function checkComments(query: unknown, limits: Limits): void {
  if (typeof query !== 'string' || query.length <= limits.maxTokens) return;
  const comment = /#[^\n\r]*/g;
  for (let count = 0; comment.test(query); ) if (++count > limits.maxTokens) throw limitExceeded(limits, 'maxTokens');
}

/** However low `--max-work` is set, ordinary documents get as far as execution, where it is counted exactly. */
const MIN_ALLOWANCE = 200_000;

function countPairs(
  parents: Parameters<typeof mergeSelections>[0],
  fragments: Fragments,
  levels: number,
  spend: (cost: number) => void,
): void {
  const merged = mergeSelections(parents, fragments);
  const pairs = (count: number): number => (count * (count - 1)) / 2;
  spend(pairs(merged.fragments.size) * PAIR_COST + merged.fields.size * (1 + merged.fragments.size));
  for (const nodes of merged.fields.values()) {
    // Two fields are compared by their arguments' text.
    const text =
      nodes.length > 1
        ? Math.max(...nodes.map(({ arguments: args }) => (args?.at(-1)?.loc?.end ?? 0) - (args?.[0]?.loc?.start ?? 0)))
        : 0;
    spend(pairs(nodes.length) * (PAIR_COST + text * 4));
    if (levels > 0 && nodes.some(({ selectionSet }) => selectionSet)) countPairs(nodes, fragments, levels - 1, spend);
  }
}
