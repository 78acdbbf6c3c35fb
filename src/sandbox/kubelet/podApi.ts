import type { Logger } from 'pino';
import { Backoff } from '../../base/backoff.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import type { KubeClient, KubeRequest } from '../../cluster/connection/client.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { EVENTS, PODS, type Pod, type PodStatus } from '../../kube/builtins.ts';

export interface Warning {
  component: 'kubelet' | 'default-scheduler';
  reason: string;
  message: string;
  /** Names the container, if it is about one. */
  fieldPath?: string;
}

/** What the scheduler and the kubelet write about pods. No method fails: a refusal means that the pod has moved on. */
export class PodApi {
  readonly #client: KubeClient;
  readonly #log: Logger;
  readonly #stopping: AbortSignal;
  /** By pod uid, and then by what the warning says: the Event that counts its repeats. */
  readonly #events = new Map<string, Map<string, { name: string; count: number }>>();

  constructor(client: KubeClient, log: Logger, stopping: AbortSignal) {
    this.#client = client;
    this.#log = log;
    this.#stopping = stopping;
  }

  bind({ metadata }: Pod, node: string): Promise<void> {
    const { name, uid } = metadata;
    const body = { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { name: node } };
    return this.#send({ method: 'POST', path: resourcePath(PODS, metadata, 'binding'), body });
  }

  report({ metadata }: Pod, status: PodStatus): Promise<void> {
    const body = { metadata: { uid: metadata.uid }, status };
    return this.#send({ method: 'PATCH', path: resourcePath(PODS, metadata, 'status'), body });
  }

  /** Confirms a deletion, once the containers have ended. */
  remove({ metadata }: Pod): Promise<void> {
    const body = { gracePeriodSeconds: 0, preconditions: { uid: metadata.uid } };
    return this.#send({ method: 'DELETE', path: resourcePath(PODS, metadata), body });
  }

  /** Creates a Warning event, or raises the count of the one that already says the same. */
  warn({ metadata, spec }: Pod, warning: Warning): Promise<void> {
    const { namespace, name, uid } = metadata;
    const events = this.#events.get(uid) ?? new Map();
    const key = JSON.stringify(warning);
    const event = events.get(key) ?? { name: `${name}.${uid.slice(0, 8)}${events.size}`, count: 0 };
    this.#events.set(uid, events.set(key, event));
    const latest = { count: ++event.count, lastTimestamp: new Date().toISOString() };
    if (event.count > 1) {
      return this.#send({ method: 'PATCH', path: resourcePath(EVENTS, { namespace, name: event.name }), body: latest });
    }
    const { component, fieldPath, reason, message } = warning;
    const body = {
      metadata: { name: event.name },
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid, fieldPath },
      source: { component, host: spec?.nodeName },
      type: 'Warning',
      reason,
      message,
      firstTimestamp: latest.lastTimestamp,
      ...latest,
    };
    return this.#send({ method: 'POST', path: resourcePath(EVENTS, { namespace }), body });
  }

  forget({ metadata }: Pod): void {
    this.#events.delete(metadata.uid);
  }

  /** Tries again for as long as the API server is away. */
  async #send(request: KubeRequest): Promise<void> {
    for (const backoff = new Backoff(100, 2000); !this.#stopping.aborted; await backoff.wait(this.#stopping)) {
      try {
        return void (await this.#client.json(request));
      } catch (error) {
        if (!hasCode(error, 'UNAVAILABLE', 'OUTCOME_UNKNOWN')) return this.#log.debug(messageOf(error));
      }
    }
  }
}
