import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  getIntrospectionQuery,
  parse,
  validate,
  validateSchema,
} from 'graphql';
import { expect, test } from 'vitest';
import { printSdl } from '../../../src/api/graphql/schema/print.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster, {
  resources: ['deployments.apps', 'services'],
  writable: ['deployments.apps'],
});
const get = (query, options) => gateway.rest('GET', `/schema.graphql${query}`, options);
const whole = buildClientSchema(await gateway.data(getIntrospectionQuery()));

test('with no parameter it is the whole schema, as kubegate schema prints it', async () => {
  const { text, headers } = await get('');
  expect(text === printSdl(whole)).toBe(true);
  expect((await get('', { headers: { 'if-none-match': headers.get('etag') } })).status).toBe(304);
  expect((await gateway.as(undefined).rest('GET', '/schema.graphql')).status).toBe(401);
});

const eachKind = (await gateway.data('{ resources { group plural } }')).resources.map(({ group, plural }) =>
  group ? `${plural}.${group}` : plural,
);

test.each([...eachKind, 'pods,*.apps', 'services,jobs.batch'])(
  'cut down to %s it is valid, and a part of the whole',
  async (resources) => {
    const cut = buildSchema((await get(`?resources=${resources}&descriptions=false`)).text);
    expect(validateSchema(cut)).toEqual([]);
    expect(findBreakingChanges(cut, whole)).toEqual([]);
  },
);

test('it has the fields of its kinds and the relations between them, and nothing of the others', async () => {
  const { text } = await get('?resources=pods,deployments.apps&descriptions=false');
  const cut = buildSchema(text);
  expect(cut.getPossibleTypes(cut.getType('Resource')).map(({ name }) => name)).toEqual(['Deployment', 'Pod']);
  expect(text).not.toMatch(/"""|gitjob|NodeConnection|ServiceWhere/i);
  expect(text).toMatch(/triggerDeployment\(.*followPodLogs\(/s);
  const query =
    '{ deployments(first: 1) { items { pods { totalCount } } } objects(resources: ["pods"], first: 1) { totalCount } }';
  expect(validate(cut, parse(query))).toEqual([]);
  expect((await gateway.graphql(query)).errors).toBeUndefined();
});

test.each([
  ['?resources=deployments', 'Did you mean deployments.apps?'],
  ['?resources=', 'names no kind'],
  ['?descriptions=maybe', 'must be true or false'],
  ['?resource=pods', 'is not a parameter'],
])('%s is a clear error', async (query, detail) => {
  expect((await get(query)).json).toMatchObject({ status: 400, detail: expect.stringContaining(detail) });
});

test('there is no subgraph without the flag', async () => {
  expect((await gateway.rest('POST', '/subgraph', { body: { query: '{ __typename }' } })).status).toBe(404);
});
