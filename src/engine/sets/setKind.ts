import type { Kind } from '../../model/kind.ts';

/**
 * What stands for a set where a kind is asked for: in the URL of its run, and at the door. It is in no model. A set's
 * own ConfigMap is the gateway's record, so it is written whether or not ConfigMaps are served or `--writable`.
 */
export const APPLY_SETS: Kind = {
  ...{ group: '', version: 'v1', plural: 'configmaps', kind: 'ConfigMap', namespaced: true },
  ...{ resource: 'applysets', typeName: 'ApplySet', listField: '', getField: 'applySet', watchField: '' },
  ...{ properties: [], columns: [], many: [], one: [], definitions: [], warnings: [] },
  shape: { form: 'object', name: 'ApplySet', description: undefined, fields: new Map(), open: true },
  inDefaultSet: false,
  source: undefined,
  writable: true,
};
