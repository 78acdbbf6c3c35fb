// What a Job says about the run that it belongs to. Both controllers write `generation` and `commit` on their Jobs.
import type { Job } from '../../kube/builtins.ts';
import { PARAMETERS_ANNOTATION, type RunRecord } from './annotations.ts';
import { RUN_CAUSES } from './types.ts';

/** On a Job that our controller made: its run's `ordinal`. A Job without it is another controller's. */
export const ORDINAL_ANNOTATION = 'kubegate.dev/ordinal';

const CAUSE_ANNOTATION = 'kubegate.dev/cause';
const TRIGGERED_BY_ANNOTATION = 'kubegate.dev/triggered-by';

/** The containers that clone the repository: ours and Rancher's, then that of Rancher's early versions. */
export const CLONE_CONTAINER = 'gitcloner-initializer';
export const CLONE_CONTAINERS: readonly string[] = [CLONE_CONTAINER, 'step-git-source'];

export function generationOf(job: Job): number {
  return Number(job.metadata.annotations?.generation);
}

export function commitOf(job: Job): string | undefined {
  return job.metadata.annotations?.commit || undefined;
}

export function ordinalOf(job: Job): number | undefined {
  const ordinal = Number(job.metadata.annotations?.[ORDINAL_ANNOTATION]);
  return Number.isSafeInteger(ordinal) && Number.isSafeInteger(generationOf(job)) ? ordinal : undefined;
}

/** Why a run was started, and with what. A Job carries it, so that a lost record can be made again. */
export type RunOrigin = Pick<RunRecord, 'cause' | 'triggeredBy' | 'parameters'>;

export function originOf({ metadata: { annotations = {} } }: Job): RunOrigin {
  return {
    cause: RUN_CAUSES.find((cause) => cause === annotations[CAUSE_ANNOTATION]),
    triggeredBy: annotations[TRIGGERED_BY_ANNOTATION],
    parameters: annotations[PARAMETERS_ANNOTATION],
  };
}

export function originAnnotations({ cause, triggeredBy, parameters }: RunOrigin): Record<string, string | undefined> {
  return { [CAUSE_ANNOTATION]: cause, [TRIGGERED_BY_ANNOTATION]: triggeredBy, [PARAMETERS_ANNOTATION]: parameters };
}

export interface Outcome {
  phase: 'SUCCEEDED' | 'FAILED';
  finishedAt: string | undefined;
  /** The Job controller's own reason for a failure. */
  message: string | undefined;
}

/** How a Job ended, or undefined while it has not. */
export function outcomeOf(job: Job): Outcome | undefined {
  const end = job.status?.conditions?.find(
    ({ type, status }) => status === 'True' && (type === 'Complete' || type === 'Failed'),
  );
  if (!end) return undefined;
  // The API server gives a time that was never set as null.
  const finishedAt = job.status?.completionTime ?? end.lastTransitionTime ?? undefined;
  if (end.type === 'Complete') return { phase: 'SUCCEEDED', finishedAt, message: undefined };
  return { phase: 'FAILED', finishedAt, message: [end.reason, end.message].filter(Boolean).join(': ') || undefined };
}

/** A Job that is being deleted can count as failed while its pods are still stopping. */
export function mayHavePodsRunning(job: Job): boolean {
  return !outcomeOf(job) || job.metadata.finalizers?.includes('foregroundDeletion') === true;
}
