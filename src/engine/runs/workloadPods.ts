/** Finds a workload's pods, and the objects between it and them. */
import type { V1LabelSelector } from '@kubernetes/client-node';
import { ignoring } from '../../base/errors.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import { PODS, type Pod } from '../../kube/builtins.ts';
import { type KubeObject, keyOf, type ResourceRef, valueAt } from '../../kube/object.ts';
import { hasEnded } from '../../kube/status.ts';
import { byNamespace, type Index } from '../../model/indexes.ts';
import { passes } from '../../query/filter.ts';
import { parseLabelSelector } from '../../query/labelSelector.ts';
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
  const pods = await session.view(model.get(PODS), { verb: 'list', namespace, labelSelector, live: !streaming });
  return matching(pods.lookup(byNamespace, namespace), labelSelector);
}

/** `RunReads.podsOf`. Only the workload's own pods count, so that a selector cannot be used to ask about others. */
export async function runningPods(session: Session, workload: KubeObject, cached: boolean): Promise<Pod[] | undefined> {
  if (workload.kind === PODS.kind) return [workload];
  const { namespace = '', uid } = workload.metadata;
  const labelSelector = selectorOf(workload);
  if (!labelSelector) return [];
  const { asGateway, execution } = session;
  const read = { verb: 'list', namespace, labelSelector } as const;
  const pods =
    (cached ? await asGateway.cached(PODS, namespace) : undefined) ??
    (await asGateway.live({ kind: PODS, ...read })) ??
    (await session.view(execution.model.get(PODS), { ...read, live: true }).catch(ignoring('FORBIDDEN')));
  const owned = (all: Collection): Pod[] =>
    [uid, keyOf(workload.metadata)].flatMap((each) => all.lookup(byWorkload, each));
  return (
    pods && matching(owned(pods), labelSelector).filter((pod) => !pod.metadata.deletionTimestamp && !hasEnded(pod))
  );
}

/** `RunReads.childOf`. */
export async function childOf(
  session: Session,
  { metadata: { namespace, uid } }: KubeObject,
  kind: ResourceRef,
  name: string,
): Promise<KubeObject | undefined> {
  const child = (await session.asGateway.live({ kind, verb: 'get', namespace, name }))?.get({ namespace, name });
  return child?.metadata.ownerReferences?.some((owner) => owner.uid === uid) ? child : undefined;
}

/** By the uid of a pod's owner. A ReplicaSet is named after its workload, so its pods are filed under that key too. */
const byWorkload: Index = ({ metadata: { namespace, ownerReferences = [] } }) =>
  ownerReferences.flatMap(({ kind, name, uid }) =>
    /^Replica(Set|tionController)$/.test(kind) ? [uid, keyOf({ namespace, name: name.replace(/-[^-]*$/, '') })] : [uid],
  );

function matching(pods: readonly Pod[], labelSelector: string): Pod[] {
  const filter = { all: parseLabelSelector(labelSelector) };
  return [...new Set(pods)].filter((pod) => passes(filter, pod, (column) => (each) => column.value(each, []) ?? null));
}

function selectorOf(workload: KubeObject): string {
  const selector = valueAt(workload, ['spec', 'selector']) ?? {};
  // The core group's kinds are older than label selectors, and have a plain map.
  const { matchLabels = {}, matchExpressions = [] }: V1LabelSelector =
    workload.apiVersion === 'v1' ? { matchLabels: { ...selector } } : selector;
  const expressions = matchExpressions.map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values})`;
  });
  return [...Object.entries(matchLabels).map((pair) => pair.join('=')), ...expressions].join(',');
}
