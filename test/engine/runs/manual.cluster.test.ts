// The manual's examples about runs that need more than the demo, taken from its pages as printed.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { JOBS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { text } from '../../support/crds.ts';
import { exec } from '../../support/exec.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, customKind, failed, runIn, succeeded, superseded, verdict } from '../../support/objectRuns.ts';
import { oidcProvider } from '../../support/oidcProvider.ts';
import { eventually } from '../../support/waiting.ts';
import { workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const provider = await oidcProvider();

/** The first code block of a page that has this text. */
const example = (page, having) =>
  [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```\w+\n(.*?)^```/gms)].find(([, code]) =>
    code.includes(having),
  )[1];

test('the CI job signs in, deploys and tests with just the rights shown, and stops at a failure', async () => {
  const stage = await workloadStage(cluster);
  const { namespace } = stage;
  const containers = [{ name: 'web', image: 'web:1' }];
  await stage.create('Deployment', 'web', { pod: { containers } });
  await stage.create('CronJob', 'smoke-test', { env: { SIMULATE_SECONDS: 0 } });
  const rights = example('scripting', 'kind: Role').replaceAll('namespace: shop', `namespace: ${namespace}`);
  await cluster.kubectl(['apply', '-f', '-'], rights);
  const user = 'github:repo:acme/shop:ref:refs/heads/main';
  await eventually(() => cluster.kubectl(['get', 'deployment/web', '-n', namespace, '--as', user]));

  const [{ issuer: _, ...rules }] = parse(example('access', 'repository_owner')).jwt;
  const kinds = ['deployments.apps', 'cronjobs.batch'];
  const authenticationConfig = provider.authenticationConfig([provider.authenticator(rules)]);
  const gateway = await gatewayOn(cluster, { resources: kinds, writable: kinds, authenticationConfig });
  const job = {
    sub: 'repo:acme@123456/shop@7:environment:production',
    repository: 'acme/shop',
    repository_owner_id: '123456',
    ref: 'refs/heads/main',
    event_name: 'push',
  };
  const tokens = createServer(async ({ url }, response) => {
    const aud = new URLSearchParams(url).get('audience');
    response.end(JSON.stringify({ value: await provider.sign({ aud, ...job }) }));
  });
  await once(tokens.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void tokens.close());

  const [{ run }] = parse(example('scripting', 'id-token: write')).jobs.deploy.steps;
  const step = (IMAGE, GITHUB_RUN_ID) =>
    exec('bash', ['-eo', 'pipefail', '-c', run.replace('namespaces/shop', `namespaces/${namespace}`)], {
      env: {
        PATH: process.env.PATH,
        KUBEGATE: gateway.url,
        IMAGE,
        GITHUB_RUN_ID,
        ACTIONS_ID_TOKEN_REQUEST_URL: `http://127.0.0.1:${tokens.address().port}/token?version=2`,
      },
    });
  expect((await step('web:2', '1')).stdout.match(/"phase":"\w+"/g)).toEqual(Array(2).fill('"phase":"SUCCEEDED"'));
  expect((await stage.read('Deployment', 'web')).spec.template.spec.containers).toMatchObject([{ image: 'web:2' }]);

  await cluster.kubectl(['patch', 'deployment/web', '-n', namespace, '-p', '{"spec":{"progressDeadlineSeconds":1}}']);
  await expect(step('web:missing', '2')).rejects.toMatchObject({
    code: 22,
    stdout: expect.stringContaining('RUN_FAILED'),
  });
  expect(await cluster.list(JOBS, { namespace })).toHaveLength(1);
});

test("the plug-in gives a Backup health and a trigger, and no earlier result passes for a run's", async () => {
  const status = { request: text, result: text, error: text, snapshot: text };
  const backups = await customKind(cluster, {
    group: 'ops.example.com',
    kind: 'Backup',
    spec: { request: text, full: { type: 'boolean' } },
    status,
  });
  const { default: plugins } = await import(
    `data:text/javascript,${encodeURIComponent(example('plugins', 'backups'))}`
  );
  const gateway = await gatewayOn(cluster, { resources: [backups.resource], writable: [backups.resource], plugins });
  const { metadata } = await cluster.create(backups, {
    metadata: { namespace: await cluster.namespace(), name: 'db' },
  });
  const path = `/v1/namespaces/${metadata.namespace}/${backups.resource}/db`;
  async function report(status) {
    const { request } = (await cluster.get(backups, metadata)).spec;
    await cluster.patch(backups, metadata, { status: { request, ...status } }, 'status');
  }

  const first = await gateway.rest('POST', `${path}/trigger`);
  await report({ result: 'Done', snapshot: 's1' });
  const done = await again(gateway, first);
  expect([verdict(done), runIn(done).revision]).toEqual([succeeded(), 's1']);

  const second = await gateway.rest('POST', `${path}/trigger?wait=0`);
  expect(runIn(second).phase).toBe('PENDING');
  expect(verdict(await again(gateway, first))).toEqual(superseded('spec.request'));
  await report({ result: 'Failed', error: 'Disk full' });
  expect(verdict(await again(gateway, second))).toEqual(failed('Disk full'));
  expect((await gateway.rest('PATCH', `${path}?wait=5`, { body: { spec: {} } })).json.detail).toContain('Trigger one');
  const mutation = `mutation { it: triggerOpsExampleComBackup(namespace: "${metadata.namespace}", name: "db") { phase } }`;
  expect((await gateway.data(mutation)).it).toEqual({ phase: 'PENDING' });
});
