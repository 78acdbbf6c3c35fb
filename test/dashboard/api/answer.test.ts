import { expect, test } from 'vitest';
import { distinctProblems } from '../../../src/dashboard/api/answer.ts';

const refusal = (message, path, cluster) => ({ message, path, extensions: { code: 'FORBIDDEN', cluster } });

test("a row's errors are told once, with every cluster that has them", () => {
  const data = { list: { items: ['prod', 'prod', 'dev', 'edge'].map((_cluster) => ({ _cluster })) } };
  const at = (row, field) => ['list', 'items', row, field];
  const errors = [
    refusal('No pods.', at(0, 'requested')),
    refusal('No pods here either.', at(1, 'requested')),
    refusal('Cluster "dev": No pods.', at(2, 'requested'), 'dev'),
    refusal('No Jobs.', at(0, 'run')),
  ];
  expect(distinctProblems({ data, errors })).toEqual([
    { code: 'FORBIDDEN', message: 'No pods.', clusters: ['dev', 'prod'] },
    { code: 'FORBIDDEN', message: 'No Jobs.', clusters: ['prod'] },
  ]);
});

test('an error with no place is of the cluster that was asked', () => {
  expect(distinctProblems({ errors: [refusal('No.')] }, 'dev')).toMatchObject([{ clusters: ['dev'] }]);
});
