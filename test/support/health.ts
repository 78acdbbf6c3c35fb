import { describe, expect, test } from 'vitest';
import { groupOf } from '../../src/kube/object.ts';
import { healthOf } from '../../src/model/kindHealth.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { condition } from './objectRuns.ts';

/** A custom object's kind as it is served when its CRD has the status subresource and allows any content. */
export function schemalessKindOf({ apiVersion, kind }) {
  const ref = { group: groupOf(apiVersion), kind, shape: { form: 'object', fields: new Map(), open: true } };
  return { ...ref, source: { hasStatus: true }, definitions: BUILT_IN_PLUGINS.filter((each) => each.appliesTo?.(ref)) };
}

/** A status with these conditions, each written as for `condition`, and with these other fields. */
export const having = (shorts, more) => ({ conditions: shorts.map((each) => condition(...[each].flat())), ...more });

/** Each case is a title, an object at generation 2, its health, and a part of its message if it has one. */
export function cases(title, kind, table) {
  describe(title, () => {
    test.for(table)('%s', ([, { metadata, ...content }, health, message]) => {
      expect(healthOf(kind, { metadata: { generation: 2, ...metadata }, ...content })).toEqual({
        health,
        message: message && expect.stringContaining(message),
      });
    });
  });
}
