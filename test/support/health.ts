import { groupOf } from '../../src/kube/object.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { condition } from './objectRuns.ts';

/** A custom object's kind as it is served when its CRD has the status subresource and allows any content. */
export function schemalessKindOf({ apiVersion, kind }) {
  const ref = { group: groupOf(apiVersion), kind, shape: { form: 'object', fields: new Map(), open: true } };
  return { ...ref, source: { hasStatus: true }, definitions: BUILT_IN_PLUGINS.filter((each) => each.appliesTo?.(ref)) };
}

/** A status with these conditions, each written as for `condition`, and with these other fields. */
export const having = (shorts, more) => ({ conditions: shorts.map((each) => condition(...[each].flat())), ...more });
