import { expect, test } from 'vitest';
import { cachesToGiveUp } from '../../../src/cluster/cache/memoryGuard.ts';

const LIMIT = 1000;
const cache = (name, bytes, filling = false) => ({ name, bytes, filling });
const [nodes, pods] = [cache('nodes', 20), cache('pods', 600)];

test.each([
  ['nothing while there is room', 700, [nodes, cache('events', 500, true)], []],
  ['one that is filling, before a larger one that is in use', 900, [pods, cache('events', 50, true)], ['events']],
  ['no small one for being the last to come', 750, [pods, cache('namespaces', 5, true)], []],
  ['the largest in use when it has grown too far', 810, [nodes, pods, cache('namespaces', 5, true)], ['pods']],
  ['nothing when something else fills the heap', 900, [cache('nodes', 5)], []],
  ['a tenth of a fleet at a time', 900, Array.from({ length: 20 }, (_, at) => cache(at, 40 + at)), [19, 18]],
])('gives up %s', (_, used, caches, names) => {
  expect(cachesToGiveUp(caches, used, LIMIT).map(({ name }) => name)).toEqual(names);
});
