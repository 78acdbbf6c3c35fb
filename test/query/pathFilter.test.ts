import { expect, test } from 'vitest';
import { namesIn, objectsOf, pods, queryOf, things } from '../support/pureList.ts';

const container = (image, cpu, ...ports) => ({
  image,
  resources: { requests: { cpu } },
  ports: ports.map((containerPort) => ({ containerPort })),
});
const PODS = objectsOf({
  a: {
    metadata: { labels: { 'app.kubernetes.io/name': 'shop' } },
    spec: {
      containers: [container('envoy', '100m', 9901), container('nginx:1.27', '1.5', 80, 443)],
      hostNetwork: true,
    },
    status: { startTime: '2030-01-01T13:00:00+02:00' },
  },
  b: {
    spec: { containers: [container('nginx:1.9', '0.5', 8080)], affinity: {} },
    status: { startTime: '2030-01-01T12:00:00Z' },
  },
  c: { spec: { containers: [container('redis')] } },
});
const CPU = 'spec.containers.resources.requests.cpu';

test.each([
  ['spec.containers.image', { text: { contains: 'nginx' } }, 'ab'],
  ['.spec.containers[*].image', { text: { in: ['envoy', 'redis'] } }, 'ac'],
  ['spec.containers[0].image', { text: { startsWith: 'nginx' } }, 'b'],
  ['spec.containers.1.image', { text: { startsWith: 'nginx' } }, 'a'],
  ['spec.containers.image', { text: { ne: 'envoy' } }, 'bc'],
  ['spec.containers.ports.containerPort', { number: { lt: 1024 } }, 'a'],
  [CPU, { number: { gte: 0.5 } }, 'ab'],
  [CPU, { number: { eq: 0.1 } }, 'a'],
  [CPU, { text: { eq: '100m' } }, 'a'],
  [CPU, { number: { isNull: true } }, 'c'],
  ['status.startTime', { time: { lt: '2030-01-01T11:30:00Z' } }, 'a'],
  ['status.startTime', { time: { eq: '2030-01-01T14:00:00+02:00' } }, 'b'],
  ['spec.hostNetwork', { boolean: { eq: true } }, 'a'],
  ['spec.hostNetwork', { boolean: { ne: true }, text: null }, 'bc'],
  ['spec.affinity', { text: { isNull: false } }, 'b'],
  ['metadata.labels.app.kubernetes.io/name', { text: { eq: 'shop' } }, 'a'],
  ['metadata.labels.constructor', { text: { isNull: false } }, ''],
])('%s %j', (path, operators, names) => {
  expect(namesIn(pods, PODS, { where: { _path: { path, ...operators } } }).join('')).toBe(names);
});

test('paths combine with each other and with columns', () => {
  const image = (contains) => ({ _path: { path: 'spec.containers.image', text: { contains } } });
  const where = { or: [{ ...image('nginx'), not: image('envoy') }, { name: { eq: 'c' } }] };
  expect(namesIn(pods, PODS, { where })).toEqual(['b', 'c']);
});

test.each([
  ['spec.containers.imgae', { text: { eq: 'a' } }, /"spec.containers.imgae" is not a path of this kind.*"imgae"/],
  [
    'spec.containers.image',
    { number: { gt: 1 } },
    /where._path.number: does not fit "spec.containers.image".*use the text/,
  ],
  ['spec.priority', { text: { contains: '1' } }, /where._path.text: does not fit "spec.priority".*use the number/],
  ['spec.nodeName', { time: { lt: '2030-01-01' } }, /where._path.time: does not fit "spec.nodeName"/],
  ['spec.nodeName', { boolean: { isNull: true } }, /where._path.boolean: does not fit "spec.nodeName"/],
  ['spec.containers', { text: { contains: 'a' } }, /does not fit "spec.containers". That is an object/],
  ['', { text: { contains: 'a' } }, /That is an object/],
  ['spec.nodeName', {}, /"spec.nodeName" needs operators/],
  ['spec.nodeName', { text: { eq: null } }, /where._path.text.eq: must not be null/],
  ['status.startTime', { time: { lt: 'yesterday' } }, /where._path.time.lt: "yesterday" is not a time/],
])('%s %j is refused', (path, operators, message) => {
  expect(() => queryOf(pods, { where: { _path: { path, ...operators } } })).toThrow(message);
});

test('in free-form content, a value of another type is no match', () => {
  let deep = [7];
  for (let level = 0; level < 9000; level++) deep = [deep];
  const values = { a: 7, b: '7', c: 'build 7', d: true, e: { x: 7 }, f: [null, deep], g: 2n ** 60n, h: '2030-01-01' };
  const all = objectsOf(
    Object.fromEntries(Object.entries(values).map(([name, it]) => [name, { spec: { free: { it } } }])),
  );
  const names = (operators) =>
    namesIn(things, all, { where: { _path: { path: 'spec.free.it', ...operators } } }).join('');
  expect(names({ number: { gte: 1 } })).toBe('abfg');
  expect(names({ text: { contains: 'u' } })).toBe('cd');
  expect(names({ boolean: { eq: true } })).toBe('d');
  expect(names({ time: { gt: '1990-01-01' } })).toBe('h');
  expect(names({ text: { isNull: true } })).toBe('');
});

test('filters have one key exactly when they mean the same', () => {
  const key = (where) => queryOf(pods, { where }).filterKey;
  const label = (path, text) => ({ _path: { path, text } });
  const [x, y] = [{ name: { eq: 'x' } }, { phase: { eq: 'y' } }];
  expect(key(label('metadata.labels["a.io/b"]', { eq: 'x' }))).toBe(key(label('.metadata.labels.a.io/b', { eq: 'x' })));
  expect(key({ and: [x, y] })).toBe(key({ ...y, ...x }));
  const different = [
    ...[
      {},
      x,
      { not: x },
      { or: [] },
      { or: [x, y] },
      { and: [x, y] },
      { name: { in: ['x', 'y'] } },
      { name: { in: ['x,y'] } },
    ],
    ...[{ name: { isNull: true } }, { name: { isNull: false } }, label('spec.nodeName', { eq: 'x' })],
  ];
  expect(new Set(different.map(key)).size).toBe(different.length);
});

test('a filter may have only so many paths', () => {
  const or = Array.from({ length: 33 }, (_, index) => ({ _path: { path: 'spec.nodeName', text: { eq: `${index}` } } }));
  expect(() => queryOf(pods, { where: { or } })).toThrow('where: has more than 32 paths');
});
