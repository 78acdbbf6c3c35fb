/**
 * `objects` is a list like any other, of a made-up kind that every object is of. Its columns are those that all kinds
 * have, and each asks the object's own kind. So filters, orders, groups, rows and their types need no second form.
 */
import type { KubeObject } from '../kube/object.ts';
import { commonColumns } from './columns.ts';
import type { Column, Kind } from './kind.ts';
import { healthColumns } from './kindHealth.ts';
import type { Model } from './model.ts';
import type { ObjectShape } from './shape.ts';

export interface AnyKind extends Kind {
  kindOf(object: KubeObject): Kind | undefined;
}

/** Its name in REST paths. */
export const OBJECTS = 'objects';

export const RESOURCE_COLUMN = {
  name: '_resource',
  type: 'String',
  description: 'Its kind, as in REST paths: pods, deployments.apps.',
} as const;

export function isAnyKind(kind: Kind): kind is AnyKind {
  return 'kindOf' in kind;
}

const known = new WeakMap<Model, AnyKind>();

/** The same object for each model, so that all lists over several kinds share their memos. */
export function anyKindOf(model: Model): AnyKind {
  const kind = known.get(model) ?? makeAnyKind(model);
  known.set(model, kind);
  return kind;
}

function makeAnyKind(model: Model): AnyKind {
  const sample = model.kinds.find(({ inDefaultSet }) => inDefaultSet);
  const shared = [...(sample?.shape.fields ?? [])].filter(([key]) => ['apiVersion', 'kind', 'metadata'].includes(key));
  const shape: ObjectShape = {
    form: 'object',
    name: 'Resource',
    description: undefined,
    fields: new Map(shared),
    open: true,
  };
  const ofOwnKind = (column: Column): Column => ({
    ...column,
    value: (object) =>
      model
        .kindOf(object)
        ?.columns.find(({ name }) => name === column.name)
        ?.value(object, []),
  });
  return {
    group: '',
    version: '',
    plural: OBJECTS,
    resource: OBJECTS,
    kind: 'Resource',
    typeName: 'Resource',
    listField: OBJECTS,
    getField: '',
    watchField: 'watchObjects',
    namespaced: true,
    shape,
    properties: [],
    columns: [
      ...commonColumns(true),
      ...healthColumns({ shape, definitions: [], source: undefined }).map(ofOwnKind),
      { ...RESOURCE_COLUMN, value: (object) => model.kindOf(object)?.resource },
    ],
    many: [],
    one: [],
    definitions: [],
    inDefaultSet: false,
    source: undefined,
    writable: false,
    warnings: [],
    kindOf: (object) => model.kindOf(object),
  };
}
