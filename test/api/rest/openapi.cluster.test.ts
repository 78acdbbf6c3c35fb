import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { ROUTES } from '../../../src/api/rest/routes.ts';
import { EVENTS, NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { BUILT_IN_PLUGINS } from '../../../src/plugins/index.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { cleanUp } from '../../support/gateway.ts';
import { deploymentSpec, gitJobSpec, jobSpec, podSpec } from '../../support/sampleObjects.ts';
import { writableGateway } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('openapi');
const gateway = await writableGateway(cluster);
const { json: document } = await gateway.rest('GET', '/openapi.json');
const ajv = new Ajv2020({
  strict: false,
  validateFormats: false,
  allErrors: true,
  inlineRefs: false,
  code: { optimize: false },
});
// The document allows members that a later version may add. Here, a member that it does not describe is a fault.
const closed = (_, value) => (Array.isArray(value?.required) ? { ...value, additionalProperties: false } : value);
ajv.addSchema(JSON.parse(JSON.stringify(document), closed), 'api');

const resolved = (value) =>
  value.$ref
    ?.split('/')
    .slice(1)
    .reduce((parent, step) => parent[step], document) ?? value;
const queryNamesOf = ({ parameters }) =>
  parameters.map(resolved).flatMap((each) => (each.in === 'query' ? each.name : []));

function violations(pointer, value) {
  const validate = ajv.getSchema(
    `api#/${pointer.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/')}`,
  );
  expect(validate, pointer.join(' ')).toBeDefined();
  return validate(value) ? [] : validate.errors;
}

/** Makes a call that the document describes, and holds the body and the answer to it. */
async function call(method, template, status, { query = {}, body, ...values } = {}) {
  const at = ['paths', template, method];
  const operation = document.paths[template][method];
  expect(queryNamesOf(operation)).toEqual(expect.arrayContaining(Object.keys(query)));
  const path = template.replace(/\{(\w+)\}/g, (_, key) => ({ namespace, name: 'a', ...values })[key]);
  const response = await gateway.rest(method.toUpperCase(), `${path}?${new URLSearchParams(query)}`, { body });
  expect(response.status, response.text).toBe(status);
  if (body && status < 300)
    expect(violations([...at, 'requestBody', 'content', 'application/json', 'schema'], body)).toEqual([]);
  const answer = status < 300 ? [...at, 'responses', `${status}`] : ['components', 'responses', 'Problem'];
  const [type] = response.headers.get('content-type').split(';');
  expect(violations([...answer, 'content', type, 'schema'], response.json)).toEqual([]);
  return response.json;
}

test('a validator accepts the document, whose operations have names of their own', async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const ids = Object.values(document.paths).flatMap((item) =>
    Object.values(item).flatMap(({ operationId }) => operationId ?? []),
  );
  expect(new Set(ids).size).toBe(ids.length);
});

/** Other lists know these two only in order to explain why they refuse them. */
const ONLY_FOR_ALL = ['namespaces', 'onlyPermitted'];

const OPERATIONS = Object.entries(document.paths).flatMap(([path, { parameters: _, ...operations }]) =>
  Object.entries(operations).map(([method, operation]) => ({ path, method: method.toUpperCase(), operation })),
);

test('it has every route, and no write that the gateway would refuse', () => {
  const routes = [...ROUTES, ...BUILT_IN_PLUGINS.flatMap(({ rest }) => rest?.routes ?? [])];
  // Here, no kind without namespaces is writable or keeps a history of runs.
  const expected = routes.filter(
    ([method, url]) => url.includes(':namespace') || (method === 'GET' && !url.endsWith('/runs')),
  );
  const missing = expected.filter(([method, url]) => {
    const pattern = RegExp(`^${url.replace(':resource', '[^/{]+').replace(/:\w+/g, '\\{\\w+\\}')}$`);
    return !OPERATIONS.some((each) => each.method === method && pattern.test(each.path));
  });
  expect(missing.map(([method, url]) => `${method} ${url}`)).toEqual([]);
  expect(Object.keys(document.paths['/v1/nodes/{name}'])).toEqual(['parameters', 'get']);
});

test('each operation has exactly the query parameters that its route says it takes', async () => {
  const [documented, taken] = [{}, {}];
  for (const { path, method, operation } of OPERATIONS) {
    const names = queryNamesOf(operation).map((name) => name.replace(/^where.*/, 'where'));
    const url = `${path.replace('{namespace}', namespace).replace(/\{\w+\}/g, 'a')}?unknown=1`;
    const { json } = await gateway.rest(method, url, { body: operation.requestBody?.required ? {} : undefined });
    const [, list = json.detail] = /which takes (.*?)\.?$/.exec(json.detail) ?? [];
    documented[`${method} ${path}`] = [...new Set(names)].sort();
    // In one namespace, onlyPermitted still leaves out kinds.
    const idle = operation.operationId === 'listResource' ? ['namespaces'] : ONLY_FOR_ALL;
    taken[`${method} ${path}`] = list
      .split(', ')
      .map((name) => name.replace(/^where.*/, 'where'))
      .filter((name) => name !== 'none' && (operation.operationId.endsWith('_AllNamespaces') || !idle.includes(name)))
      .sort();
  }
  expect(documented).toEqual(taken);
});

