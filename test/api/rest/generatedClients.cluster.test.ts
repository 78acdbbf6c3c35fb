// Clients that real generators make from /openapi.json list, filter, create, trigger and wait.
import { copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controllerOn } from '../../support/controller.ts';
import { crdOf } from '../../support/crds.ts';
import { exec } from '../../support/exec.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { generatePython, generateTypeScript } from '../../support/generators.ts';
import { gitServer } from '../../support/git.ts';
import { simulatedJob } from '../../support/runs.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { workloadStage } from '../../support/workloads.ts';

const PROGRAMS = resolve('test/api/rest/generatedClients');
const cluster = sharedCluster();
const folderWith = scratchFolders();
const repository = await (await gitServer()).repository();

// Names that real CRDs have, and that a generator could take for a keyword, for each other, or for kubegate's own.
const NAMES = ['cluster', 'health', 'value', 'count', 'class', 'from', 'client', 'type', 'a-b', 'a_b', 'aB'];
const spec = { type: 'object', properties: Object.fromEntries(NAMES.map((name) => [name, { type: 'string' }])) };
const additionalPrinterColumns = NAMES.map((name) => ({ name, type: 'string', jsonPath: `.spec.${name}` }));
const crd = crdOf({ group: 'generated.test', kind: 'Awkward', schema: { type: 'object', properties: { spec } } });
Object.assign(crd.spec.versions[0], { additionalPrinterColumns });
await installCrd(cluster.client, crd);
const resources = ['deployments.apps', '*.generated.test'];
const gateway = await gatewayOn(cluster, { resources, writable: resources });
const { text } = await gateway.rest('GET', '/openapi.json');

const CLIENTS = {
  async Python(folder, args, expect) {
    const { warnings, python } = await generatePython(folder, 'openapi.json');
    // It sends JSON, and says so for each operation that would take YAML or a JSON patch as well.
    expect(new Set(warnings)).toEqual(new Set(['Unsupported content type application/yaml', 'Missing schema']));
    return python(join(PROGRAMS, 'main.py'), ...args);
  },
  async TypeScript(folder, args) {
    const compile = await generateTypeScript(folder, 'openapi.json');
    copyFileSync(join(PROGRAMS, 'main.mts'), join(folder, 'main.mts'));
    await compile('main.mts');
    return exec(process.execPath, [join(folder, 'main.mjs'), ...args]);
  },
};

test.concurrent.for(Object.keys(CLIENTS))('a client in %s', async (language, context) => {
  const { namespace, create } = await workloadStage(cluster, { context });
  await Promise.all([controllerOn({ cluster, context, namespace }), create('Deployment', 'web')]);
  const manifests = Object.entries({ site: 'main', broken: 'no-such-branch' }).map(([name, branch]) => ({
    metadata: { name },
    spec: { git: { repo: repository.url, branch }, jobSpec: simulatedJob() },
  }));
  const args = [gateway.url, gateway.token, namespace, JSON.stringify(manifests)];

  const { stdout } = await CLIENTS[language](folderWith({ 'openapi.json': text }), args, context.expect);
  context.expect(JSON.parse(stdout)).toEqual({
    created: 'SUCCEEDED',
    failed: ['RUN_FAILED', 'FAILED'],
    triggered: ['SUCCEEDED', 2, 'TRIGGER'],
    repeated: true,
    rollout: 'SUCCEEDED',
    branch: 'main',
    pages: [['broken'], ['site']],
    byColumn: ['site'],
    byPath: ['broken'],
    groups: [[namespace, 2]],
  });
});
