// 200 must mean that real containers run and stay up.
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { NAMESPACES } from '../../src/kube/builtins.ts';
import { exec } from '../support/exec.ts';
import { eventually } from '../support/waiting.ts';
import { WORKLOADS } from '../support/workloads.ts';
import { BEHAVIOURS, collectionOf, manifestOf, realNode, shell } from './support/node.ts';

const { cluster, gateway, pods } = await realNode();
const namespace = await cluster.namespace('verdicts');

/** Three times the default of `settle`, so that a success that should not come has the time to. */
const PATIENCE = 30;
const FAULTS = ['crashes at once', 'crashes late', 'never becomes ready'];

function put(manifest, query, inNamespace = namespace) {
  const path = `${collectionOf(inNamespace, manifest)}/${manifest.metadata.name}`;
  return gateway.rest('PUT', `${path}?${query}`, { body: manifest });
}

const nameOf = (...words) => words.join('-').toLowerCase().replaceAll(' ', '-');

for (const kind of ['Deployment', 'StatefulSet', 'DaemonSet', 'Pod']) {
  test.concurrent(`a ${kind} that works succeeds, once its pod has been ready for 10 s`, async ({ expect }) => {
    const name = nameOf(kind, 'works');
    const { status, json } = await put(manifestOf(kind, name, BEHAVIOURS.works), 'wait=240');
    const answeredAt = Date.now();
    expect([status, json]).toMatchObject([200, { phase: 'SUCCEEDED' }]);
    const [pod] = await pods(namespace, name);
    const [{ ready, state }] = pod.status.containerStatuses;
    expect(ready).toBe(true);
    expect(answeredAt - Date.parse(state.running.startedAt)).toBeGreaterThanOrEqual(10_000);
  });

  test.concurrent.for(FAULTS)(`a ${kind} that %s does not`, async (what, { expect }) => {
    const name = nameOf(kind, what);
    const manifest = manifestOf(kind, name, BEHAVIOURS[what]);
    let answer = await put(manifest, `wait=${PATIENCE}`);
    // A wait that ran out before a slow node had run the container proves nothing.
    const hasRunLongEnough = ({ status: { containerStatuses: [container] = [] } }) =>
      container?.restartCount > 0 || Date.now() - Date.parse(container?.state.running?.startedAt) > 15_000;
    while (answer.json.code === 'WAIT_TIMEOUT' && !(await pods(namespace, name)).some(hasRunLongEnough)) {
      answer = await put(manifest, 'wait=15');
    }
    expect([answer.status, answer.json.code]).toEqual([424, expect.stringMatching(/^(RUN_FAILED|WAIT_TIMEOUT)$/)]);
  });
}

for (const [kind, spec] of Object.entries({ Pod: { pod: { restartPolicy: 'Never' } }, Job: {} })) {
  test.concurrent(`a ${kind} that is not restarted succeeds when it has completed`, async ({ expect }) => {
    const name = nameOf(kind, 'completes');
    expect((await put(manifestOf(kind, name, shell('sleep 2'), spec), 'wait=240')).status).toBe(200);
    expect(await pods(namespace, name)).toMatchObject([{ status: { phase: 'Succeeded' } }]);
  });

  test.concurrent(`a ${kind} that is not restarted fails with its exit code, even after it has settled`, async ({
    expect,
  }) => {
    const manifest = manifestOf(kind, nameOf(kind, 'fails late'), shell('sleep 14; exit 3'), spec);
    const { json } = await put(manifest, 'wait=240');
    expect(json).toMatchObject({ code: 'RUN_FAILED', run: { message: expect.stringContaining('code 3') } });
  });
}

test.concurrent("the guide's curl fails, because this node's image web:2 crashes after 2 s", async ({ expect }) => {
  await cluster.create(NAMESPACES, { metadata: { name: 'shop' } });
  const web = manifestOf('Deployment', 'web', { name: 'web', image: BEHAVIOURS.works.image });
  expect((await put(web, 'wait=240', 'shop')).status).toBe(200);
  await cluster.patch(
    WORKLOADS.Deployment,
    { namespace: 'shop', name: 'web' },
    { spec: { progressDeadlineSeconds: 20 } },
  );

  const [command] = /^curl .*?wait=600'$/ms.exec(readFileSync('docs/scripting.md', 'utf8'));
  const here = command.replace('http://127.0.0.1:4000', gateway.url);
  const { code, stdout } = await exec('sh', ['-c', `${here} --noproxy '*' --oauth2-bearer ${gateway.token}`]).catch(
    (error) => error,
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([22, { code: 'RUN_FAILED' }]);
  await eventually(async () => {
    const containers = (await pods('shop', 'web')).flatMap(({ status }) => status.containerStatuses ?? []);
    expect(containers.map(({ lastState }) => lastState.terminated?.exitCode)).toContain(1);
  });
});
