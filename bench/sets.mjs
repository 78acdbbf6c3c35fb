// Apply sets beside `kubectl apply --server-side`, and how long another caller waits meanwhile.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { request } from 'undici';
import { stringify } from 'yaml';
import { besideBystander } from './bystander.mjs';
import { median, msOf, repeat } from './measure.mjs';
import { workload } from './objects.mjs';
import { startGateway, using } from './servers.mjs';

const KINDS = 'deployments.apps,services,configmaps,serviceaccounts';
const [SMALL, LARGE] = [200, 2000];

/** Applications of four objects each. The Services are headless, since the sandbox has few addresses. */
function manifests(count) {
  const application = (index) => {
    const metadata = { name: `app-${index}` };
    return [
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'app.conf': `listen ${index};\n`.repeat(20) } },
      { apiVersion: 'v1', kind: 'Service', metadata, spec: { clusterIP: 'None', ports: [{ port: 80 }] } },
      { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec: workload(index)[0].spec },
    ];
  };
  return Array.from({ length: count / 4 }, (_, index) => application(index))
    .flat()
    .map((object) => stringify(object))
    .join('---\n');
}

export function applySets(plane, rounds = 3) {
  const flags = ['--resources', KINDS, '--writable', KINDS, '--max-set-objects', `${LARGE}`];
  const common = ['--kubeconfig', plane.kubeconfig, '--cache-dir', plane.folder];
  const kubectl = (...args) => promisify(execFile)(join(plane.bin, 'kubectl'), [...common, ...args]);
  let namespaces = 0;

  /** Applies twice in a new namespace, and empties it, so that later parts find the cluster as they expect it. */
  async function twice(apply) {
    const namespace = `sets-${++namespaces}`;
    await kubectl('create', 'namespace', namespace);
    const times = {
      first: await msOf(() => apply(namespace, 'CREATE')),
      again: await msOf(() => apply(namespace, 'UNCHANGED')),
    };
    for (const kind of KINDS.split(',')) {
      const [plural, group] = kind.split('.');
      await plane.client.json({
        method: 'DELETE',
        path: `${group ? `/apis/${group}` : '/api'}/v1/namespaces/${namespace}/${plural}`,
      });
    }
    return times;
  }

  return using(startGateway(plane, ...flags), (gateway) => {
    const [small, large, file] = [manifests(SMALL), manifests(LARGE), join(plane.folder, 'set.yaml')];
    writeFileSync(file, small);
    const headers = { authorization: `Bearer ${plane.tokens.admin}`, 'content-type': 'application/yaml' };
    const put = (body) => async (namespace, action) => {
      const answer = await request(`${gateway.url}/v1/namespaces/${namespace}/applysets/bench`, {
        method: 'PUT',
        headers,
        body,
      });
      const run = await answer.body.json();
      assert.equal(answer.statusCode, 202, run.detail);
      assert.deepEqual([...new Set(run.objects.map((object) => object.action))], [action]);
    };
    const ways = {
      ours: put(small),
      kubectl: (namespace) => kubectl('apply', '--server-side', '-n', namespace, '-f', file),
      large: put(large),
    };
    return besideBystander(gateway, async () => {
      // The first round fills kubectl's cache of schemas, and compiles the gateway's code.
      for (const name of ['ours', 'kubectl']) await twice(ways[name]);
      const all = await repeat(rounds, () => repeat(3, (index) => twice(Object.values(ways)[index])));
      const medians = (index) =>
        Object.fromEntries(['first', 'again'].map((time) => [time, median(all.map((round) => round[index][time]))]));
      return Object.fromEntries(Object.keys(ways).map((name, index) => [name, medians(index)]));
    });
  });
}
