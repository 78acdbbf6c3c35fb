// How soon a wait ends after the status, or the end of its pods' settling, that decides it, while a thousand others stay open.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';
import { ignoring } from '../src/base/errors.ts';
import { median, repeat, until } from './measure.mjs';
import { workload } from './objects.mjs';
import { startGateway, using } from './servers.mjs';
import { openWatches } from './subscribers.mjs';

const OPEN_WAITS = 1000;
const VERDICTS = 40;
const SETTLE_SECONDS = 1;
const PODS = '/api/v1/namespaces/default/pods';
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

export function verdicts(plane) {
  const [{ spec, status }] = workload(0);
  const dispatcher = new Agent({ headersTimeout: 0 });
  const flags = ['--resources', 'deployments.apps,replicasets.apps', '--max-caller-streams', `${OPEN_WAITS + 1}`];
  return using(startGateway(plane, ...flags), async (gateway) => {
    const wait = (name) =>
      request(`${gateway.url}/v1/namespaces/default/deployments.apps/${name}?wait=600&settle=${SETTLE_SECONDS}`, {
        headers: gateway.headers,
        dispatcher,
      });
    const waiting = (count) => until(async () => (await gateway.metric('kubegate_subscribers')) === count);
    const names = Array.from({ length: OPEN_WAITS + 2 * VERDICTS + 1 }, (_, index) => `rollout-${index}`);
    await plane.client
      .json({
        method: 'POST',
        path: '/api/v1/namespaces/default/serviceaccounts',
        body: { metadata: { name: 'default' } },
      })
      .catch(ignoring('ALREADY_EXISTS'));
    // No controller runs, so each stays without a status until it is given one.
    for (const name of names)
      await plane.client.json({ method: 'POST', path: DEPLOYMENTS, body: { metadata: { name }, spec } });

    /** Gives the Deployment a ready pod, and returns the time in that pod's status. */
    async function readyPod(name) {
      const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: `${name}-abc`, uid: name }];
      const body = {
        metadata: { name, labels: spec.selector.matchLabels, ownerReferences },
        spec: { containers: [{ name: 'main', image: 'web:1' }] },
      };
      const { creationTimestamp } = (await plane.client.json({ method: 'POST', path: PODS, body })).metadata;
      const conditions = [{ type: 'Ready', status: 'True', lastTransitionTime: creationTimestamp }];
      await plane.client.json({ method: 'PATCH', path: `${PODS}/${name}/status`, body: { status: { conditions } } });
      return Date.parse(creationTimestamp);
    }

    async function verdictMs(others, settled = true) {
      const name = names.pop();
      const answer = wait(name);
      await waiting(others + 1);
      // A timestamp stands for a whole second.
      const settlesBy = (await readyPod(name)) + 1000 + SETTLE_SECONDS * 1000;
      if (settled) await sleep(settlesBy - Date.now());
      const decidedAt = settled ? Date.now() : Math.min(settlesBy, Date.now() + SETTLE_SECONDS * 1000);
      await plane.client.json({ method: 'PATCH', path: `${DEPLOYMENTS}/${name}/status`, body: { status } });
      const { statusCode, body } = await answer;
      const ms = Date.now() - decidedAt;
      assert.equal(statusCode, 200, await body.text());
      await plane.client.json({ method: 'DELETE', path: `${PODS}/${name}` });
      return ms;
    }

    await verdictMs(0);
    const before = await openWatches(plane, 'deployments|replicasets|pods');
    for (const name of names.splice(0, OPEN_WAITS)) wait(name).catch(() => {});
    await waiting(OPEN_WAITS);
    await sleep(3000);
    const times = await repeat(VERDICTS, () => verdictMs(OPEN_WAITS));
    const afterSettling = await repeat(VERDICTS, () => verdictMs(OPEN_WAITS, false));
    const added = (await openWatches(plane, 'deployments|replicasets|pods')) - before;
    await dispatcher.destroy();
    await plane.client.json({ method: 'DELETE', path: DEPLOYMENTS });
    return {
      medianMs: median(times),
      worstMs: Math.max(...times),
      settling: { medianMs: median(afterSettling), worstMs: Math.max(...afterSettling) },
      added,
    };
  });
}
