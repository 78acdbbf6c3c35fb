/**
 * A column from another kind, such as a Node's requested CPU, can change while the node of the tree stays the same.
 * So what is kept for a node carries a stamp, which is another whenever an object at the far end from one of the
 * node's objects has changed. A change to one pod then costs one leaf of Nodes, and not all of them.
 */
import type { ManyRelation } from '../../model/kind.ts';
import type { Leaf, Tree } from '../objectTree.ts';
import { bytesOfValues, type Related, type RelatedVersion } from './cells.ts';
import type { Memo } from './memo.ts';

export type Stamper = (node: Tree) => string;

export const NO_STAMP: Stamper = () => '';

export interface Stamped {
  /** Higher than every earlier stamp, so a branch's is the highest of its children's. */
  stamp: number;
  /** The version of the other kind for which the stamp is known to hold. */
  version: RelatedVersion;
  /** For a leaf: the index values that lead from its objects to the far end. */
  values: ReadonlySet<string> | undefined;
}

let lastStamp = 0;

/** A stamp must be taken before the value that it goes with is computed. When in doubt, it is a new one. */
export function stamperOf(relation: ManyRelation, memo: Memo<Stamped>, related: Related): Stamper {
  const version = related.versionOf(relation);
  const changes = new Map<string, readonly string[] | undefined>();

  function isUnaffected({ version: earlier, values }: Stamped): boolean {
    if (!changes.has(earlier.id)) changes.set(earlier.id, related.changedSince(relation, earlier));
    return changes.get(earlier.id)?.every((value) => !values?.has(value)) ?? false;
  }

  function valuesOf({ objects }: Leaf): Set<string> {
    return new Set(objects.flatMap((object) => relation.values(object)));
  }

  function stampOf(node: Tree): number {
    const known = memo.get(node, '');
    if (known?.version.id === version.id) return known.stamp;
    if (node.children) {
      const stamp = Math.max(...node.children.map(stampOf));
      return memo.set(node, '', { stamp, version, values: undefined }, 0).stamp;
    }
    const stamp = known && isUnaffected(known) ? known.stamp : ++lastStamp;
    if (known) return Object.assign(known, { stamp, version }).stamp;
    const values = valuesOf(node);
    return memo.set(node, '', { stamp, version, values }, 2 * bytesOfValues(values)).stamp;
  }

  return (node) => String(stampOf(node));
}
