import { pause } from '../../base/backoff.ts';
import { ignoring } from '../../base/errors.ts';
import type { KubeClient } from '../../cluster/connection/client.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import {
  CRON_JOBS,
  DAEMON_SETS,
  DEPLOYMENTS,
  INGRESSES,
  NAMESPACES,
  PODS,
  type Pod,
  SERVICE_ACCOUNTS,
  SERVICES,
  STATEFUL_SETS,
} from '../../kube/builtins.ts';
import type { ResourceRef } from '../../kube/object.ts';
import { conditionIsTrue, containerStatuses } from '../../kube/status.ts';
import { GITJOBS } from '../../plugins/gitjob/types.ts';
import type { Sample } from './stage.ts';

const BUDGETS: ResourceRef = {
  ...DEPLOYMENTS,
  group: 'policy',
  plural: 'poddisruptionbudgets',
  kind: 'PodDisruptionBudget',
};
const KINDS = [BUDGETS, DEPLOYMENTS, STATEFUL_SETS, DAEMON_SETS, CRON_JOBS, SERVICES, INGRESSES, GITJOBS];
const SETTLE_TIMEOUT_MS = 180_000;

interface Workload {
  spec: { replicas?: number };
  status: { observedGeneration?: number; desiredNumberScheduled?: number };
}

/** Creates the samples and their namespaces. */
export async function installSamples(client: KubeClient, samples: Sample[], signal?: AbortSignal): Promise<void> {
  const create = (ref: ResourceRef, body: Pick<Sample, 'metadata'>): Promise<unknown> =>
    client.json({ method: 'POST', path: resourcePath(ref, { namespace: body.metadata.namespace }), body, signal });

  for (const namespace of new Set(samples.flatMap(({ metadata }) => metadata.namespace ?? []))) {
    await create(NAMESPACES, { metadata: { name: namespace } });
    // A pod is refused until this exists, and the controller manager may still be starting.
    await create(SERVICE_ACCOUNTS, { metadata: { namespace, name: 'default' } }).catch(ignoring('ALREADY_EXISTS'));
  }
  for (const { status, ...sample } of samples) {
    await create(refOf(sample), sample);
    const path = resourcePath(refOf(sample), sample.metadata, 'status');
    if (status) await client.json({ method: 'PATCH', path, body: { status }, signal });
  }
}

/** Waits until each sample workload has all its pods, and each of those is ready or shows why it is not. */
export async function untilSettled(client: KubeClient, samples: Sample[], signal?: AbortSignal): Promise<void> {
  const deadline = Date.now() + SETTLE_TIMEOUT_MS;
  for (const sample of samples.filter(({ apiVersion }) => apiVersion === 'apps/v1')) {
    while (!(await hasSettled(client, sample))) {
      signal?.throwIfAborted();
      if (Date.now() > deadline) throw new Error(`The sample ${sample.kind} ${sample.metadata.name} got no pods.`);
      await pause(200, signal);
    }
  }
}

async function hasSettled(client: KubeClient, sample: Sample): Promise<boolean> {
  const { namespace, name } = sample.metadata;
  const { spec, status } = await client.json<Workload>({ path: resourcePath(refOf(sample), sample.metadata) });
  const query = { labelSelector: `app=${name}` };
  const { items } = await client.json<{ items: Pod[] }>({ path: resourcePath(PODS, { namespace }), query });
  const backsOff = (pod: Pod): boolean =>
    containerStatuses(pod).some(({ state }) => state?.waiting?.reason?.endsWith('BackOff'));
  const settled = items.filter((pod) => conditionIsTrue(pod, 'Ready') || backsOff(pod));
  return Boolean(status.observedGeneration) && settled.length === (spec.replicas ?? status.desiredNumberScheduled);
}

function refOf({ kind }: Pick<Sample, 'kind'>): ResourceRef {
  const ref = KINDS.find((each) => each.kind === kind);
  if (!ref) throw new Error(`Add ${kind} to the kinds that samples may have.`);
  return ref;
}
