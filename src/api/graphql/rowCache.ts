import {
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  getNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  type SelectionSetNode,
  visit,
} from 'graphql';
import type { KubeObject } from '../../kube/object.ts';
import type { OneRelation } from '../../model/kind.ts';
import type { Fragments } from './execution/selections.ts';

/** The `extensions` of a kind's field whose value depends on nothing but the object. */
export const OWN_DATA = { ownData: true };

/** The `extensions` of a field that gives the object at the far end of this relation. */
export const leadsBy = (relation: OneRelation): { relation: OneRelation } => ({ relation });

export interface Row {
  /** Its JSON, after a comma. */
  text: Uint8Array;
  /** Stands for the related objects that it shows. */
  stamp: string;
}

/** What one selection shows of each object. An object's `id` depends on whether its cluster is the request's home. */
export interface Rows extends Record<'home' | 'away', WeakMap<KubeObject, Row>> {
  /** Those that the selection follows. */
  relations: readonly OneRelation[];
}

interface Entry {
  /** Another type means another schema. */
  type: WeakRef<object>;
  rows: Rows | undefined;
}

const MAX_BYTES = 24 * 1024 * 1024;
const BYTES_PER_ROW = 300;

/**
 * The JSON of list items, by selection and object. A cached object never changes, so what a selection shows of its own
 * data does not either, nor of a related object such as a pod's Node. Which objects a caller gets, related ones included,
 * is still decided, and checked, for each request.
 */
export class RowCache {
  #entries = new WeakMap<FieldNode, Entry>();
  #bytes = 0;

  /** Undefined for a selection that depends on more than the object and those that it leads to. */
  rowsFor(info: GraphQLResolveInfo): Rows | undefined {
    const [node, ...merged] = info.fieldNodes;
    if (!node || merged.length > 0) return undefined;
    const entry = this.#entries.get(node);
    if (entry?.type.deref() === info.returnType) return entry.rows;
    const found = !usesVariables(node.selectionSet, info.fragments) && relationsIn(node, info.returnType, info);
    const rows = found ? { relations: [...found], home: new WeakMap(), away: new WeakMap() } : undefined;
    this.#entries.set(node, { type: new WeakRef(info.returnType), rows });
    return rows;
  }

  keep(rows: Rows['home'], object: KubeObject, row: Row): void {
    rows.set(object, row);
    // Rows go unnoticed when their objects do, so all that were ever kept are counted, and then all are dropped.
    this.#bytes += row.text.length + BYTES_PER_ROW;
    if (this.#bytes < MAX_BYTES) return;
    this.#entries = new WeakMap();
    this.#bytes = 0;
  }
}

/** The relations that a selection follows to own data. Undefined if it shows anything but that and its own data. */
function relationsIn(node: FieldNode, of: GraphQLOutputType, info: GraphQLResolveInfo): Set<OneRelation> | undefined {
  const item = getNamedType(of);
  const relations = new Set<OneRelation>();
  // The selections of the item itself, each with the type that it is on.
  const sets = new Map<SelectionSetNode | undefined, GraphQLNamedType>([[node.selectionSet, item]]);
  for (const [set, type] of sets) {
    const fields = isObjectType(type) || isInterfaceType(type) ? type.getFields() : {};
    for (const selection of set?.selections ?? []) {
      if (selection.kind !== Kind.FIELD) {
        const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : info.fragments[selection.name.value];
        const condition = fragment?.typeCondition && info.schema.getType(fragment.typeCondition.name.value);
        sets.set(fragment?.selectionSet, condition ?? type);
        continue;
      }
      const field = fields[selection.name.value];
      if (selection.name.value === '__typename' || field?.extensions.ownData) continue;
      // Below an interface, the relation would be that of only some of the items.
      const relation = type === item && (field?.extensions.relation as OneRelation | undefined);
      if (!field || !relation || relationsIn(selection, field.type, info)?.size !== 0) return undefined;
      relations.add(relation);
    }
  }
  return relations;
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
