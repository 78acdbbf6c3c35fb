import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { buildSchema } from '../../src/api/graphql/schema/buildSchema.ts';
import { reservedNames } from '../../src/api/graphql/schema/extensions.ts';
import { checkPlugins, DEFINITION } from '../../src/gateway/checkPlugins.ts';
import { guardPlugin } from '../../src/gateway/guardPlugin.ts';
import { loadPlugins } from '../../src/gateway/loadPlugins.ts';
import { BadInputError } from '../../src/index.ts';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { GITJOB_PLUGIN } from '../../src/plugins/gitjob/index.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { expectCommittedSchemaIn } from '../support/committedSchema.ts';
import { crdOf } from '../support/crds.ts';
import { sourceOf } from '../support/derived.ts';
import { memoryLog } from '../support/gateway.ts';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();
const WIDGETS = { group: 'acme.io', plural: 'widgets' };
const widgets = sourceOf(
  crdOf({ group: 'acme.io', kind: 'Widget', columns: [{ name: 'Size', type: 'string', jsonPath: '.spec.size' }] }),
);
const column = (name, type = 'Int64', value = () => 1) => ({ name, type, value });

async function served(definitions, sources = [widgets]) {
  const model = await buildModel({
    definitions,
    sources,
    reservedNames: reservedNames(definitions),
    writable: new Selection(['jobs']),
  });
  const schema = await buildSchema(model);
  const fields = (type) =>
    Object.fromEntries(Object.values(schema.getType(type).getFields()).map(({ name, type }) => [name, String(type)]));
  return { model, schema, fields };
}

describe('a definition', () => {
  test('adds to its kind, and renames or retypes nothing', async () => {
    const before = await served(BUILT_IN_PLUGINS);
    const { fields, schema, model } = await served([
      ...BUILT_IN_PLUGINS,
      { ...WIDGETS, columns: ['size', 'spec', 'id', 'not', 'age'].map((name) => column(name)) },
      { ...WIDGETS, columns: [column('age')], one: [{ name: 'events', target: WIDGETS, key: () => undefined }] },
      { group: '', plural: 'pods', columns: [column('logs'), column('restarts', 'String')] },
    ]);
    const added = (type) => Object.keys(fields(type)).filter((name) => !(name in before.fields(type)));
    for (const type of ['AcmeIoWidget', 'Pod']) expect(fields(type)).toMatchObject(before.fields(type));
    expect(added('AcmeIoWidget').sort()).toEqual([
      'age',
      'ageColumn',
      'eventsRelation',
      'idColumn',
      'notColumn',
      'sizeColumn',
      'specColumn',
    ]);
    expect(added('Pod')).toEqual(['logsColumn', 'restartsColumn']);
    expect(model.get(WIDGETS)).toMatchObject({ resource: 'widgets.acme.io', writable: false });
    expectCommittedSchemaIn(schema);
  });

  test('does not cause its kind to be served, and a relation to such a kind is left out', async () => {
    const relation = { name: 'widget', target: WIDGETS, key: () => undefined };
    const plugins = [
      ...BUILT_IN_PLUGINS,
      { ...WIDGETS, columns: [column('age')] },
      { group: '', plural: 'pods', one: [relation] },
    ];
    const { model, fields } = await served(plugins, []);
    expect(model.named('widgets.acme.io')).toBeUndefined();
    expect(fields('Pod')).not.toHaveProperty('widget');
    expect((await served(plugins)).fields('Pod')).toHaveProperty('widget', 'AcmeIoWidget');
  });

  test('can be taken away: without that of GitJob, the rest is served', async () => {
    const { schema, fields } = await served(BUILT_IN_PLUGINS.filter((plugin) => plugin !== GITJOB_PLUGIN));
    expect(
      [...Object.keys(schema.getTypeMap()), ...Object.keys(fields('Query'))].filter((name) => /gitjob/i.test(name)),
    ).toEqual([]);
    expect(fields('Query')).toHaveProperty('nodes');
  });
});

test.each([
  ['export default {};', 'Its default export must be a list'],
  ['export default [{ group: "a.io", plural: "bs", colums: [] }];', '[0]: Unrecognized key: "colums"'],
  ['export default [{ plural: "pods" }];', 'needs group and plural'],
  ['export default [{ group: "a.io", plural: "bs.a.io" }];', '[0].plural: must be the plural'],
  [
    'export default [{ group: "", plural: "pods", columns: [{ name: "a", type: "Int", value() {} }] }];',
    '[0].columns[0].type: must be one of String, Int64',
  ],
  [
    'export default [{ group: "", plural: "pods", columns: [{ name: "a", type: "Float", value: 1 }] }];',
    '[0].columns[0].value: must be a function',
  ],
  [
    'export default [{ group: "", plural: "pods", columns: [{ name: "_a", type: "Float", value() {} }] }];',
    '[0].columns[0].name: must be letters',
  ],
  [
    'export default [{ group: "", plural: "pods", actions: { logs: { patch() {} } } }];',
    '[0].actions.logs: is a name that',
  ],
  [
    'export default [{ group: "", plural: "pods", actions: { a: { patch() {}, arguments: { name: { type: "Int" } } } } }];',
    '[0].actions.a.arguments.name: is a name that',
  ],
  ['export default [{ group: "", plural: "pods", actions: { a: { statusPatch() {}, judge() {} } } }];', 'needs token'],
  ['throw new Error("broken");', 'broken'],
])('the module `%s` is refused, with the cause', async (source, cause) => {
  const path = join(folderWith({ 'plugin.mjs': source }), 'plugin.mjs');
  const { message } = await loadPlugins([path]).catch((error) => error);
  expect(message).toContain(path);
  expect(message).toContain(cause);
});

