import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnToGroup, columnToOrder, columnToSum } from '../../src/query/columnChoice.ts';
import { namesIn, nodes, objectsOf, pods, readers, things } from '../support/pureList.ts';

/** Objects named a, b, c… */
const lettered = (values, content) =>
  objectsOf(Object.fromEntries(values.map((value, index) => [String.fromCharCode(97 + index), content(value)])));
const ordered = (kind, all, key) =>
  ['ASC', 'DESC'].map((direction) => namesIn(kind, all, { orderBy: [{ ...key, direction }] }).join(''));

const VERSIONS = ['v1.10.0', undefined, 'v1.9.3', 'v1.100.0'];
const NODES = lettered(VERSIONS, (kubeletVersion) => ({
  metadata: { labels: { release: kubeletVersion } },
  status: { nodeInfo: { kubeletVersion } },
}));

test.each([{ field: 'kubeletVersion' }, { path: 'status.nodeInfo.kubeletVersion' }, { label: 'release' }])(
  'versions sort as versions by %j, and missing ones last',
  (key) => {
    expect(ordered(nodes, NODES, key)).toEqual(['cadb', 'dacb']);
  },
);

test('a printer column sorts as versions when its heading says so', () => {
  const all = lettered(VERSIONS, (version) => ({ spec: { version, title: version } }));
  expect(ordered(things, all, { field: 'version' })[0]).toBe('cadb');
  expect(ordered(things, all, { field: 'title' })[0]).toBe('adcb');
});

test('a released cursor, which holds the version as it is written, keeps its place', () => {
  const after = Buffer.from('["kubeletVersion","","c","v1.9.3"]').toString('base64url');
  expect(namesIn(nodes, NODES, { orderBy: [{ field: 'kubeletVersion' }], after })).toEqual(['a', 'd', 'b']);
});

test('a filter still sees a version as it is written', () => {
  expect(namesIn(nodes, NODES, { where: { kubeletVersion: { startsWith: 'v1.10' } } })).toEqual(['a', 'd']);
});

const CPU = 'spec.containers.resources.requests.cpu';
const PODS = lettered([['900m'], ['2', '100m'], [], ['1', '1000m']], (amounts) => ({
  spec: { containers: amounts.map((cpu) => ({ resources: { requests: { cpu } } })) },
}));

test('quantities are numbers, and of several the one that would come first decides', () => {
  expect(ordered(pods, PODS, { path: CPU })).toEqual(['badc', 'bdac']);
  expect(PODS.map(readers(columnToSum(pods, { path: CPU })))).toEqual([0.9, 2.1, 0, 2]);
  expect(PODS.map(readers(columnToGroup(pods, { path: CPU })))).toEqual([0.9, [2, 0.1], null, [1]]);
});

test('times sort as times, whatever their zones', () => {
  const all = lettered(['2030-01-01T12:00:00Z', '2030-01-01T13:00:00+02:00'], (due) => ({ spec: { due } }));
  expect(ordered(things, all, { path: 'spec.due' })).toEqual(['ba', 'ab']);
});

test('free-form values sort as numbers first, then as text', () => {
  const free = (values) => lettered(values, (it) => ({ spec: { free: { it } } }));
  expect(ordered(things, free(['x', '1Ki', {}, -2, true, 999]), { path: 'spec.free.it' })[0]).toBe('dfbeac');
  const key = readers(columnToOrder(things, { path: 'spec.free.it' }));
  const number = fc.double({ noNaN: true });
  const property = fc.property(number, number, (a, b) => {
    const [left, right] = free([a, b]).map(key);
    return left < right === a < b;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  [columnToOrder, {}, 'orderBy: needs exactly one of field, path and label'],
  [columnToGroup, { field: 'name', label: 'team' }, 'groupBy: needs exactly one of field, path and label'],
  [columnToSum, { field: null }, 'sum: needs exactly one of field and path'],
  [columnToOrder, { path: 'spec.nodeNmae' }, 'orderBy: "spec.nodeNmae" is not a path of this kind'],
  [columnToGroup, { path: 'metadata.labels' }, 'groupBy: "metadata.labels" is an object'],
  [columnToGroup, { label: 'team=web' }, 'groupBy: "team=web" is not a label key'],
  [columnToSum, { path: 'spec.nodeName' }, 'sum: "spec.nodeName" is not a number'],
  [columnToSum, { field: 'phase' }, 'sum: phase is not a number'],
])('choice %# is refused', (choose, choice, message) => {
  expect(() => choose(pods, choice)).toThrow(message);
});

test('a printer column takes any stored value', () => {
  const [thing] = lettered([{ size: 2n ** 60n }], (title) => ({ spec: { title } }));
  expect(namesIn(things, [thing], { search: '1152921504606846976' })).toEqual(['a']);
});
