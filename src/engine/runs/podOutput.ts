/** What a run's pods have to say: why they are in trouble, and where their log is. */
import { ignoring } from '../../base/errors.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { EVENTS, PODS, type Pod } from '../../kube/builtins.ts';
import type { KubeObject } from '../../kube/object.ts';
import { byAge, failingContainer, failureOf, stuckReason } from '../../kube/podTrouble.ts';
import { containerStatuses } from '../../kube/status.ts';
import type { Session } from '../session.ts';
import type { ObjectRun } from './objectFollower.ts';
import type { LogSource } from './runner.ts';
import { selectedPods } from './workloadPods.ts';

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
  const pod = podsOf && hasLogs ? (await selectedPods(session, podsOf)).toSorted(byAge).at(-1) : undefined;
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
  for (const pod of pods
    .toSorted(byAge)
    .reverse()
    .filter(({ metadata }) => !metadata.deletionTimestamp)) {
    const [stuck, exit] = [stuckReason(pod), failureOf([pod], undefined)];
    const trouble = stuck && exit ? `${stuck.replace(/:.*/s, '')}: ${exit}` : (stuck ?? exit);
    if (trouble) return `Pod ${pod.metadata.name}: ${trouble}`;
  }
  return undefined;
}

/** Why pods are refused, as over a quota, is told only in Events, except for a Deployment. */
async function lastRefusal(session: Session, { metadata }: KubeObject): Promise<string | undefined> {
  if (session.execution.streaming) return undefined;
  session.execution.account.liveRead();
  const { items } = await session.reader.send<{ items: (KubeObject & { message?: string })[] }>(EVENTS, {
    path: resourcePath(EVENTS, { namespace: metadata.namespace }),
    query: { fieldSelector: `involvedObject.uid=${metadata.uid},reason=FailedCreate` },
  });
  const refusal = items.toSorted(byAge).at(-1);
  return refusal && `FailedCreate: ${refusal.message}`;
}
