/** Chooses what is done to each object. These are plain functions of the objects, and send no requests. */
import { equalJson } from '../../encoding/json.ts';
import { JOBS, type Job } from '../../kube/builtins.ts';
import {
  apiVersionOf,
  isJsonObject,
  type JsonObject,
  type KubeObject,
  own,
  valueAt,
  without,
} from '../../kube/object.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import type { Entry } from './ledger.ts';
import { adopterOf, PART_OF_LABEL } from './membership.ts';

/** On a hook's Job or Pod: the revision of the set that it runs for. */
export const REVISION_ANNOTATION = 'kubegate.dev/set-revision';
export const TTL = 'ttlSecondsAfterFinished';

const SERVER_SET = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields', 'selfLink'];

export function isJob(object: unknown): boolean {
  return own(object, 'apiVersion') === apiVersionOf(JOBS) && own(object, 'kind') === JOBS.kind;
}

/** Whether it runs to completion, and is run again by being replaced: any Job, and a Pod that is a hook. */
export function isTask(object: unknown): boolean {
  const isPod = own(object, 'apiVersion') === 'v1' && own(object, 'kind') === 'Pod';
  const ends = (valueAt(object, ['spec', 'restartPolicy']) ?? 'Always') !== 'Always';
  return isJob(object) || (isPod && ends && Boolean(valueAt(object, ['metadata', 'annotations', 'helm.sh/hook'])));
}

/** How a task ended. Undefined while it has not, and for any other object. */
export function outcomeOf(object: KubeObject | undefined): Entry['outcome'] {
  if (!object || !isTask(object)) return undefined;
  const phase = valueAt(object, ['status', 'phase']);
  if (phase === 'Succeeded' || conditionIsTrue(object as Job, 'Complete')) return 'SUCCEEDED';
  return phase === 'Failed' || conditionIsTrue(object as Job, 'Failed') ? 'FAILED' : undefined;
}

export function isRunningTask(object: KubeObject): boolean {
  return isTask(object) && !outcomeOf(object) && valueAt(object, ['spec', 'suspend']) !== true;
}

/**
 * Whether a hook's task has been started for this revision, and so must not be again. `entry` is what the ledger has
 * of it for this revision. With `retries`, one that failed does not count.
 */
export function hasRun(
  live: KubeObject | undefined,
  entry: Entry | undefined,
  revision: string,
  retries: boolean,
): boolean {
  const isOurs = live?.metadata.annotations?.[REVISION_ANNOTATION] === revision;
  const outcome = (isOurs ? outcomeOf(live) : undefined) ?? entry?.outcome;
  if (outcome === 'FAILED' && retries) return false;
  return isOurs || outcome !== undefined || (entry?.stage === 'written' && !entry.failure);
}

/** What applying does to an existing object, given the dry run's result. */
export function actionOfApply(live: KubeObject, planned: KubeObject): 'UNCHANGED' | 'UPDATE' | 'REPLACE' {
  if (equalJson(contentOf(live), contentOf(planned))) return 'UNCHANGED';
  return outcomeOf(live) && !equalJson(workOf(live), workOf(planned)) ? 'REPLACE' : 'UPDATE';
}

/** An object without what the API server, its controller and the set's own records add to a manifest. */
export function contentOf(object: object): JsonObject {
  const metadata = without({ ...(own(object, 'metadata') as JsonObject) }, SERVER_SET);
  const annotations = without(isJsonObject(metadata.annotations) ? metadata.annotations : {}, [REVISION_ANNOTATION]);
  metadata.annotations = Object.keys(annotations).length > 0 ? annotations : undefined;
  return { ...without({ ...object }, ['status']), metadata };
}

/** To join the set, or to get a time to live, is no reason for a finished Job to run again. */
function workOf(task: KubeObject): unknown {
  const { labels = {}, annotations } = task.metadata;
  // A Job that is given no labels has those of its pods.
  const ofPods = valueAt(task, ['spec', 'template', 'metadata', 'labels']);
  const ownLabels = without(labels, [PART_OF_LABEL, ...Object.keys(ofPods ?? {})]);
  const ownAnnotations = without({ ...annotations }, ['kubectl.kubernetes.io/last-applied-configuration']);
  return [ownLabels, ownAnnotations, without({ ...(own(task, 'spec') as JsonObject) }, [TTL])];
}

const NEVER_PRUNED = new Set([
  'namespaces',
  'customresourcedefinitions.apiextensions.k8s.io',
  'persistentvolumes',
  'persistentvolumeclaims',
]);

/** Why a member must stay although the body lacks it. Undefined if it may be pruned. */
export function whyKept(resource: string, object: KubeObject): string | undefined {
  const { kind, metadata } = object;
  if (NEVER_PRUNED.has(resource)) return `A ${kind} is never pruned.`;
  const adopter = adopterOf(object);
  if (adopter) return `The ${adopter.kind} ${adopter.name} has become its owner.`;
  const policy = metadata.annotations?.['helm.sh/resource-policy'];
  return policy?.trim().toLowerCase() === 'keep' ? 'It has helm.sh/resource-policy: keep.' : undefined;
}
