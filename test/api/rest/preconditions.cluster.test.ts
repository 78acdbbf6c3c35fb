import { expect, test } from 'vitest';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { writableGateway } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
const gateway = await writableGateway(cluster);
const home = `/v1/namespaces/${namespace}/configmaps`;

/** A new ConfigMap, large enough to be compressed, and the ways to change it. */
async function aConfigMap({ exists = true } = {}) {
  const name = unique('map');
  const body = (value) => ({ metadata: { name }, data: { value, padding: 'x'.repeat(2000) } });
  const write = (method, headers, value = unique('value')) =>
    gateway.rest(method, method === 'POST' ? home : `${home}/${name}`, {
      headers,
      body: method === 'DELETE' ? undefined : body(value),
    });
  const read = (headers) => gateway.rest('GET', `${home}/${name}`, { headers });
  if (exists) await write('PUT', {}, 'first');
  return { name, write, read, etag: async (headers) => (await read(headers)).headers.get('etag') };
}

test.each(['PUT', 'PATCH', 'DELETE'])('%s with If-Match changes only the version that was read', async (method) => {
  const { write, read, etag } = await aConfigMap();
  const old = await etag();
  const current = (await write('PUT', {}, 'second')).headers.get('etag');
  expect((await write(method, { 'if-match': old })).json).toMatchObject({ status: 412, code: 'CONFLICT' });
  expect((await write(method, { 'if-none-match': current })).status).toBe(412);
  expect((await write(method, { 'if-none-match': '*' })).status).toBe(412);
  expect((await read()).json.data.value).toBe('second');
  expect((await write(method, { 'if-match': `${old}, ${current}`, 'if-none-match': old })).status).toBe(200);
});

test("an object's tag is strong, and serves whether it came compressed or was weakened by a proxy", async () => {
  const { write, etag } = await aConfigMap();
  const [plain, packed] = [await etag({ 'accept-encoding': 'identity' }), await etag()];
  expect([plain[0], packed[0], plain === packed]).toEqual(['"', '"', false]);
  for (const tag of [plain, packed, `W/${plain}`])
    expect((await write('PUT', { 'if-match': tag }, 'first')).status).toBe(200);
});

test.each(['PUT', 'PATCH'])('of several %s requests with one tag, exactly one is made', async (method) => {
  const { write, read, etag } = await aConfigMap();
  const headers = { 'if-match': await etag() };
  const answers = await Promise.all([0, 1, 2, 3, 4].map((n) => write(method, headers, `${n}`)));
  const statuses = answers.map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([200, 412, 412, 412, 412]);
  expect((await read()).json.data.value).toBe(`${statuses.indexOf(200)}`);
});

test.each(['PUT', 'POST'])('of several %s requests with If-None-Match: *, exactly one creates', async (method) => {
  const { write } = await aConfigMap({ exists: false });
  const answers = await Promise.all([0, 1, 2].map(() => write(method, { 'if-none-match': '*' })));
  expect(answers.map(({ status }) => (status < 300 ? 'made' : status)).sort()).toEqual([412, 412, 'made']);
});

test('If-Match never creates, and does not take an object that was made again for the same one', async () => {
  const { write, read, etag } = await aConfigMap();
  const old = await etag();
  await write('DELETE');
  for (const tag of [old, '*']) expect((await write('PUT', { 'if-match': tag })).status).toBe(412);
  expect([(await write('PATCH', { 'if-match': old })).status, (await read()).status]).toEqual([404, 404]);
  await write('PUT', {}, 'first');
  expect((await write('DELETE', { 'if-match': old })).status).toBe(412);
  expect((await write('DELETE', { 'if-match': '*' })).status).toBe(200);
});

test("another manager's field is still a 409, and a header that cannot be honoured is refused", async () => {
  const { name, write, etag } = await aConfigMap();
  await gateway.rest('PUT', `${home}/${name}?fieldManager=other&force`, { body: { data: { value: 'theirs' } } });
  const headers = { 'if-match': await etag() };
  expect((await write('PUT', headers)).status).toBe(409);
  expect((await write('POST', headers)).json.detail).toMatch(/PUT, PATCH and DELETE/);
});