test('a column that throws, or gives another type, is null for that object and is logged once', () => {
  const { log, logs } = memoryLog();
  const [{ value }] = guardPlugin({ columns: [column('size', 'Int64', ({ spec }) => spec.size)] }, log).columns;
  const specs = [{ size: 2 }, undefined, { size: 'large' }, {}, { size: 3 }];
  expect(specs.map((spec) => value({ metadata: { name: 'one' }, spec }))).toEqual([2, null, null, null, 3]);
  expect(logs).toMatchObject([{ column: 'size', object: 'one' }]);
});

const [fn, REF] = [() => {}, { ...WIDGETS, version: 'v1', kind: 'Widget', namespaced: true }];
const relation = () => ({ name: 'a', description: 'b', target: { ...WIDGETS }, index: fn, values: fn });
const whole = () => ({
  ...WIDGETS,
  columns: [{ ...column('a', { name: 'Size', values: ['SMALL'] }), from: relation() }],
  many: [relation()],
  one: [{ name: 'a', target: { ...REF }, key: fn }],
  rollout: { unprovable: 'no', controlledFields: ['a'], reads: [{ verb: 'get', ref: { ...REF }, key: { name: 'a' } }] },
  actions: { rotate: { patch: fn, arguments: { size: { type: 'Int', required: true, description: 'a' } } } },
  trigger: { patch: fn, reads: [{ verb: 'list', ref: { ...REF }, allNamespaces: true }] },
});
const placesIn = (value, path = []) =>
  typeof value === 'object'
    ? [
        path,
        ...Object.keys(value).flatMap((key) =>
          placesIn(value[key], [...path, Array.isArray(value) ? Number(key) : key]),
        ),
      ]
    : [path];

test('an unknown member or a value of another type, at any depth, is refused with its place', () => {
  expect(checkPlugins([whole()])).toHaveLength(1);
  const places = placesIn([whole()]).slice(1);
  expect(places.length).toBeGreaterThan(50);
  for (const path of places) {
    // A column's type is one of two forms, so a mistake inside it may be reported for all of it.
    const place = `The definition ${z.core.toDotPath(path).replace(/(?<=\.type)\..*/, '')}`;
    const definitions = [whole()];
    const parent = path.slice(0, -1).reduce((value, key) => value[key], definitions);
    const value = parent[path.at(-1)];
    if (value.constructor === Object) {
      value.extra = true;
      expect(() => checkPlugins(definitions)).toThrow(place);
    }
    parent[path.at(-1)] = 7;
    expect(() => checkPlugins(definitions)).toThrow(place);
  }
});

test.each([
  ...['rest', 'graphql', 'runner', 'state', 'defaultSet', 'installHint', 'displaces'].map((name) => [
    name,
    { [name]: {} },
  ]),
  ['stateAnnotations', { stateAnnotations: [] }],
  ['replacesPrinterColumns', { replacesPrinterColumns: true }],
  ['isProperty', { columns: [{ ...column('a'), isProperty: true }] }],
  ['via', { many: [{ ...relation(), via: relation() }] }],
])('the internal member %s is refused', (name, members) => {
  expect(() => checkPlugins([{ ...WIDGETS, ...members }])).toThrow(`Unrecognized key: "${name}"`);
});

test('the manual names every member that a definition may have', () => {
  const schema = z.toJSONSchema(DEFINITION, { unrepresentable: 'any' });
  const members = new Set(placesIn(schema).flatMap((path) => (path.at(-2) === 'properties' ? path.at(-1) : [])));
  const code = readFileSync('docs/plugins.md', 'utf8')
    .replace(/^```.*?^```/gms, '')
    .match(/`[^`]+`/g)
    .join();
  expect(members).toContain('allNamespaces');
  expect([...members].filter((member) => !new RegExp(`\\b${member}\\b`).test(code))).toEqual([]);
});

test('a BadInputError, from any copy of the package, is a 422, and no other error is', async () => {
  const throwing = (error) => () => {
    throw error;
  };
  const bug = new TypeError('a bug');
  const { prepare, check, trigger } = guardPlugin({
    prepare: throwing(new BadInputError('is too large', { field: 'spec.size' })),
    check: () => Promise.reject(Object.assign(new Error('Not on a Friday.'), { name: 'BadInputError' })),
    trigger: { patch: throwing(new BadInputError('Not now.')), token: throwing(bug) },
  });
  const refusal = { code: 'BAD_USER_INPUT', status: 422 };
  expect(prepare).toThrow(
    expect.objectContaining({ ...refusal, causes: [{ field: 'spec.size', message: 'is too large' }] }),
  );
  await expect(check()).rejects.toMatchObject({ ...refusal, message: 'Not on a Friday.' });
  expect(trigger.patch).toThrow(expect.objectContaining(refusal));
  expect(trigger.token).toThrow(bug);
});

test.for([undefined, 'SUCCEEDED', { phase: 'Done' }])(
  'a judge that gives %j has a bug, and no verdict',
  async (given) => {
    const judge = ({ verdict }) => verdict;
    const { trigger, rollout } = guardPlugin({ trigger: { judge }, rollout: { judge } });
    for (const rule of [trigger, rollout]) {
      await expect(rule.judge({ verdict: given })).rejects.toThrow('must give { phase }');
      expect(await rule.judge({ verdict: { phase: 'FAILED', message: 7 } })).toEqual({ phase: 'FAILED', message: '7' });
    }
  },
);
