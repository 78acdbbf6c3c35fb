import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { ROUTES } from '../../../src/api/rest/routes.ts';
import { EVENTS, NODES, PODS } from '../../../src/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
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
ajv.addSchema(document, 'api');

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
  expect(operation.parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(query)));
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

test('it has every route, and no write that the gateway would refuse', () => {
  for (const [method, url] of ROUTES.filter(([, url]) => url.includes(':namespace'))) {
    const path = url.replace(':resource', 'gitjobs').replace(/:(\w+)/g, '{$1}');
    expect(document.paths[path], `${method} ${path}`).toHaveProperty(method.toLowerCase());
  }
  expect(Object.keys(document.paths['/v1/nodes/{name}'])).toEqual(['parameters', 'get']);
});

test('its schemas refuse a value of the wrong type', () => {
  expect(violations(['components', 'schemas', 'Node'], { status: { images: [{ sizeBytes: '5' }] } })).toHaveLength(1);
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
  await call('delete', `${home}/{name}`, 200);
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
