import { expect, test } from 'vitest';
import { shortName } from '../../../src/dashboard/view/clusterNames.ts';

const arn = (region, account, name) => `arn:aws:eks:${region}:${account}:cluster/${name}`;

test.each([
  [
    [arn('eu-west-1', 1, 'prod'), 'gke_acme_europe-west4_dev', 'team/a:b'],
    ['prod', 'dev', 'team/a:b'],
  ],
  [
    [arn('eu-west-1', 1, 'prod'), arn('us-east-1', 1, 'prod')],
    ['prod (eu-west-1)', 'prod (us-east-1)'],
  ],
  [
    [arn('eu-west-1', 1, 'main'), arn('eu-west-1', 2, 'main')],
    ['main (1)', 'main (2)'],
  ],
  [
    ['prod', arn('eu-west-1', 1, 'prod')],
    ['prod', 'prod (eu-west-1, 1)'],
  ],
])('%j are short, and still differ', (names, expected) => {
  expect(names.map((name) => shortName(name, names))).toEqual(expected);
});
