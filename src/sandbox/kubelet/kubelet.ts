// Stands in for kube-scheduler and for the kubelets of some Nodes, under a real control plane. It binds pods, moves
// their status as their scripts say (script.ts), serves their logs and confirms their deletion. It runs no command.
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { Reflector } from '../../cluster/cache/reflector.ts';
import type { KubeClient } from '../../cluster/connection/client.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { type Container, NODES, type Node, PODS, type Pod } from '../../kube/builtins.ts';
import { hasEnded } from '../../kube/status.ts';
import type { Measurements } from '../metricsApi.ts';
import { serveLogs } from './logs.ts';
import { SimulatedPod } from './pod.ts';
import { PodApi } from './podApi.ts';
import { isReady, place } from './scheduling.ts';
import { EXIT_ANNOTATION, READY_ANNOTATION, type Script, scriptOf } from './script.ts';
import { simulatedUsage } from './usage.ts';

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
  /** Overrides what a container's own image and variables say that it does. It is asked before each start. */
  script?: (pod: Pod, container: Container) => Partial<Script> | undefined | Promise<Partial<Script> | undefined>;
}

export interface Kubelet {
  usage: Measurements;
  stop(): Promise<void>;
}

export async function startKubelet(options: KubeletOptions): Promise<Kubelet> {
  const { plane, log, namespace } = options;
  const { client } = plane;
  const stopping = new AbortController();
  const api = new PodApi(client, log, stopping.signal);
  const running = new Map<string, SimulatedPod>();
  /** By pod uid: the Node chosen for it, which counts before the watch shows the binding. */
  const bound = new Map<string, string>();
  const server = await serveLogs(plane, (key, name, previous) => {
    const pod = running.get(pods.store.objects.get(key)?.metadata.uid ?? '');
    return pod?.containers.find(({ spec }) => spec.name === name)?.log(previous);
  });
  const nodes = new Reflector<Node>(NODES, { client, log });
  const pods = new Reflector<Pod>(PODS, { client, log, namespace });
  const names = new Set(options.nodes.map(({ metadata }) => metadata.name));
  const ownNode = (name: string): Node | undefined => (names.has(name) ? nodes.store.objects.get({ name }) : undefined);
  const allRegistered = (): boolean => [...names].every(ownNode);
  let registered = false;
  let addresses = 0;

  async function schedule(pod: Pod): Promise<void> {
    if (!registered || bound.has(pod.metadata.uid) || pod.spec?.schedulingGates?.length) return;
    const active = pods.store.objects.all().filter((each) => !hasEnded(each));
    const candidates = [...names]
      .flatMap((name) => ownNode(name) ?? [])
      .map((node) => ({
        node,
        pods: active.filter(({ spec, metadata }) => (spec?.nodeName ?? bound.get(metadata.uid)) === node.metadata.name),
      }));
    const placement = place(pod, candidates);
    if ('node' in placement) {
      bound.set(pod.metadata.uid, placement.node);
      return api.bind(pod, placement.node);
    }
    const message = placement.unschedulable;
    if (pod.status?.conditions?.some((condition) => condition.message === message)) return;
    const lastTransitionTime = new Date().toISOString();
    const condition = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message, lastTransitionTime };
    await api.report(pod, { conditions: [condition] });
    await api.warn(pod, { component: 'default-scheduler', reason: 'FailedScheduling', message });
  }

  function start(pod: Pod): SimulatedPod {
    const address = addresses++;
    return new SimulatedPod(pod, {
      podIP: `10.244.${Math.floor(address / 250) % 256}.${(address % 250) + 2}`,
      script: async (container) => ({ ...scriptOf(pod, container), ...(await options.script?.(pod, container)) }),
      report: (status) => api.report(pod, status),
      warn: (reason, message, fieldPath) => api.warn(pod, { component: 'kubelet', reason, message, fieldPath }),
    });
  }

  async function sync(pod: Pod): Promise<void> {
    const { uid, deletionTimestamp, deletionGracePeriodSeconds = 0, annotations = {} } = pod.metadata;
    if (!pod.spec?.nodeName) return deletionTimestamp ? undefined : schedule(pod);
    const node = ownNode(pod.spec.nodeName);
    if (!node || !isReady(node)) return;
    if (!running.has(uid) && pod.status?.phase === 'Pending' && !deletionTimestamp) running.set(uid, start(pod));
    const simulated = running.get(uid);
    const { [EXIT_ANNOTATION]: exitCode, [READY_ANNOTATION]: ready } = annotations;
    simulated?.forceReady(ready === undefined ? undefined : ready === 'true');
    if (exitCode) simulated?.interrupt(Number(exitCode) || 0);
    if (!deletionTimestamp) return;
    await simulated?.terminate(deletionGracePeriodSeconds);
    await api.remove(pod);
  }

  function forget(pod: Pod): void {
    const { uid } = pod.metadata;
    running.get(uid)?.interrupt();
    running.delete(uid);
    bound.delete(uid);
    api.forget(pod);
  }

  const syncAll = (): void => pods.store.objects.all().forEach(sync);
  nodes.store.listen((event) => (!('object' in event) || names.has(event.object.metadata.name)) && syncAll());
  pods.store.listen((event) => {
    if (!('object' in event)) return syncAll();
    if (event.type === 'deleted') forget(event.object);
    else void sync(event.object);
    // The room that this pod leaves may be enough for one that waits.
    if (event.type === 'deleted' || hasEnded(event.object)) {
      for (const pod of pods.store.objects.all()) if (!pod.spec?.nodeName) void sync(pod);
    }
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
    await nodes.store.until(allRegistered, 10_000);
    registered = true;
    syncAll();
    return {
      usage: simulatedUsage(
        () => nodes.store.objects.all(),
        () => pods.store.objects.all(),
      ),
      stop,
    };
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
