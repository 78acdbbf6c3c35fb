import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { DEMO_KINDS } from '../../src/sandbox/demoCluster.ts';
import { startDemoFleet } from '../../src/sandbox/demoFleet.ts';
import { gatewayOn, memoryLog } from '../support/gateway.ts';
import { eventually } from '../support/waiting.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const demo = await startDemoFleet(2, { log: memoryLog().log });
afterAll(() => demo.stop());
const options = { ...DEMO_KINDS, auth: 'kubeconfig', kubeconfig: demo.kubeconfig, clusters: ['all'] };
const gateway = (await gatewayOn(demo.home.plane, options)).as(undefined);

const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Checks that each example of docs/screens.md, by its operation's name, answers the question that it is there for. */
const SCREENS = {
  FullestNodes({ nodes: { items } }) {
    const descending = (values) => expect(values).toEqual(values.toSorted((a, b) => b - a));
    expect(items).toHaveLength(10);
    descending(items.map(({ memoryRequestedRatio }) => memoryRequestedRatio));
    for (const { pods } of items) descending(pods.items.map(({ memoryRequested }) => memoryRequested));
    expect(new Set(items.map(({ _cluster }) => _cluster))).toEqual(new Set(['prod', 'staging']));
    const pressed = items.find(({ pressure }) => pressure.includes('MemoryPressure'));
    expect(pressed.pods.items[0]).toMatchObject({ workload: 'StatefulSet/database', memoryRequested: 56 * 2 ** 30 });
  },
  UnhealthyDeployments({ deployments: { items } }) {
    const failing = (reason) => ({
      items: [{ events: { items: expect.arrayContaining([expect.objectContaining({ reason })]) } }],
    });
    expect(items).toMatchObject([
      {
        name: 'checkout',
        failing: failing('BackOff'),
        crashed: { items: [{ logs: expect.stringContaining('fatal: ') }] },
      },
      { name: 'search', failing: failing('Failed'), crashed: { items: [] } },
    ]);
  },
  WhoRunsNginx({ deployments, pods, ...others }) {
    const byNamespace = ['platform', 'shop'].map((value) => ({ value, count: 1 }));
    expect(deployments.byCluster).toEqual(['prod', 'staging'].map((value) => ({ value, count: 2, byNamespace })));
    expect(Object.values(others)).toEqual(Array(4).fill({ items: [], byCluster: [] }));
    expect(pods.byCluster[0].byNamespace[0]).toEqual({
      value: 'shop',
      byWorkload: [{ value: 'Deployment/web', count: 3 }],
    });
  },
  RequestsByTeam({ pods }) {
    expect(pods.groupBy).toContainEqual({ value: 'ml', count: 1, cpu: 6, memory: 20 * 2 ** 30 });
  },
  IngressToZones({ ingress }) {
    const { pods } = ingress.services.items.find(({ name }) => name === 'web');
    expect(pods.items).toMatchObject(Array(3).fill({ ready: true, node: { zone: expect.any(String) } }));
  },
  Search({ gitJobs, nodes }) {
    expect(gitJobs.items).toMatchObject([{ repo: expect.stringContaining('AcmeCorp/Payments-API.git') }]);
    expect(nodes.items).toEqual([{ name: 'worker-5', statusText: 'NotReady' }]);
  },
  MyRights({ viewer, mayGet, mayPatch }) {
    expect([viewer.namespaces, mayGet, mayPatch]).toEqual([expect.arrayContaining(['ci']), true, true]);
  },
};

test.each(Object.keys(SCREENS))('the screen %s', async (name) => {
  const query = blocksOf(readFileSync('docs/screens.md', 'utf8'), 'graphql').find((code) =>
    code.startsWith(`query ${name}`),
  );
  // The demo's workloads take a moment to start, and the broken ones to fail.
  await eventually(async () => SCREENS[name](await gateway.data(query)));
});

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  test.each(blocksOf(text, 'graphql'))('GraphQL example %#', async (query) => {
    const { data, errors } = query.startsWith('subscription')
      ? await gateway.subscribe('ws', query).next()
      : await gateway.graphql(query);
    expect(errors).toBeUndefined();
    expect(Object.values(data)).not.toContain(null);
  });

  test.each(blocksOf(text, 'sh').filter((code) => code.startsWith('curl')))('curl example %#', async (script) => {
    const command = script.replaceAll('http://127.0.0.1:4000', gateway.url);
    const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', command]);
    expect(stdout).toContain('{"');
    expect(stdout).not.toMatch(/"errors"|"status":[45]\d\d/);
  });

  test('its links lead somewhere', () => {
    const links = [...text.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the README's release prints what the README shows", async () => {
  const readme = readFileSync('README.md', 'utf8');
  const release = blocksOf(readme, 'bash').find((code) => code.startsWith('curl'));
  const { stdout } = await promisify(execFile)('bash', ['-c', release.replace('http://127.0.0.1:4000', gateway.url)]);
  expect([stdout]).toEqual(blocksOf(readme, 'text'));
});

// Last, since it moves the pods that the other examples look at.
test("the undo and the drain of docs/actions.md work on the demo, and a budget blocks another Node's drain", async () => {
  const env = { ...process.env, KUBEGATE: gateway.url, BUILD: 'build-7' };
  const run = async (script) => JSON.parse((await promisify(execFile)('bash', ['-c', script], { env })).stdout);
  const [undo, drain] = blocksOf(readFileSync('docs/actions.md', 'utf8'), 'bash');
  const web = '/v1/namespaces/shop/deployments.apps/web';
  await gateway.rest('POST', `${web}/trigger?wait=100&settle=0`);
  expect((await run(undo)).phase).toBe('SUCCEEDED');
  expect((await run(drain)).objects).toContainEqual(expect.objectContaining({ action: 'EVICT', phase: 'SUCCEEDED' }));
  expect((await gateway.rest('GET', `${web}?wait=100&settle=0`)).json.phase).toBe('SUCCEEDED');
  const blocked = await gateway.rest('POST', '/v1/nodes/worker-2/drain?wait=1');
  expect(blocked.json.run.message).toContain('disruption budget database');
});
