// Queries through the gateway, beside Mesh, the API server and the floor.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FULL, GITJOBS, heartbeat, NODES, nodeName, whileNodesChange } from './data.mjs';
import { median, msOf, rate, repeat, until } from './measure.mjs';
import { startFloor, using } from './servers.mjs';

const ROW = `metadata { name creationTimestamp } status { allocatable nodeInfo { kubeletVersion }
  conditions { type status reason message lastHeartbeatTime lastTransitionTime } }`;
export const OURS = `query($first: Int, $labels: String) { list: nodes(first: $first, labelSelector: $labels) { items { ${ROW} } } }`;
const THEIRS = `query($first: Int, $labels: String) { list: listCoreV1Node(limit: $first, labelSelector: $labels) { items { ${ROW} } } }`;

let serial = 0;
/** A filter that one Node in ten passes, in words that never repeat. */
export const unrepeated = () => ({ first: 50, labels: `pool=pool-${++serial % 10},request!=${serial}` });

/** What all three must agree on. Mesh prints times with milliseconds. */
const rowsOf = ({ items }) =>
  items.map(({ metadata, status }) => ({
    name: metadata.name,
    createdAt: Date.parse(metadata.creationTimestamp),
    allocatable: status.allocatable,
    version: status.nodeInfo.kubeletVersion,
    conditions: status.conditions.map((each) => [
      each.type,
      each.status,
      each.reason,
      each.message,
      Date.parse(each.lastHeartbeatTime),
    ]),
  }));

export async function checkAgreement({ plane, gateway, mesh }) {
  for (const variables of [{ first: 50 }, unrepeated(), {}]) {
    const query = { limit: variables.first, labelSelector: variables.labels };
    const expected = rowsOf(await plane.client.json({ path: NODES, query }));
    assert.equal(expected.length, variables.first ?? FULL.nodes);
    assert.deepEqual(rowsOf((await gateway.data(OURS, variables)).list), expected);
    assert.deepEqual(rowsOf((await mesh.data(THEIRS, variables)).list), expected);
  }
}

export async function pageRate(server, query, variables, seconds) {
  const changing = typeof variables === 'function';
  const body = () => JSON.stringify({ query, variables: changing ? variables() : variables });
  const bytes = (await server.text(query, changing ? variables() : variables)).length;
  return rate(
    { url: `${server.url}/graphql`, headers: server.headers, body: changing ? body : body(), bytes },
    seconds,
  );
}

export async function pages({ plane, gateway, mesh }) {
  const page = { first: 50 };
  const file = join(plane.folder, 'page.json');
  writeFileSync(file, await gateway.text(OURS, page));
  const direct = `${NODES}?limit=50`;
  const bytes = (await (await plane.client.open({ path: direct })).text()).length;
  return whileNodesChange(plane.client, FULL.nodes, async () => ({
    page: {
      ours: await pageRate(gateway, OURS, page),
      floor: await using(startFloor(plane, file), (floor) => pageRate(floor, OURS, page)),
      mesh: await pageRate(mesh, THEIRS, page),
      apiServer: await rate({ url: plane.server + direct, headers: gateway.headers, bytes }),
    },
    filtered: { ours: await pageRate(gateway, OURS, unrepeated), mesh: await pageRate(mesh, THEIRS, unrepeated) },
  }));
}

export function allNodes({ plane, gateway, mesh }) {
  async function afterChange(server, query) {
    const time = await heartbeat(plane.client, 0);
    await until(async () => (await gateway.text(`{ node(name: "${nodeName(0)}") { ${ROW} } }`)).includes(time));
    let text;
    const ms = await msOf(async () => {
      text = await server.text(query, {});
    });
    assert(text.includes(time.slice(0, -1)) && text.includes(nodeName(FULL.nodes - 1)));
    return ms;
  }
  return whileNodesChange(plane.client, FULL.nodes, async () => ({
    ours: median(await repeat(21, () => afterChange(gateway, OURS))),
    mesh: median(await repeat(5, () => afterChange(mesh, THEIRS))),
  }));
}

const FAILED = `{
  failed: gitJobs(where: { jobStatus: { eq: "Failed" } }, orderBy: [{ field: CREATED_AT, direction: DESC }], first: 50) {
    items { namespace name repo commit } }
  all: gitJobs { groupBy(field: JOB_STATUS) { value count } } }`;

async function failedByHand({ as, tokens }) {
  const { items } = await as(tokens.reader).json({ path: GITJOBS });
  const counts = new Map();
  for (const { status } of items) counts.set(status.jobStatus, (counts.get(status.jobStatus) ?? 0) + 1);
  const key = ({ metadata }) => `${metadata.namespace} ${metadata.name}`;
  const newest = items
    .filter(({ status }) => status.jobStatus === 'Failed')
    .sort(
      (a, b) =>
        Date.parse(b.metadata.creationTimestamp) - Date.parse(a.metadata.creationTimestamp) ||
        (key(a) < key(b) ? -1 : 1),
    )
    .slice(0, 50)
    .map(({ metadata: { namespace, name }, spec, status }) => ({
      namespace,
      name,
      repo: spec.git.repo,
      commit: status.commit,
    }));
  return {
    failed: { items: newest },
    all: { groupBy: [...counts].sort((a, b) => b[1] - a[1]).map(([value, count]) => ({ value, count })) },
  };
}

/** A GitJob changes before each try, so that no answer is reused. */
export async function failedGitJobs({ plane, gateway }) {
  assert.deepEqual(await gateway.data(FAILED), await failedByHand(plane));
  const path = '/apis/gitjob.cattle.io/v1/namespaces/team-0/gitjobs/deploy-0/status';
  async function afterChange(work) {
    const commit = `changed-${++serial}-${Date.now()}`;
    await plane.client.json({ method: 'PATCH', path, body: { status: { commit } } });
    await until(async () =>
      (await gateway.text('{ gitJob(namespace: "team-0", name: "deploy-0") { commit } }')).includes(commit),
    );
    return msOf(work);
  }
  return whileNodesChange(plane.client, FULL.nodes, async () => ({
    ours: median(await repeat(41, () => afterChange(() => gateway.data(FAILED)))),
    apiServer: median(await repeat(5, () => afterChange(() => failedByHand(plane)))),
  }));
}
