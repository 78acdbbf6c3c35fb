/** Finds a workload's pods, and the objects between it and them. */

import { ignoring } from '../../base/errors.ts';
import { PODS, type Pod } from '../../kube/builtins.ts';
import { isJsonObject, isOwnedBy, type KubeObject, type ResourceRef, valueAt } from '../../kube/object.ts';
import { hasEnded } from '../../kube/status.ts';
import { asText } from '../../model/health.ts';
import { byNamespace, type Index } from '../../model/indexes.ts';
import type { WorkloadName } from '../../model/runRules.ts';
import { passes } from '../../query/filter.ts';
import { parseLabelSelector, selectorText } from '../../query/labelSelector.ts';
import type { Session } from '../session.ts';

/**
 * Those that its selector picks, as the caller. They are read live: one small list is cheaper than starting a watch of
 * every pod in the cluster, and cannot lag behind a verdict. Only a subscription, which must hear of changes, uses the cache.
 */
export async function selectedPods(session: Session, workload: KubeObject): Promise<Pod[]> {
  if (workload.kind === PODS.kind) return [workload];
  const { namespace = '' } = workload.metadata;
  const labelSelector = selectorOf(workload);
  if (!labelSelector) return [];
  const { model, streaming } = session.execution;
  const pods = await session.reader.view(model.get(PODS), { verb: 'list', namespace, labelSelector, live: !streaming });
  return matching(pods.lookup(byNamespace, namespace), labelSelector);
}

/** A session that judges more workloads than this, as a set's does, reads all pods of the namespace once for the rest. */
const NARROW_READS = 8;
const podReads = new WeakMap<Session['reader']['asGateway'], number>();

/** `RunReads.podsOf`. Only the workload's own pods count, so that a selector cannot be used to ask about others. */
export async function runningPods(
  session: Session,
  workload: KubeObject | WorkloadName,
  cached: boolean,
): Promise<Pod[] | undefined> {
  const isObject = 'metadata' in workload;
  if (isObject && workload.kind === PODS.kind) return [workload];
  const { namespace = '', name } = isObject ? workload.metadata : workload;
  const labelSelector = isObject ? selectorOf(workload) : '';
  const { execution } = session;
  const { asGateway } = session.reader;
  const earlierReads = podReads.get(asGateway) ?? 0;
  podReads.set(asGateway, earlierReads + 1);
  const read = { verb: 'list', namespace, labelSelector: earlierReads < NARROW_READS ? labelSelector : '' } as const;
  const pods =
    (cached ? await asGateway.cached(PODS, namespace) : undefined) ??
    (await asGateway.live({ kind: PODS, ...read })) ??
    (await session.reader.view(execution.model.get(PODS), { ...read, live: true }).catch(ignoring('FORBIDDEN')));
  if (!pods) return undefined;
  const owners = OWN_THEIR_PODS.includes(workload.kind) ? [workload.kind] : [workload.kind, THROUGH_REPLICA_SET];
  const owned = owners.flatMap((kind) => pods.lookup(byWorkload, `${kind} ${namespace}/${name}`));
  return matching([...new Set(owned)], labelSelector).filter(
    (pod) => !pod.metadata.deletionTimestamp && !hasEnded(pod),
  );
}

/** `RunReads.childOf`. */
export async function childOf(
  session: Session,
  owner: KubeObject,
  kind: ResourceRef,
  name: string,
): Promise<KubeObject | undefined> {
  const { namespace } = owner.metadata;
  const child = (await session.reader.asGateway.live({ kind, verb: 'get', namespace, name }))?.get({ namespace, name });
  return child && isOwnedBy(child, owner) ? child : undefined;
}

const THROUGH_REPLICA_SET = '*';
/** These make no ReplicaSets, so the pods of a Deployment of the same name are not theirs. */
const OWN_THEIR_PODS = ['StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job'];

/** By a pod's owner. A ReplicaSet is named after its workload, so its pods are filed under that name too. */
const byWorkload: Index = ({ metadata: { namespace, ownerReferences = [] } }) =>
  ownerReferences.flatMap(({ kind, name }) => [
    `${kind} ${namespace}/${name}`,
    ...(/^Replica(Set|tionController)$/.test(kind)
      ? [`${THROUGH_REPLICA_SET} ${namespace}/${name.replace(/-[^-]*$/, '')}`]
      : []),
  ]);

function matching(pods: readonly Pod[], labelSelector: string): Pod[] {
  const filter = { all: parseLabelSelector(labelSelector) };
  return pods.filter((pod) => passes(filter, pod, (column) => (each) => column.value(each, []) ?? null));
}

function selectorOf(workload: KubeObject): string {
  const selector = valueAt(workload, ['spec', 'selector']);
  // A kind that can be scaled has its selector as text in the status, even where its spec borrows another's.
  if (!isJsonObject(selector)) return asText(valueAt(workload, ['status', 'selector'])) ?? '';
  // The core group's kinds are older than label selectors, and have a plain map.
  return selectorText(workload.apiVersion === 'v1' ? { matchLabels: selector as Record<string, string> } : selector);
}
