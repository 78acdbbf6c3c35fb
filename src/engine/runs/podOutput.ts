/** What a run's pods have to say: why they are in trouble, and where their log is. */
import type { V1LabelSelector } from '@kubernetes/client-node';
import { ignoring } from '../../base/errors.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { EVENTS, PODS, type Pod } from '../../kube/builtins.ts';
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { byAge, failingContainer, failureOf, stuckReason } from '../../kube/podTrouble.ts';
import { containerStatuses } from '../../kube/status.ts';
import { byNamespace } from '../../model/indexes.ts';
import { passes } from '../../query/filter.ts';
import { parseLabelSelector } from '../../query/labelSelector.ts';
import type { Session } from '../session.ts';
import type { ObjectRun } from './objectFollower.ts';
import type { LogSource } from './runner.ts';

/** The run's own note, and what its pods or their Events add. A caller who may not list those gets the note alone. */
export async function explainRun(session: Session, { phase, note, podsOf }: ObjectRun): Promise<string | undefined> {
  if (!podsOf || podsOf.kind === PODS.kind || (phase !== 'FAILED' && phase !== 'RUNNING')) return note;
  const optional = ignoring('FORBIDDEN', 'UNAVAILABLE', 'LIMIT_EXCEEDED');
  const pods = (await selectedPods(session, podsOf).catch(optional)) ?? [];
  const cause = troubleOf(pods) ?? (await lastRefusal(session, podsOf).catch(optional));
  return cause && note ? `${note.replace(/\.?$/, '.')} ${cause}` : (cause ?? note);
}

export async function logSourceOfRun(
  session: Session,
  { podsOf, hasLogs }: ObjectRun,
  container: string | null | undefined,
): Promise<LogSource | undefined> {
  const pod = podsOf && hasLogs ? (await selectedPods(session, podsOf)).at(-1) : undefined;
  return pod && logSourceIn(pod, container ?? failingContainer(pod)?.name ?? pod.spec?.containers[0]?.name);
}

/** Undefined until the container has started. */
export function logSourceIn(pod: Pod, container: string | undefined): LogSource | undefined {
  const declared = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])];
  const { state, lastState } = containerStatuses(pod).find(({ name }) => name === container) ?? {};
  const started = state?.running ?? state?.terminated ?? lastState?.terminated;
  // A container that the pod lacks is left to the API server, whose refusal lists those that it has.
  return started || !declared.some(({ name }) => name === container) ? { pod, container } : undefined;
}

/** The newest pod is the one most likely to be of the new template. */
function troubleOf(pods: readonly Pod[]): string | undefined {
  for (const pod of pods.toReversed().filter(({ metadata }) => !metadata.deletionTimestamp)) {
    const [stuck, exit] = [stuckReason(pod), failureOf([pod], undefined)];
    const trouble = stuck && exit ? `${stuck.replace(/:.*/s, '')}: ${exit}` : (stuck ?? exit);
    if (trouble) return `Pod ${pod.metadata.name}: ${trouble}`;
  }
  return undefined;
}

/**
 * Oldest first. They are read live: one small list is cheaper than starting a watch of every pod in the cluster, and
 * cannot lag behind the verdict that it explains. Only a subscription, which must hear of changes, uses the cache.
 */
async function selectedPods(session: Session, owner: KubeObject): Promise<Pod[]> {
  if (owner.kind === PODS.kind) return [owner];
  const { namespace = '' } = owner.metadata;
  const selector = valueAt(owner, ['spec', 'selector']) ?? {};
  // The core group's kinds are older than label selectors, and have a plain map.
  const labelSelector = selectorText(owner.apiVersion === 'v1' ? { matchLabels: { ...selector } } : selector);
  if (!labelSelector) return [];
  const { model, streaming } = session.execution;
  const pods = await session.view(model.get(PODS), { verb: 'list', namespace, labelSelector, live: !streaming });
  const filter = { all: parseLabelSelector(labelSelector) };
  return pods
    .lookup(byNamespace, namespace)
    .filter((pod) => passes(filter, pod, (column) => (each) => column.value(each, []) ?? null))
    .toSorted(byAge);
}

function selectorText({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector): string {
  const expressions = matchExpressions.map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values})`;
  });
  return [...Object.entries(matchLabels).map((pair) => pair.join('=')), ...expressions].join(',');
}

/** Why pods are refused, as over a quota, is told only in Events, except for a Deployment. */
async function lastRefusal(session: Session, { metadata }: KubeObject): Promise<string | undefined> {
  if (session.execution.streaming) return undefined;
  session.execution.budget.liveRead();
  const { items } = await session.send<{ items: (KubeObject & { message?: string })[] }>(EVENTS, {
    path: resourcePath(EVENTS, { namespace: metadata.namespace }),
    query: { fieldSelector: `involvedObject.uid=${metadata.uid},reason=FailedCreate` },
  });
  const refusal = items.toSorted(byAge).at(-1);
  return refusal && `FailedCreate: ${refusal.message}`;
}
