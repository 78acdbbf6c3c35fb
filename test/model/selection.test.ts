import { expect, test } from 'vitest';
import { servedVersions } from '../../src/model/crd.ts';
import { Selection } from '../../src/model/selection.ts';

const KINDS = [
  'services',
  'secrets',
  'deployments.apps',
  'issuers.cert-manager.io',
  'orders.acme.cert-manager.io',
  'issuers.not-cert-manager.io',
  'secrets.vault.io',
].map((name) => ({ name, plural: name.split('.')[0], group: name.split('.').slice(1).join('.'), version: 'v1' }));

test.each([
  ['all', KINDS.map(({ name }) => name).filter((name) => name !== 'secrets')],
  ['secrets', ['secrets']],
  ['services.v1', ['services']],
  ['Deployments.Apps', ['deployments.apps']],
  ['deployments.v1.apps', ['deployments.apps']],
  ['*.apps', ['deployments.apps']],
  ['*.cert-manager.io', ['issuers.cert-manager.io', 'orders.acme.cert-manager.io']],
  ['deployments', []],
  ['deployments.v2.apps', []],
  ['*.secrets', []],
])('%s selects %j', (entry, expected) => {
  const selection = new Selection([entry]);
  const selected = KINDS.filter((kind) => selection.includes(kind));
  expect(selected.map(({ name }) => name)).toEqual(expected);
  expect(selected.filter(({ group }) => !selection.touches(group))).toEqual([]);
  expect(selection.unmatched(KINDS)).toEqual(expected.length > 0 ? [] : [entry]);
});

test.each(['*', '', 'apps/deployments', 'deploy*.apps', '*.', 'a..b', 'a b'])('%j is refused', (entry) => {
  expect(() => new Selection([entry])).toThrow('names no kind');
});

test('a named version outranks all', () => {
  const selection = new Selection(['all', 'deployments.v1beta1.apps']);
  expect(selection.versionOf({ group: 'apps', plural: 'deployments' }, ['v1', 'v1beta1'])).toBe('v1beta1');
});

test("versions come in Kubernetes' order of preference", () => {
  const order = ['v10', 'v2', 'v1', 'v11beta2', 'v3beta1', 'v1beta10', 'v1beta2', 'v12alpha1', 'next', 'old'];
  const versions = [...order.toSorted().map((name) => ({ name, served: true })), { name: 'v99', served: false }];
  expect(servedVersions({ versions }).map(({ name }) => name)).toEqual(order);
});
