import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Relay from 'relay-runtime';
import { expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { exec } from '../../support/exec.ts';
import { fleetOf } from '../../support/fleet.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const require = createRequire(import.meta.url);
const cluster = sharedCluster();
const namespace = await cluster.namespace();
const NAMES = ['a', 'b', 'c'];
for (const name of NAMES) await cluster.create(GITJOBS, aGitJob(namespace, name));
const fleet = await fleetOf({ east: cluster, west: cluster });
const gateway = await gatewayOn(cluster, { ...fleet.options, shareTokens: true });

/** The manual's fragments, and the first of them over several kinds. */
const [jobs, job] = /^graphql`(.*?)`.*?^graphql`(.*?)`/ms.exec(readFileSync('docs/clients.md', 'utf8')).slice(1);
const objects = jobs.replaceAll(/\bJobs/g, 'Objects').replace('gitJobs(', 'gitJobs: objects(resources: ["gitjobs"], ');

const project = join(cluster.folder, unique('relay'));
mkdirSync(join(project, 'src'), { recursive: true });
writeFileSync(join(project, 'schema.graphql'), (await gateway.rest('GET', '/schema.graphql')).text);
const config = { src: 'src', schema: 'schema.graphql', language: 'javascript', eagerEsModules: false };
writeFileSync(join(project, 'relay.config.json'), JSON.stringify(config));
for (const [module, text] of Object.entries({ Jobs: jobs, Job: job, Objects: objects }))
  writeFileSync(join(project, `src/${module}.js`), `graphql\`${text}\`;`);
await exec(require('relay-compiler'), ['--noWatchman'], { cwd: project }).catch(({ stdout, stderr }) =>
  Promise.reject(new Error(stdout + stderr)),
);
const compiled = (name) => require(join(project, `src/__generated__/${name}.graphql.js`));

/** Gives a function that sends a request through one Relay store, and then reads the fragment from that store. */
function loaderOf(fragment, request) {
  const network = Relay.Network.create(async ({ text }, variables) => ({ data: await gateway.data(text, variables) }));
  const environment = new Relay.Environment({ network, store: new Relay.Store(new Relay.RecordSource()) });
  return async (variables) => {
    const root = await Relay.fetchQuery(environment, request, variables).toPromise();
    return environment.lookup(Relay.getSelector(fragment, root)).data;
  };
}

test.each([
  ['Jobs', 'forward'],
  ['Jobs', 'backward'],
  ['Objects', 'forward'],
  ['Objects', 'backward'],
])('Relay pages %s %s across clusters', async (module, direction) => {
  const fragment = compiled(`${module}_list`);
  // These are the steps of usePaginationFragment, which needs React only to run them.
  const { paginationRequest, paginationMetadata } = Relay.getPaginationMetadata(fragment, 'test');
  const load = loaderOf(fragment, paginationRequest);
  async function page(from) {
    const variables = Relay.getPaginationVariables(direction, 4, from, { namespace }, {}, paginationMetadata);
    const { edges, pageInfo } = (await load(variables)).gitJobs;
    return { shown: edges.map(({ node }) => `${node.name} ${node._cluster}`), pageInfo };
  }

  const [more, cursor] = direction === 'forward' ? ['hasNextPage', 'endCursor'] : ['hasPreviousPage', 'startCursor'];
  const all = NAMES.flatMap((name) => [`${name} east`, `${name} west`]);
  const start = await page(null);
  expect([start.shown, start.pageInfo[more]]).toEqual([direction === 'forward' ? all.slice(0, 4) : all.slice(2), true]);
  const whole = await page(start.pageInfo[cursor]);
  expect([whole.shown, whole.pageInfo[more]]).toEqual([all, false]);
});

test('Relay refetches one object by its key', async () => {
  const fragment = compiled('Job_detail');
  const load = loaderOf(fragment, Relay.getRefetchMetadata(fragment, 'test').refetchableRequest);
  const branch = async () => (await load({ cluster: 'west', namespace, name: 'a' })).gitJob.branch;
  expect(await branch()).not.toBe('moved');
  await cluster.patch(GITJOBS, { namespace, name: 'a' }, { spec: { git: { branch: 'moved' } } });
  await expect.poll(branch).toBe('moved');
});
