import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { SECRETS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { GADGETS } from '../../support/sampleObjects.ts';
import { writableGateway } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('manifests');
const gateway = await writableGateway(cluster);

const send = (method, path, body, type = 'application/yaml') =>
  gateway.rest(method, `/v1/namespaces/${namespace}/${path}`, { body, headers: { 'content-type': type } });

const GITJOB = `# Builds the site.
apiVersion: gitjob.cattle.io/v1
kind: GitJob
metadata:
  name: site
spec:
  git: { repo: "https://git.example.com/site.git", revision: 123e4567 }
  jobSpec:
    template:
      spec:
        containers:
        - name: main
          image: docker:28
          args: [build, .]
          resources: { limits: { cpu: 0.5 } }
        volumes:
        - name: key
          secret: { secretName: key, defaultMode: 0400 }
`;

test('a hand-written GitJob is stored as meant, and what kubectl then prints goes back in', async () => {
  const { json, text } = await send('PUT', 'gitjobs/site', `\uFEFF---\n${GITJOB}---\n`.replaceAll('\n', '\r\n'));
  expect(json.spec?.git.revision, text).toBe('123e4567');
  expect(json.spec.jobSpec.template.spec).toMatchObject({
    containers: [{ args: ['build', '.'], resources: { limits: { cpu: '0.5' } } }],
    volumes: [{ secret: { defaultMode: 256 } }],
  });
  await cluster.kubectl([
    'patch',
    '-n',
    namespace,
    'gitjob/site',
    '--subresource=status',
    '--type=merge',
    '-p',
    '{"status":{"commit":"abc"}}',
  ]);

  // With no name, kubectl prints a List.
  for (const what of ['gitjob/site', 'gitjobs']) {
    for (const format of ['yaml', 'json']) {
      const exported = await cluster.kubectl(['get', '-n', namespace, what, '--show-managed-fields', '-o', format]);
      const again = await send('PUT', 'gitjobs/site', exported, `application/${format}`);
      expect(again.json, again.text).toMatchObject({ spec: json.spec, metadata: { generation: 1 } });
    }
  }
});

test('plain YAML values mean what they mean to kubectl', async () => {
  const isInexact = (number) => Number.isFinite(number) && Math.abs(number) > Number.MAX_SAFE_INTEGER;
  const generated = fc.array(fc.constantFrom(...'0011789.._+-eExob'), { minLength: 1, maxLength: 5 });
  const values = [
    ...'. e5 1e3 1e999 0644 0o644 08 0x1F 0X1F -0b11 1_000 1.10 1.2.3 1:30 2001-01-01 2001-01-01T00:00:00Z'.split(' '),
    ...'yes No y n on OFF tRUE ~ null = !!str_1 !!float_1'.split(' ').map((value) => value.replace('_', ' ')),
    ...fc.sample(generated, { seed: 1, numRuns: 3000 }).map((characters) => characters.join('')),
  ].filter((value) => value !== '-' && !isInexact(Number(value.replaceAll('_', ''))));
  const manifest = (name) =>
    `apiVersion: samples.test/v1\nkind: Gadget\nmetadata: { name: ${name} }\nspec:\n  free:\n${values.map((value, index) => `    ${index}: ${value}\n`).join('')}`;
  await cluster.kubectl(['create', '-n', namespace, '-f', '-'], manifest('theirs'));
  const { status, text } = await send('POST', 'gadgets.samples.test', manifest('ours'));
  expect(status, text).toBe(201);
  const read = async (name) => {
    const { free } = (await cluster.get(GADGETS, { namespace, name })).spec;
    return values.map((value, index) => `${value} is ${JSON.stringify(free[index])}`);
  };
  const [ours, theirs] = [await read('ours'), await read('theirs')];
  expect(ours.filter((each, index) => each !== theirs[index])).toEqual([]);
});

test.each([
  ["curl's default type", GITJOB, 'application/x-www-form-urlencoded', /application\/yaml/],
  ['a syntax error', GITJOB.replace('  name: site', '  name: site: x'), undefined, /line 5/],
  ['two objects', `${GITJOB}---\n${GITJOB}`, undefined, /2 objects/],
])('%s is a 400 that says what to send', async (_, body, type, detail) => {
  const { json } = await send('POST', 'gitjobs', body, type);
  expect(json).toMatchObject({ status: 400, code: 'BAD_USER_INPUT', detail: expect.stringMatching(detail) });
});

test.each([undefined, '', 'yaml'])('the Content-Type %j gets the same advice', async (type) => {
  const headers = type === undefined ? {} : { 'content-type': type };
  const { json } = await gateway.rest('POST', '/v1/gitjobs', { body: Buffer.from(GITJOB), headers });
  expect(json).toMatchObject({ code: 'BAD_USER_INPUT', detail: expect.stringContaining('application/yaml') });
});

test("a manifest's own name and namespace must agree with the URL, and stand in where it has none", async () => {
  const manifest = (metadata) => JSON.stringify({ metadata });
  const refused = await send('PUT', 'configmaps/a', manifest({ name: 'b', namespace: 'other' }));
  expect(refused.json).toMatchObject({
    status: 422,
    causes: [{ field: 'metadata.name' }, { field: 'metadata.namespace' }],
  });
  expect((await send('PUT', 'configmaps/a', manifest({}))).json.metadata).toMatchObject({ name: 'a', namespace });
  const created = await gateway.rest('POST', '/v1/configmaps', { body: { metadata: { name: 'b', namespace } } });
  expect(created.headers.get('location')).toBe(`/v1/namespaces/${namespace}/configmaps/b`);
  const unplaced = await gateway.rest('POST', '/v1/configmaps?dryRun', { body: { metadata: { generateName: 'c' } } });
  expect(unplaced.json.metadata.namespace).toBe('default');
});

// The gateway's own checks catch these first, unless a schema has just changed or the cluster publishes none.
test("of the API server's refusal of an unknown field, only the field is passed on", async () => {
  const key = { namespace, name: 'quoted' };
  await cluster.create(SECRETS, { metadata: key, data: { password: 'aHVudGVyMg==' } });
  const body = { apiVersion: 'v1', kind: 'Secret', metadata: key, nonsense: 1 };
  for (const contentType of ['application/merge-patch+json', 'application/apply-patch+yaml']) {
    const query = { fieldValidation: 'Strict', fieldManager: 'test' };
    const error = await cluster.client
      .json({ method: 'PATCH', path: resourcePath(SECRETS, key), contentType, body, query })
      .catch((error) => error);
    expect(error).toMatchObject({
      code: 'BAD_USER_INPUT',
      message: 'nonsense: is not a field that this cluster knows',
    });
  }
  for (const patch of [{ immutable: 'yes' }, { data: { other: '!' } }]) {
    const error = await cluster.patch(SECRETS, key, patch).catch((error) => error);
    expect(error.code).toBe('BAD_USER_INPUT');
    expect(JSON.stringify([error.message, error.causes])).not.toContain('aHVudGVyMg');
  }
});