test('every filter that it describes is accepted', async () => {
  for (const path of ['/v1/nodes', '/v1/gitjobs']) {
    const { properties } = document.components.schemas[path === '/v1/nodes' ? 'Node.Row' : 'GitJob.Row'];
    const names = queryNamesOf(document.paths[path].get).filter((name) => name.startsWith('where.'));
    const operandOf = (name) => {
      const [, column, operator] = name.split('.');
      const schema = resolved(properties[column].anyOf?.[0] ?? properties[column]);
      if (operator === 'isNull' || schema.type.includes('boolean')) return 'true';
      return (
        schema.enum?.[0] ??
        (names.includes(`where.${column}.gt`) && schema.type.includes('string') ? '2030-01-01T00:00:00Z' : '1')
      );
    };
    expect(names).toContain('where.name.startsWith');
    const query = new URLSearchParams(names.map((name) => [name, operandOf(name)]));
    expect((await gateway.rest('GET', `${path}?${query}`)).json).toMatchObject({ totalCount: 0 });
  }
});

test('its schemas refuse a value of the wrong type', () => {
  expect(violations(['components', 'schemas', 'Node'], { status: { images: [{ sizeBytes: '5' }] } })).toContainEqual(
    expect.objectContaining({ instancePath: '/status/images/0/sizeBytes', keyword: 'type' }),
  );
  expect(violations(['components', 'schemas', 'Node.Row'], { ready: 'yes' })).toHaveLength(1);
});

test.each([
  ['gitjobs', { spec: gitJobSpec({}, { resources: { limits: { cpu: 1 } } }) }],
  ['jobs', { spec: jobSpec() }],
  ['deployments.apps', { spec: deploymentSpec({ readinessProbe: { tcpSocket: { port: 80 } } }) }],
  ['secrets', { stringData: { a: 'b' } }],
  [
    'gadgets.samples.test',
    { spec: { size: 1, weight: 0.5, shiny: true, due: '2030-01-01T00:00:00Z', free: { a: [] } } },
  ],
])('the answers about %s obey it', async (resource, content) => {
  const home = `/v1/namespaces/{namespace}/${resource}`;
  const body = { metadata: { name: 'a' }, ...content };
  await call('post', home, 201, { body });
  await call('post', home, 409, { body });
  await call('post', home, 422, { body: { nonsense: 1 } });
  await call('put', `${home}/{name}`, 200, { body, query: { force: true, fieldManager: 'ci', dryRun: true } });
  await call('patch', `${home}/{name}`, 200, { body: { metadata: { labels: { a: 'b' } } } });
  await call('get', `${home}/{name}`, 200, { query: { live: true } });
  expect((await call('get', home, 200, { query: { 'where.name': 'a', first: 1 } })).totalCount).toBe(1);
  await call('get', `/v1/${resource}`, 200, { query: { namespaces: namespace, groupBy: 'name' } });
  await call('delete', `${home}/{name}`, 200, { query: { wait: 30 } });
  await call('get', `${home}/{name}`, 404);
});

test('the answers about Nodes, pods, Events and Namespaces obey it', async () => {
  const { metadata } = await cluster.create(NODES, {
    metadata: { name: namespace, labels: { 'node-role.kubernetes.io/worker': '' } },
    status: { capacity: { cpu: '2' }, images: [{ sizeBytes: 5e9 }], conditions: [{ type: 'Ready', status: 'True' }] },
  });
  cleanUp(() => cluster.delete(NODES, metadata));
  const key = { namespace, name: namespace };
  await cluster.create(PODS, { metadata: key, spec: { ...podSpec(), nodeName: 'elsewhere' } });
  await cluster.create(EVENTS, { metadata: key, involvedObject: { namespace } });
  for (const home of ['nodes', 'namespaces', 'namespaces/{namespace}/pods', 'namespaces/{namespace}/events']) {
    await call('get', `/v1/${home}/{name}`, 200, { name: namespace, query: { live: true } });
    const { items } = await call('get', `/v1/${home}`, 200, { query: { 'where.name': namespace, live: true } });
    expect(items).toHaveLength(1);
  }
});

test('the answers about runs obey it', async () => {
  const name = 'runs';
  await cluster.create(GITJOBS, { metadata: { namespace, name }, spec: gitJobSpec() });
  const gitJob = '/v1/namespaces/{namespace}/gitjobs/{name}';
  const { id } = await call('post', `${gitJob}/trigger`, 202, { name });
  expect((await call('get', `${gitJob}/runs`, 200, { name })).items).not.toEqual([]);
  await call('get', `${gitJob}/runs/{id}`, 200, { name, id });
  expect(await call('get', `${gitJob}/runs/{id}`, 424, { name, id, query: { wait: 0 } })).toHaveProperty('run');
  await call('get', `${gitJob}/runs/{id}/logs`, 404, { name, id });
});

test('the answers about the runs of other kinds obey it', async () => {
  const [home, name] = ['/v1/namespaces/{namespace}/deployments.apps', 'runs'];
  await call('post', home, 200, {
    body: { metadata: { name }, spec: { ...deploymentSpec(), replicas: 0 } },
    query: { wait: 30 },
  });
  await call('get', `${home}/{name}`, 200, { name, query: { wait: 30, for: 'condition=Available' } });
  expect(await call('get', `${home}/{name}`, 424, { name, query: { wait: 0, for: 'condition=Never' } })).toHaveProperty(
    'run',
  );
  const { id } = await call('post', `${home}/{name}/trigger`, 202, { name });
  await call('get', `${home}/{name}/runs/{id}`, 200, { name, id, query: { wait: 30 } });
});

test('the answers about clusters and the caller obey it', async () => {
  expect((await call('get', '/v1/clusters', 200)).items).toHaveLength(1);
  expect((await call('get', '/v1/viewer', 200, { query: { resource: 'gitjobs' } })).namespaces).toContain(namespace);
  expect(await call('get', '/v1/can', 200, { query: { verb: 'get', resource: 'pods' } })).toEqual({ allowed: true });
});
