// Queries through the gateway, beside Mesh and the API server.
import assert from 'node:assert/strict';
import { GITJOBS, heartbeat, NODES, whileChanging } from './data.mjs';
import { median, mediansInTurn, msOf, rate, repeat, until } from './measure.mjs';
import { nodeName } from './objects.mjs';
import { startGateway, startMesh, using } from './servers.mjs';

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

export async function checkAgreement({ plane, gateway, mesh }, size) {
  for (const variables of [{ first: 50 }, unrepeated(), {}]) {
    const query = { limit: variables.first, labelSelector: variables.labels };
    const expected = rowsOf(await plane.client.json({ path: NODES, query }));
    assert.equal(expected.length, variables.first ?? size.nodes);
    assert.deepEqual(rowsOf((await gateway.data(OURS, variables)).list), expected);
    assert.deepEqual(rowsOf((await mesh.data(THEIRS, variables)).list), expected);
  }
}

export async function pageRate(server, query, variables) {
  const changing = typeof variables === 'function';
  const body = () => JSON.stringify({ query, variables: changing ? variables() : variables });
  await server.data(query, changing ? variables() : variables);
  return rate({ url: `${server.url}/graphql`, headers: server.headers, body: changing ? body : body() });
}

export function pages({ plane, gateway, mesh }, size) {
  const page = { first: 50 };
  return whileChanging(plane, size, async () => ({
    page: await mediansInTurn({
      ours: () => pageRate(gateway, OURS, page),
      mesh: () => pageRate(mesh, THEIRS, page),
      apiServer: () => rate({ url: `${plane.server}${NODES}?limit=50`, headers: gateway.headers }),
    }),
    filtered: await mediansInTurn({
      ours: () => pageRate(gateway, OURS, unrepeated),
      mesh: () => pageRate(mesh, THEIRS, unrepeated),
    }),
  }));
}

const TRIES = 7;

/** Each server is new, and has never been asked for a list. Gives its first time, the median of the next seven, and JSON.stringify's. */
export function allNodes(plane, size) {
  async function times(server, query, hasSeen) {
    let bytes;
    const [first, ...rest] = await repeat(1 + TRIES, async () => {
      const time = await heartbeat(plane.client, 0);
      await until(() => hasSeen(time));
      const ms = await msOf(async () => {
        bytes = await server.bytes(query, {});
      });
      assert(bytes.includes(time.slice(0, -1)) && bytes.includes(nodeName(size.nodes - 1)));
      return ms;
    });
    const answer = JSON.parse(bytes);
    const stringify = median(await repeat(TRIES, () => msOf(() => JSON.stringify(answer))));
    return { first, warm: median(rest), stringify };
  }
  const ONE = `{ node(name: "${nodeName(0)}") { status { conditions { lastHeartbeatTime } } } }`;
  return whileChanging(plane, size, async () => ({
    ours: await using(startGateway(plane), (gateway) =>
      times(gateway, OURS, async (time) => (await gateway.text(ONE)).includes(time)),
    ),
    mesh: await using(startMesh(plane), (mesh) =>
      times(mesh, THEIRS, () => mesh.data(`{ readCoreV1Node(name: "${nodeName(0)}") { kind } }`)),
    ),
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
export async function failedGitJobs({ plane, gateway }, size) {
  assert.deepEqual(await gateway.data(FAILED), await failedByHand(plane));
  const path = '/apis/gitjob.cattle.io/v1/namespaces/shop/gitjobs/deploy-0/status';
  async function afterChange(work) {
    const commit = `changed-${++serial}-${Date.now()}`;
    await plane.client.json({ method: 'PATCH', path, body: { status: { commit } } });
    await until(async () =>
      (await gateway.text('{ gitJob(namespace: "shop", name: "deploy-0") { commit } }')).includes(commit),
    );
    return msOf(work);
  }
  return whileChanging(plane, size, async () => ({
    ours: median(await repeat(TRIES, () => afterChange(() => gateway.data(FAILED)))),
    apiServer: median(await repeat(TRIES, () => afterChange(() => failedByHand(plane)))),
  }));
}
