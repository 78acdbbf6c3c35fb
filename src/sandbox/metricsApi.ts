// Stands in for metrics-server, as an aggregated API behind the real API server, which checks each caller's rights.
// Like metrics-server it has no watch, ignores `limit`, and builds each answer afresh. It takes no selectors.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { pause } from '../base/backoff.ts';
import type { KubeClient } from '../cluster/connection/client.ts';
import { groupVersionPath, resourcePath } from '../cluster/connection/paths.ts';
import { SERVICES } from '../kube/builtins.ts';
import { METRICS_API, type Metrics, NODE_METRICS, POD_METRICS } from '../kube/metrics.ts';
import { apiVersionOf } from '../kube/object.ts';

/** The latest samples, in the order of their namespaces and names. */
export interface Measurements {
  nodes(): readonly Metrics[];
  pods(): readonly Metrics[];
}

const KINDS = [NODE_METRICS, POD_METRICS];
const PATH = groupVersionPath(METRICS_API);
const ROUTE = new RegExp(`^${PATH}(?:/namespaces/([^/]+))?/(nodes|pods)(?:/([^/]+))?$`);
const API_SERVICES = '/apis/apiregistration.k8s.io/v1/apiservices';
const AVAILABLE_TIMEOUT_MS = 120_000;

/** Resolves once the API server passes requests on. After `stop` the API stays registered, and is down. */
export async function startMetricsApi(
  plane: { client: KubeClient; certFile: string; keyFile: string },
  measurements: Measurements,
  signal?: AbortSignal,
): Promise<{ stop(): Promise<void> }> {
  const tls = { cert: readFileSync(plane.certFile), key: readFileSync(plane.keyFile) };
  const server = createServer(tls, ({ url = '' }, response) => {
    const body = answerTo(url.split('?')[0] ?? '', measurements);
    const missing = { apiVersion: 'v1', kind: 'Status', status: 'Failure', reason: 'NotFound', code: 404 };
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(body ?? missing));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = async (): Promise<void> => server.close().closeAllConnections();
  try {
    await register(plane.client, (server.address() as AddressInfo).port, signal);
    return { stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function answerTo(path: string, measurements: Measurements): object | undefined {
  const apiVersion = apiVersionOf(METRICS_API);
  if (path === PATH) {
    const verbs = ['get', 'list'];
    const resources = KINDS.map(({ plural, kind, namespaced }) => ({ name: plural, kind, namespaced, verbs }));
    return { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: apiVersion, resources };
  }
  const [, namespace, plural, name] = ROUTE.exec(path) ?? [];
  const kind = KINDS.find((each) => each.plural === plural)?.kind;
  if (!kind) return undefined;
  const timestamp = new Date().toISOString().replace(/\.\d+/, '');
  const items = measurements[plural as keyof Measurements]()
    .filter(({ metadata }) => namespace === undefined || metadata.namespace === namespace)
    .map(({ metadata: { name, namespace, labels }, usage, containers }) => ({
      metadata: { name, namespace, creationTimestamp: timestamp, labels },
      timestamp,
      window: '15s',
      usage,
      containers,
    }));
  if (name === undefined) return { kind: `${kind}List`, apiVersion, metadata: {}, items };
  const item = items.find(({ metadata }) => metadata.name === name);
  return item && { kind, apiVersion, ...item };
}

async function register(client: KubeClient, port: number, signal: AbortSignal | undefined): Promise<void> {
  const service = { namespace: 'kube-system', name: 'metrics-server' };
  const create = (path: string, body: object): Promise<unknown> => client.json({ method: 'POST', path, body, signal });
  await create(resourcePath(SERVICES, { namespace: service.namespace }), {
    metadata: service,
    spec: { type: 'ExternalName', externalName: '127.0.0.1' },
  });
  await create(API_SERVICES, {
    metadata: { name: `${METRICS_API.version}.${METRICS_API.group}` },
    spec: {
      ...METRICS_API,
      groupPriorityMinimum: 100,
      versionPriority: 100,
      insecureSkipTLSVerify: true,
      service: { ...service, port },
    },
  });
  for (const deadline = Date.now() + AVAILABLE_TIMEOUT_MS; ; await pause(100, signal)) {
    try {
      return void (await client.json({ path: PATH, signal }));
    } catch (error) {
      if (signal?.aborted || Date.now() > deadline) throw error;
    }
  }
}
