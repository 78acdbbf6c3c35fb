// Each comparison with the release must be able to fail.
import { Command, Option } from 'commander';
import { buildSchema } from 'graphql';
import { expect, test } from 'vitest';
import { flagBreaks } from '../../scripts/compatibility/flags.ts';
import { graphqlBreaks } from '../../scripts/compatibility/graphql.ts';
import { metricBreaks } from '../../scripts/compatibility/metrics.ts';
import { openApiBreaks } from '../../scripts/compatibility/openApi.ts';
import { lostFrom } from '../../scripts/compatibility/subset.ts';

test('GraphQL: a taken name, a changed default and a new phase are breaks, and additions are not', () => {
  const sdl = 'type Query { a(n: Int = 1): Run p: RunPhase } type Run { step: Int } enum RunPhase { DONE }';
  const breaks = (now) => graphqlBreaks(buildSchema(sdl), buildSchema(now));
  expect(breaks(`${sdl} extend type Run { more: Int }`)).toEqual([]);
  const now = 'type Query { a(n: Int = 2): Run_1 p: RunPhase } type Run_1 { step: Int } type Run { id: ID }';
  expect(breaks(`${now} enum RunPhase { DONE NEW }`).join('\n')).toMatch(
    /from Run to Run_1.*Run.step was removed.*defaultValue.*new value NEW/s,
  );
});

test('OpenAPI: another spelling is no break, and each loss is one', () => {
  const ref = { $ref: '#/components/schemas/Thing' };
  const documentOf = ({ operationId = 'get', parameters, schema = ref, Thing }) => ({
    paths: { '/a': { get: { operationId, parameters, responses: { 200: { content: { json: { schema } } } } } } },
    components: { schemas: { Thing }, parameters: { first } },
  });
  const first = { name: 'first', in: 'query', schema: { type: 'integer' } };
  const properties = { a: { type: 'string', enum: ['x'] }, b: { type: ['array', 'null'], items: { type: 'string' } } };
  const released = documentOf({
    parameters: [first],
    Thing: { type: ['object', 'null'], required: ['a'], properties },
  });
  const respelt = documentOf({
    parameters: [{ $ref: '#/components/parameters/first' }],
    schema: { anyOf: [ref, { type: 'null' }] },
    Thing: { type: 'object', required: ['a'], properties: { ...properties, c: {} } },
  });
  expect(openApiBreaks(released, respelt)).toEqual([]);

  const broken = documentOf({
    operationId: 'read',
    parameters: [{ ...first, name: 'limit', required: true }],
    Thing: { type: 'object', properties: { a: { type: 'string' }, b: { type: 'array', items: { type: 'number' } } } },
  });
  expect(openApiBreaks(released, broken).join('\n')).toMatch(
    /called get.*first is gone.*limit is now required.*a is no longer always.*values x.*b is no longer null.*b\[] is no longer string/s,
  );
  expect(openApiBreaks(released, { paths: {}, components: { schemas: {} } })).toEqual([
    'GET /a is gone.',
    'The schema Thing is gone.',
  ]);
});

test('flags: a lost flag, variable, default or choice is a break', () => {
  const help = (...options) =>
    options.reduce((command, each) => command.addOption(each), new Command()).helpInformation();
  const mode = (choices, fallback) =>
    new Option('--mode <mode>', 'long '.repeat(30)).choices(choices).default(fallback);
  const released = help(mode(['a', 'b'], 'a').env('MODE'), new Option('--old'));
  expect(flagBreaks(released, help(mode(['a', 'b', 'c'], 'a').env('MODE'), new Option('--old')))).toEqual([]);
  expect(flagBreaks(released, help(mode(['b'], 'b')))).toEqual([
    '--mode is no longer read from MODE.',
    '--mode has the default "b", not "a".',
    '--mode no longer takes "a".',
    '--old is gone.',
  ]);
});

test('metrics: a new label is no break, and a lost label or type is', () => {
  const scrape = (type, labels) => `# TYPE kubegate_a ${type}\nkubegate_a{${labels}} 1\n`;
  expect(metricBreaks(scrape('gauge', 'b="1"'), scrape('gauge', 'cluster="x",b="2"'))).toEqual([]);
  expect(metricBreaks(scrape('gauge', 'b="1"'), scrape('counter', 'c="1"'))).toHaveLength(2);
});

test('values: new members are no loss, and a changed value or a lost item is', () => {
  expect(lostFrom({ a: [{ b: 1 }] }, { a: [{ b: 1, c: 2 }], d: 3 })).toEqual([]);
  expect(lostFrom({ a: [{ b: null }] }, { a: [{}] })).toEqual(['.a[0].b is undefined, not null']);
  expect(lostFrom(['a', 'b'], ['c', 'a'], true)).toEqual([' lost "b"']);
});
