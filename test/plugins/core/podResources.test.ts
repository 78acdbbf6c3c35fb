// kubectl describe node, which is the reference for the rest, leaves out a pod's own resources. The scheduler does not.
import { expect, test } from 'vitest';
import { amountOfPod } from '../../../src/plugins/core/podResources.ts';

const some = { cpu: '100m', memory: '1Ki', 'hugepages-2Mi': '2Mi', 'example.com/gpu': '1' };
const containers = Array(2).fill({ resources: { requests: some, limits: some } });
const amounts = (spec, side) =>
  Object.keys(some).map((name) => amountOfPod({ spec: { containers, ...spec } }, side, name));

test("a pod's own amount replaces its containers', one resource and side at a time", () => {
  const resources = { requests: { cpu: '2', 'hugepages-2Mi': '8Mi' }, limits: { memory: '1Mi' } };
  expect(amounts({ resources }, 'requests')).toEqual([2, 2048, 8 * 2 ** 20, 2]);
  expect(amounts({ resources }, 'limits')).toEqual([0.2, 2 ** 20, 4 * 2 ** 20, 2]);
});

test('the overhead comes on top', () => {
  const spec = { resources: { requests: { cpu: '0.1' } }, overhead: { cpu: '200m' } };
  expect(amounts(spec, 'requests')[0]).toBe(0.3);
});
