import { expect, test } from 'vitest';
import { normalizeForCache } from '../../src/cluster/connection/objects.ts';
import { NODES } from '../../src/kube/builtins.ts';
import { updatedAt, updatedBy } from '../../src/kube/lastWrite.ts';

const at = (day) => `2040-01-0${day}T00:00:00Z`;
const entry = (manager, day, ...fields) => ({
  manager,
  time: day && at(day),
  fieldsV1: Object.fromEntries(fields.map((field) => [`f:${field}`, {}])),
});

test.each([
  ['the latest, in any order', [entry('b', 3, 'spec'), entry('a', 2, 'metadata')], [at(3), 'b']],
  [
    'not one through the subresource',
    [entry('a', 2, 'spec'), { ...entry('b', 3, 'metadata'), subresource: 'status' }],
    [at(2), 'a'],
  ],
  ['not one of the status alone', [entry('a', 2, 'spec', 'status'), entry('b', 3, 'status')], [at(2), 'a']],
  ['not one with no time', [entry('a', 2, 'spec'), entry('b', undefined, 'spec')], [at(2), 'a']],
  ['the creation, where there is no manager', undefined, [at(1), undefined]],
])('the last write is %s', (_, managedFields, expected) => {
  const object = normalizeForCache(NODES, { metadata: { name: 'a', creationTimestamp: at(1), managedFields } });
  expect([updatedAt(object), updatedBy(object)]).toEqual(expected);
});
