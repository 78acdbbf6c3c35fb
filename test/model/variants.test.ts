import { expect, test } from 'vitest';
import { trimCrd } from '../../src/model/crdSource.ts';
import { Selection } from '../../src/model/selection.ts';
import { distinctVariants } from '../../src/model/variants.ts';
import { crdOf, object, text } from '../support/crds.ts';
import { derive, sourceOf } from '../support/derived.ts';

const WIDGETS = { group: 'acme.io', plural: 'widgets' };

function widgetIn(cluster, properties, { version = 'v1', columns } = {}) {
  const crd = crdOf({
    group: 'acme.io',
    kind: 'Widget',
    versions: { [version]: object({ spec: object(properties) }) },
    columns,
  });
  crd.metadata.uid = cluster;
  return { ...sourceOf(trimCrd(crd, new Selection(['all']))), cluster };
}

test('clusters with equal schemas hold one copy, and are one variant', () => {
  const sources = [widgetIn('a', { size: text }), widgetIn('b', { size: text }), widgetIn('c', { colour: text })];
  expect(sources[1].document.schema).toBe(sources[0].document.schema);
  expect([...distinctVariants(sources).values()].map(({ cluster }) => cluster)).toEqual(['a', 'c']);
});

test("the first variant has its way, the others add to it, and no cluster's own schema is changed", async () => {
  const columns = ['Size', 'Parts'].map((name) => ({ name, type: 'string', jsonPath: `.spec.${name.toLowerCase()}` }));
  const sources = [
    widgetIn('home', { size: text, box: object({ width: text }) }, { columns: columns.slice(0, 1) }),
    widgetIn('other', { size: { type: 'integer' }, box: object({ depth: text }) }, { version: 'v2', columns }),
  ];
  const before = structuredClone(sources);
  const { model, schema } = await derive(sources);
  expect(sources).toEqual(before);
  expect(String(schema.getType('AcmeIoWidgetSpec').getFields().size.type)).toBe('String');
  expect(Object.keys(schema.getType('AcmeIoWidgetSpecBox').getFields())).toEqual(['depth', 'width']);
  const kind = model.get(WIDGETS);
  expect(kind.columns.map(({ name }) => name).filter((name) => /^(size|parts)/.test(name))).toEqual(['size', 'parts']);
  expect(kind.warnings).toEqual([
    'The cluster home serves acme.io/v1 Widget, but other serves acme.io/v2 Widget.',
    'spec.size has the type string in the cluster home, but integer in other.',
  ]);
});
