import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { expect, test } from 'vitest';
import { printSdl } from '../../../src/api/graphql/schema/print.ts';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { runCli } from '../../support/cli.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, object, text } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';

const cluster = sharedCluster();
const group = `${unique('printed')}.test`;
const schemaWith = (...args) => runCli(['schema', '--kubeconfig', cluster.kubeconfig, ...args]);

test('kubegate schema prints what serve offers, byte for byte, however the flags are ordered', async () => {
  const description = 'With """quotes""", a \\ and\n  an indented line.';
  await installCrd(
    cluster.client,
    crdOf({ group, kind: 'Widget', schema: object({ spec: { ...text, description } }) }),
  );
  const resources = ['*.apps', '*.rbac.authorization.k8s.io', 'services', `*.${group}`];
  const [first, second, gateway] = await Promise.all([
    schemaWith('--resources', resources.join(), '--writable', 'all'),
    schemaWith('--writable', 'all', '--resources', resources.toReversed().join(', ')),
    gatewayOn(cluster, { resources, writable: ['all'] }),
  ]);
  expect([first.code, first.stderr]).toEqual([0, '']);
  expect(first.stdout).toContain('createDeployment(');
  expect(second.stdout).toBe(first.stdout);
  expect(printSdl(buildClientSchema(await gateway.data(getIntrospectionQuery())))).toBe(first.stdout);
});

test('an entry that matches nothing is a warning beside the SDL, not in it', async () => {
  const { code, stdout, stderr } = await schemaWith('--resources', 'deployments');
  expect([code, stdout.includes('matches no served kind')]).toEqual([0, false]);
  expect(stderr).toContain('matches no served kind');
});
