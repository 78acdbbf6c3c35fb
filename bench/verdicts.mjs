// How soon a wait ends after the status that decides it, while a thousand others stay open.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import { median, repeat, until } from './measure.mjs';
import { workload } from './objects.mjs';
import { startGateway, using } from './servers.mjs';
import { openWatches } from './subscribers.mjs';

const OPEN_WAITS = 1000;
const VERDICTS = 40;
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

export function verdicts(plane) {
  const [{ spec, status }] = workload(0);
  const dispatcher = new Agent({ headersTimeout: 0 });
  const flags = ['--resources', 'deployments.apps,replicasets.apps', '--max-caller-streams', `${OPEN_WAITS + 1}`];
  return using(startGateway(plane, ...flags), async (gateway) => {
    const wait = (name) =>
      request(`${gateway.url}/v1/namespaces/default/deployments.apps/${name}?wait=600`, {
        headers: gateway.headers,
        dispatcher,
      });
    const waiting = (count) => until(async () => (await gateway.metric('kubegate_subscribers')) === count);
    const names = Array.from({ length: OPEN_WAITS + VERDICTS + 1 }, (_, index) => `rollout-${index}`);
    // No controller runs, so each stays without a status until it is given one.
    for (const name of names)
      await plane.client.json({ method: 'POST', path: DEPLOYMENTS, body: { metadata: { name }, spec } });

    async function verdictMs(others) {
      const name = names.pop();
      const answer = wait(name);
      await waiting(others + 1);
      await sleep(100);
      const sentAt = performance.now();
      await plane.client.json({ method: 'PATCH', path: `${DEPLOYMENTS}/${name}/status`, body: { status } });
      const { statusCode, body } = await answer;
      const ms = performance.now() - sentAt;
      assert.equal(statusCode, 200, await body.text());
      return ms;
    }

    await verdictMs(0);
    const before = await openWatches(plane, 'deployments|replicasets|pods');
    for (const name of names.splice(0, OPEN_WAITS)) wait(name).catch(() => {});
    await waiting(OPEN_WAITS);
    await sleep(3000);
    const times = await repeat(VERDICTS, () => verdictMs(OPEN_WAITS));
    const added = (await openWatches(plane, 'deployments|replicasets|pods')) - before;
    await dispatcher.destroy();
    await plane.client.json({ method: 'DELETE', path: DEPLOYMENTS });
    return { medianMs: median(times), worstMs: Math.max(...times), added };
  });
}
