import fc from 'fast-check';
import semver from 'semver';
import { expect, test } from 'vitest';
import { compareText } from '../../src/kube/object.ts';
import { versionKey } from '../../src/query/versionOrder.ts';

const compare = (a, b) => compareText(versionKey(a), versionKey(b));

test.each([
  [['v1.9.11', 'v1.10.0-alpha.2', 'v1.10.0-alpha.10', 'v1.10.0-rc.1', 'v1.10.0', 'v1.10.0+k3s1', 'v1.10.0+k3s2']],
  [['v1.30.2-gke.99', 'v1.30.2-gke.1587003', 'v1.30.10-gke.1']],
  [['1.9', 'v1.10', '1.10.1', 'v2', 'v10', 'latest']],
  [['containerd://1.7.9', 'containerd://1.7.22', 'cri-o://1.2']],
  [['5.4.0-99-generic', '5.4.0-100-generic', '5.15.0-1-generic']],
  [['1.99999999999999999998', '1.99999999999999999999']],
  [['', '10', '9', 'a-10', 'a-9']],
])('%j is in order', (texts) => {
  expect(texts.toReversed().sort(compare)).toEqual(texts);
});

test("releases and the usual pre-releases are in semver's order", () => {
  const number = fc.constantFrom(0, 1, 2, 9, 10, 11, 100);
  const stage = fc.option(fc.tuple(fc.constantFrom('alpha', 'beta', 'rc'), number));
  const version = fc
    .tuple(number, number, number, stage)
    .map(([major, minor, patch, pre]) => `v${major}.${minor}.${patch}${pre ? `-${pre.join('.')}` : ''}`);
  const property = fc.property(version, version, (a, b) => compare(a, b) === semver.compare(a, b));
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a key is its own key, so a cursor may hold either the text or the key', () => {
  for (const text of ['v1.10.0-rc.1', 'nginx:1.27', 'v2', 'plain'])
    expect(versionKey(versionKey(text))).toBe(versionKey(text));
});
