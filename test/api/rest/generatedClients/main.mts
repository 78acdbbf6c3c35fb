// Uses the types that openapi-typescript generated, and prints what it saw as JSON.
import createClient from 'openapi-fetch';
import type { components, operations, paths } from './kubegate.js';

declare const process: { argv: string[] };

const [baseUrl, token, namespace, manifests] = process.argv.slice(2);
const [site, broken]: components['schemas']['GitJob'][] = JSON.parse(manifests);
const client = createClient<paths, `application/${string}`>({
  baseUrl,
  headers: { authorization: `Bearer ${token}` },
  querySerializer: { object: { style: 'form', explode: true } },
});
const GITJOBS = '/v1/namespaces/{namespace}/gitjobs';
const path = { namespace, name: 'site' };

const list = async (query: operations['listGitJob']['parameters']['query']) =>
  (await client.GET(GITJOBS, { params: { path, query } })).data;
const names = async (query: Parameters<typeof list>[0]) => (await list(query))?.items.map(({ name }) => name);
const create = (body: typeof site) => client.POST(GITJOBS, { params: { path, query: { wait: 60 } }, body });
const trigger = (wait?: number) =>
  client.POST(`${GITJOBS}/{name}/trigger`, {
    params: { path, query: { wait }, header: { 'Idempotency-Key': 'build-1' } },
    body: { env: { TARGET: 'eu' } },
  });
const phaseOf = (answer?: components['schemas']['kubegate.ObjectRun'] | { kind?: unknown }) =>
  answer && 'phase' in answer ? answer.phase : undefined;

const created = await create(site);
const { error } = await create(broken);
const id = (await trigger()).data?.id ?? '';
const finished = await client.GET(`${GITJOBS}/{name}/runs/{id}`, {
  params: { path: { ...path, id }, query: { wait: 60 } },
});
const rollout = await client.PATCH('/v1/namespaces/{namespace}/deployments.apps/{name}', {
  params: { path: { namespace, name: 'web' }, query: { wait: 60 } },
  headers: { 'content-type': 'application/strategic-merge-patch+json' },
  body: { spec: { template: { spec: { containers: [{ name: 'main', image: 'web:2' }] } } } },
});
const firstPage = await list({ first: 1 });
const { data: stored } = await client.GET(`${GITJOBS}/{name}`, { params: { path } });

// @ts-expect-error A name is text, which has no such operator.
export const refused = () => list({ 'where.name.gte': 'a' });

console.log(
  JSON.stringify({
    created: phaseOf(created.data),
    failed: [error?.code, error?.run?.phase],
    triggered: [finished.data?.phase, finished.data?.generation, finished.data?.cause],
    repeated: (await trigger(60)).data?.id === id,
    rollout: phaseOf(rollout.data),
    branch: stored && 'spec' in stored ? stored.spec?.git?.branch : undefined,
    pages: [firstPage?.items.map(({ name }) => name), await names({ after: firstPage?.pageInfo.endCursor ?? '' })],
    byColumn: await names({ 'where.name.startsWith': 'si' }),
    byPath: await names({ wherePaths: { 'where.spec.git.branch.ne': 'main' } }),
    groups: (await list({ groupBy: 'namespace' }))?.items.map(({ value, count }) => [value, count]),
  }),
);
