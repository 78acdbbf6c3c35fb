import { printType } from 'graphql';
import { describe, expect, test } from 'vitest';
import { buildSchema } from '../../src/api/graphql/schema/buildSchema.ts';
import { fromInput } from '../../src/api/graphql/schema/fromInput.ts';
import { printSdl } from '../../src/api/graphql/schema/print.ts';
import { conform } from '../../src/engine/writes/conform.ts';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { COMMITTED_SDL, expectCommittedSchemaIn } from '../support/committedSchema.ts';
import { crdOf, OPEN, object, text } from '../support/crds.ts';
import { derive, expectNothingLost, modelOf, sourceOf } from '../support/derived.ts';

const widget = (schema, more) => sourceOf(crdOf({ group: 'acme.io', kind: 'Widget', schema, ...more }));
const WIDGET = { apiVersion: 'acme.io/v1', kind: 'Widget', metadata: { name: 'w' } };
const INT_OR_STRING = { 'x-kubernetes-int-or-string': true };

describe('the type of a property', async () => {
  const cases = [
    ['Int', { type: 'integer', format: 'int32' }],
    ['Int64', { type: 'integer' }],
    ['Float', { type: 'number' }],
    ['DateTime', { type: 'string', format: 'date-time' }],
    ['String', { type: 'string', enum: ['a'] }],
    ['IntOrString', INT_OR_STRING],
    ['Quantity', { ...INT_OR_STRING, pattern: '^[0-9]+([KMGTPE]i)?$' }],
    ['IntOrString', { ...INT_OR_STRING, pattern: '^[0-9]+([KMGTPE]i|%)?$' }],
    ['JSON', { type: 'object', additionalProperties: object({ a: text }) }],
    ['JSON', { type: 'object' }],
    ['JSON', { ...OPEN, properties: { a: text } }],
    ['[[String!]!]', { type: 'array', items: { type: 'array', items: text } }],
    ['[String]', { type: 'array', items: { ...text, nullable: true } }],
  ].map(([type, schema], index) => ({ type, schema, name: `p${index}` }));
  const { schema } = await derive([widget(object(Object.fromEntries(cases.map((each) => [each.name, each.schema]))))]);

  test.each(cases)('$type for $schema', ({ type, name }) => {
    for (const holder of ['AcmeIoWidget', 'AcmeIoWidgetInput'])
      expect(String(schema.getType(holder).getFields()[name].type)).toBe(type);
  });
});

test('a property that is no GraphQL name gets one, and says what it stands for', async () => {
  const { schema } = await derive([widget(object({ spec: object({ '-Xmx': text, 'a.b': text, a_b: text }, OPEN) }))]);
  expect(printType(schema.getType('AcmeIoWidgetSpec')).replace(/\s+/g, ' ')).toBe(
    'type AcmeIoWidgetSpec { """The property "-Xmx".""" _Xmx: String """The property "a.b".""" a_b_2e7336: String ' +
      'a_b: String """The properties that the schema does not declare.""" _extra: JSON }',
  );
});

test('a fraction for an IntOrString is sent as text', async () => {
  const kind = (await modelOf([widget(object({ cpu: INT_OR_STRING, port: INT_OR_STRING }))])).kindOf(WIDGET);
  expect(conform(kind, { cpu: 0.5, port: 80 }, 'drop')).toEqual({ cpu: '0.5', port: 80 });
});

test('_extra must be an object, and cannot hold a declared field', async () => {
  const { shape } = (await modelOf([widget(object({ spec: object({ a: text }, OPEN) }))])).kindOf(WIDGET);
  expect(() => fromInput({ spec: { _extra: [1] } }, shape)).toThrow('spec._extra: must be an object');
  expect(() => fromInput({ spec: { _extra: { a: 'x' } } }, shape)).toThrow('spec._extra.a: is a declared field');
});

describe('definitions that refer to each other', () => {
  const to = (name) => ({ $ref: `#/definitions/${name}` });
  const aggregated = (definitions) => ({ ...widget(), document: { schema: to('Widget'), definitions } });

  test('a value is JSON from where it recurs', async () => {
    const Rule = object({ name: text, not: to('Rule'), any: { type: 'array', items: to('Rule') } });
    const derived = await derive([aggregated({ Widget: object({ spec: to('Rule') }), Rule })]);
    expect(String(derived.schema.getType('AcmeIoWidgetSpec').getFields().not.type)).toBe('JSON');
    await expectNothingLost(derived, {
      ...WIDGET,
      spec: { name: 'a', not: { not: { name: 'b' } }, any: [{ name: 'c' }] },
    });
  });

  test('a kind whose types would double at every level is served untyped, with a warning', async () => {
    const levels = Array.from({ length: 40 }, (_, n) => [`L${n}`, object({ a: to(`L${n + 1}`), b: to(`L${n + 1}`) })]);
    const derived = await derive([aggregated({ Widget: object({ spec: to('L0') }), ...Object.fromEntries(levels) })]);
    expect(derived.model.kindOf(WIDGET).warnings).toEqual([expect.stringContaining('more than 10000 object types')]);
    await expectNothingLost(derived, { ...WIDGET, spec: { a: { b: {} } } });
  });
});

describe('the committed schema', () => {
  test('is what the default set gives', async () => {
    const model = await buildModel({ definitions: BUILT_IN_PLUGINS, sources: [], writable: new Selection() });
    expect(printSdl(await buildSchema(model))).toBe(COMMITTED_SDL);
  });

  test('keeps its names from a kind that wants one', async () => {
    const { schema, model } = await derive([sourceOf(crdOf({ group: 'pod.security', kind: 'Context' }))]);
    expectCommittedSchemaIn(schema);
    expect(model.kinds.at(-1)).toMatchObject({
      getField: 'podSecurityContext',
      typeName: expect.stringMatching(/^PodSecurityContext_\w{6}$/),
    });
  });

  test("keeps its types and names whatever a cluster's GitJob CRD says", async () => {
    const crd = { ...gitJobCrd(), status: crdOf({ group: '', kind: '' }).status };
    const { properties } = crd.spec.versions[0].schema.openAPIV3Schema;
    const container =
      properties.spec.properties.jobSpec.properties.template.properties.spec.properties.containers.items;
    container.properties.port = object({ number: text });
    properties.spec.properties.syncInterval = text;
    properties.repo = object({ url: text });
    const { schema } = await derive([sourceOf(crd)]);
    expectCommittedSchemaIn(schema);
    expect(schema.getType('Container').getFields()).toHaveProperty('port');
    expect(schema.getType('GitJob').getFields()).toHaveProperty('repoField');
  });
});
