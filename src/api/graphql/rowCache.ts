import {
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  getNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  type SelectionSetNode,
  visit,
} from 'graphql';
import type { KubeObject } from '../../kube/object.ts';
import type { Fragments } from './execution/selections.ts';

/** The `extensions` of a kind's field whose value depends on nothing but the object. */
export const OWN_DATA = { ownData: true };

/** Each row is its JSON, after a comma. An object's `id` depends on whether its cluster is the request's home. */
export type RowTexts = Record<'home' | 'away', WeakMap<KubeObject, Uint8Array>>;

interface Entry {
  /** Another type means another schema. */
  type: WeakRef<object>;
  rows: RowTexts | undefined;
}

const MAX_BYTES = 24 * 1024 * 1024;
const BYTES_PER_ROW = 256;

/**
 * The JSON of list items, by selection and object. A cached object never changes, so what a selection shows of its own
 * data does not either. Which objects a caller gets is still decided, and checked, for each request.
 */
export class RowCache {
  #entries = new WeakMap<FieldNode, Entry>();
  #bytes = 0;

  /** Undefined for a selection that depends on more than the object. */
  rowsFor(info: GraphQLResolveInfo): RowTexts | undefined {
    const [node, ...merged] = info.fieldNodes;
    if (!node || merged.length > 0) return undefined;
    const entry = this.#entries.get(node);
    if (entry?.type.deref() === info.returnType) return entry.rows;
    const rows = selectsOwnData(node, info) ? { home: new WeakMap(), away: new WeakMap() } : undefined;
    this.#entries.set(node, { type: new WeakRef(info.returnType), rows });
    return rows;
  }

  keep(rows: RowTexts['home'], object: KubeObject, row: Uint8Array): void {
    rows.set(object, row);
    // Rows go unnoticed when their objects do, so all that were ever kept are counted, and then all are dropped.
    this.#bytes += row.length + BYTES_PER_ROW;
    if (this.#bytes < MAX_BYTES) return;
    this.#entries = new WeakMap();
    this.#bytes = 0;
  }
}

function selectsOwnData(node: FieldNode, { returnType, fragments, schema }: GraphQLResolveInfo): boolean {
  // The selections of the item itself, each with the type that it is on.
  const sets = new Map<SelectionSetNode | undefined, GraphQLNamedType>([[node.selectionSet, getNamedType(returnType)]]);
  for (const [set, type] of sets) {
    const fields = isObjectType(type) || isInterfaceType(type) ? type.getFields() : {};
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FIELD) {
        const name = selection.name.value;
        if (name !== '__typename' && !fields[name]?.extensions.ownData) return false;
        continue;
      }
      const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value];
      const condition = fragment?.typeCondition && schema.getType(fragment.typeCondition.name.value);
      sets.set(fragment?.selectionSet, condition ?? type);
    }
  }
  return !usesVariables(node.selectionSet, fragments);
}

function usesVariables(root: SelectionSetNode | undefined, fragments: Fragments): boolean {
  let found = false;
  const sets = new Set([root]);
  for (const set of sets) {
    if (!set) continue;
    visit(set, {
      [Kind.FRAGMENT_SPREAD]: ({ name }) => void sets.add(fragments[name.value]?.selectionSet),
      [Kind.VARIABLE]() {
        found = true;
      },
    });
  }
  return found;
}
