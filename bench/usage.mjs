// The busiest Nodes with their hungriest pods, beside the two requests for metrics that any answer to that needs.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { compareKeys } from '../src/kube/object.ts';
import { startMetricsApi } from '../src/sandbox/metricsApi.ts';
import { longestStall, median, msOf, repeat } from './measure.mjs';
import { hex, node, PODS_PER_NODE, pod } from './objects.mjs';

const BUSIEST = `{
  nodes(clusters: ["*"], first: 10, orderBy: [{ field: MEMORY_USED_RATIO, direction: DESC }]) {
    items {
      _cluster name memoryUsedRatio
      pods(first: 3, orderBy: [{ field: MEMORY_USED, direction: DESC }]) { items { name memoryUsed } }
    }
  }
}`;
const LISTS = ['nodes', 'pods'].map((kind) => `/apis/metrics.k8s.io/v1beta1/${kind}`);
const ROUNDS = 7;

/** In the units of metrics-server. */
function usageOf(seed, maxKibibytes) {
  const number = Number.parseInt(hex(seed, 8), 16);
  return { cpu: `${number % 1e9}n`, memory: `${number % maxKibibytes}Ki` };
}

function samplesFor(size) {
  const all = (length, sample) =>
    Array.from({ length }, (_, index) => sample(index)).sort((a, b) => compareKeys(a.metadata, b.metadata));
  const nodes = all(size.nodes, (index) => {
    const hasPods = index < size.pods / PODS_PER_NODE;
    return { metadata: node(index).metadata, usage: usageOf(index, hasPods ? 32e6 : 1e6) };
  });
  const pods = all(size.pods, (index) => {
    const { metadata, spec } = pod(index);
    return {
      metadata: { name: metadata.name, namespace: metadata.namespace, labels: metadata.labels },
      containers: spec.containers.map(({ name }) => ({ name, usage: usageOf(`${index} ${name}`, 1e6) })),
    };
  });
  return { nodes: () => nodes, pods: () => pods };
}

/** curl's own time for the two lists, which it throws away. */
async function downloadMs({ server, certFile, tokens }) {
  const flags = ['-sSf', '--http1.1', '--cacert', certFile, '--oauth2-bearer', tokens.reader, '-w', '%{time_total} '];
  const urls = LISTS.flatMap((path) => ['-o', '/dev/null', server + path]);
  const { stdout } = await promisify(execFile)('curl', [...flags, ...urls]);
  return stdout.split(' ').reduce((sum, seconds) => sum + seconds * 1000, 0);
}

/** It leaves a metrics API that is down, so it comes last. */
export async function busiestNodes({ plane, gateway }, size) {
  const api = await startMetricsApi(plane, samplesFor(size));
  async function ask() {
    const { items } = (await gateway.data(BUSIEST)).nodes;
    const used = items.flatMap(({ pods }) => pods.items.map(({ memoryUsed }) => memoryUsed));
    if (used.length !== 30 || used.includes(null) || !items[9].memoryUsedRatio) throw new Error('Usage is missing.');
  }
  try {
    await ask();
    const stallMs = await longestStall(gateway, ask);
    // The API runs in this process, so a client here would slow it down. The download and the parsing are timed apart.
    const texts = await repeat(2, async (index) => (await plane.client.open({ path: LISTS[index] })).text());
    const parse = () => texts.map((text) => JSON.parse(text));
    const rounds = await repeat(ROUNDS, async () => [await msOf(ask), await downloadMs(plane), await msOf(parse)]);
    const [ours, download, parsing] = [0, 1, 2].map((part) => median(rounds.map((round) => round[part])));
    return { ours, download, apiServer: download + parsing, stallMs };
  } finally {
    await api.stop();
  }
}
