import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { Backoff } from '../../backoff.ts';
import { type Container, NODES, type Node, PODS, type Pod, type PodStatus } from '../../builtins.ts';
import { Reflector } from '../../cluster/cache/reflector.ts';
import type { KubeClient, KubeRequest } from '../../cluster/connection/client.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { hasCode, messageOf } from '../../errors.ts';
import { serveLogs } from './logs.ts';
import { SimulatedPod } from './pod.ts';
import { fits, isReady } from './scheduling.ts';
import { EXIT_ANNOTATION, type Script, scriptOf } from './script.ts';

export interface NodeManifest extends Pick<Node, 'spec' | 'status'> {
  metadata: { name: string; labels?: Record<string, string> };
}

export interface KubeletOptions {
  plane: { client: KubeClient; certFile: string; keyFile: string };
  log: Logger;
  /** The Nodes to create and stand in for; Ready unless they say otherwise. Pods on other Nodes are left alone. */
  nodes: NodeManifest[];
  /** Default: all namespaces. */
  namespace?: string | undefined;
  /** Overrides what a container's own variables say that it does. */
  script?: (pod: Pod, container: Container) => Partial<Script> | undefined | Promise<Partial<Script> | undefined>;
}

export interface Kubelet {
  stop(): Promise<void>;
}

/** Stands in for the scheduler and the kubelets: binds pods, moves their status and serves logs. It runs nothing. */
export async function startKubelet(options: KubeletOptions): Promise<Kubelet> {
  const { plane, log, namespace } = options;
  const { client } = plane;
  const stopping = new AbortController();
  const running = new Map<string, SimulatedPod>();
  const server = await serveLogs(plane, (key, container) =>
    running.get(pods.store.objects.get(key)?.metadata.uid ?? '')?.logs.get(container),
  );
  const nodes = new Reflector<Node>(NODES, { client, log });
  const pods = new Reflector<Pod>(PODS, { client, log, namespace });
  const ownNode = (name = ''): Node | undefined =>
    options.nodes.some(({ metadata }) => metadata.name === name) ? nodes.store.objects.get({ name }) : undefined;
  let turn = 0;

  /** Outlasts an API server that is away. Any other refusal means that the pod has moved on. */
  async function send(pod: Pod, subresource: string | undefined, request: Omit<KubeRequest, 'path'>): Promise<void> {
    const { signal } = stopping;
    for (const backoff = new Backoff(100, 2000); !signal.aborted; await backoff.wait(signal)) {
      try {
        return void (await client.json({ ...request, path: resourcePath(PODS, pod.metadata, subresource) }));
      } catch (error) {
        if (!hasCode(error, 'UNAVAILABLE', 'OUTCOME_UNKNOWN')) return log.debug(messageOf(error));
      }
    }
  }

  const report = (pod: Pod, status: PodStatus): Promise<void> =>
    send(pod, 'status', { method: 'PATCH', body: { metadata: { uid: pod.metadata.uid }, status } });

  async function schedule(pod: Pod): Promise<void> {
    const candidates = options.nodes.flatMap(({ metadata }) => ownNode(metadata.name) ?? []).filter(fits(pod));
    const node = candidates[turn++ % candidates.length];
    const { name, uid } = pod.metadata;
    if (node) {
      const body = { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { name: node.metadata.name } };
      await send(pod, 'binding', { method: 'POST', body });
    } else if (nodes.store.state === 'ready' && !pod.status?.conditions) {
      const message = `0/${options.nodes.length} nodes are available.`;
      await report(pod, { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }] });
    }
  }

  async function sync(pod: Pod): Promise<void> {
    const { uid, deletionTimestamp, annotations } = pod.metadata;
    if (!pod.spec?.nodeName) return deletionTimestamp ? undefined : schedule(pod);
    const node = ownNode(pod.spec.nodeName);
    if (!node || !isReady(node)) return;
    if (deletionTimestamp) {
      running.get(uid)?.interrupt();
      await running.get(uid)?.ended;
      return send(pod, undefined, { method: 'DELETE', body: { gracePeriodSeconds: 0, preconditions: { uid } } });
    }
    if (!running.has(uid) && pod.status?.phase === 'Pending') {
      const script = async (container: Container): Promise<Script> => ({
        ...scriptOf(pod, container),
        ...(await options.script?.(pod, container)),
      });
      running.set(uid, new SimulatedPod(pod, { script, report: (status) => report(pod, status) }));
    }
    if (annotations?.[EXIT_ANNOTATION]) running.get(uid)?.interrupt(Number(annotations[EXIT_ANNOTATION]) || 0);
  }

  const syncAll = (): void => pods.store.objects.all().forEach(sync);
  nodes.store.listen((event) => (!('object' in event) || ownNode(event.object.metadata.name)) && syncAll());
  pods.store.listen((event) => {
    if (!('object' in event)) return syncAll();
    if (event.type !== 'deleted') return void sync(event.object);
    running.get(event.object.metadata.uid)?.interrupt();
    running.delete(event.object.metadata.uid);
  });

  async function stop(): Promise<void> {
    stopping.abort();
    pods.stop();
    nodes.stop();
    for (const pod of running.values()) pod.interrupt();
    server.close();
    server.closeAllConnections();
    await Promise.all([...running.values()].map((pod) => pod.ended));
  }

  try {
    for (const node of options.nodes) await register(client, node, (server.address() as AddressInfo).port);
    await nodes.store.until(() => options.nodes.every(({ metadata }) => ownNode(metadata.name)), 10_000);
    return { stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function register(client: KubeClient, node: NodeManifest, port: number): Promise<unknown> {
  const status = {
    conditions: [{ type: 'Ready', status: 'True' }],
    ...node.status,
    addresses: [
      { type: 'InternalIP', address: '127.0.0.1' },
      { type: 'Hostname', address: node.metadata.name },
    ],
    daemonEndpoints: { kubeletEndpoint: { Port: port } },
  };
  return client.json({ method: 'POST', path: resourcePath(NODES), body: { ...node, status } });
}
