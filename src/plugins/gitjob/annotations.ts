/**
 * What the gateway and the controller store on a GitJob, which is how they talk to each other. Each annotation has one
 * writer. An entry of an earlier release lacks some fields, and a missing field must never turn a run into a success.
 */
import { z } from 'zod';
import type { KubeObject } from '../../kube/object.ts';
import { StoredList } from '../../kube/storedList.ts';
import { POLL_REQUEST_ANNOTATION } from './controls.ts';
import { RUN_CAUSES } from './types.ts';

/** Written by the controller: the latest runs. */
export const RUNS_ANNOTATION = 'kubegate.dev/runs';
/** Written by the gateway, on a GitJob or on the Fleet GitRepo that owns it: the latest triggers. */
const TRIGGERS_ANNOTATION = 'kubegate.dev/triggers';
/** Written by the gateway: the latest trigger's revision and variables. A Job has their digest under the same name. */
export const PARAMETERS_ANNOTATION = 'kubegate.dev/parameters';
/** Written by the gateway: the latest requests to cancel a run. */
const CANCELS_ANNOTATION = 'kubegate.dev/cancels';

/** The annotations that belong to one stored GitJob, and that a manifest therefore cannot set. */
export const STATE_ANNOTATIONS = [
  RUNS_ANNOTATION,
  TRIGGERS_ANNOTATION,
  PARAMETERS_ANNOTATION,
  CANCELS_ANNOTATION,
  POLL_REQUEST_ANNOTATION,
];

/** How many runs are recorded in full. */
export const HISTORY_LENGTH = 20;
/** How many idempotency keys are remembered, each with its run's outcome. */
export const KEYS_REMEMBERED = 200;

/** A field that costs only itself when it is null or malformed. */
const detail = <T>(type: z.ZodType<T>) => type.optional().catch(undefined);
const text = detail(z.string());
/** JSON.parse would round an integer above 2^53, so such a one is kept as text. */
export const storedInt64 = z.union([z.int(), z.string().regex(/^-?\d{1,19}$/)]);

const runRecord = z
  .object({
    generation: z.number(),
    /** 0 for the first run of its generation; each polled commit adds one. */
    ordinal: z.number(),
    commit: text,
    /** Absent when the run ended before it had a Job, and from a run that is kept only for its key. */
    job: z.object({ name: z.string(), uid: z.string() }).optional(),
    /** Absent while the run goes on. */
    phase: z.enum(['SUCCEEDED', 'FAILED', 'SUPERSEDED']).optional(),
    /** Why it failed. While it goes on: why a container last did, which a deleted pod can no longer tell. */
    message: text,
    startedAt: text,
    finishedAt: text,
    cause: detail(z.enum(RUN_CAUSES)),
    triggeredBy: text,
    /** The digest of the trigger's parameters that it was started with. */
    parameters: text,
    cancelled: detail(z.literal(true)),
    /** For a run that was cancelled or given parameters: the commit that polls found then, which is not to run again. */
    head: text,
  })
  .refine(({ job, phase }) => job ?? phase);

const triggerRecord = z.object({
  generation: z.number(),
  /** The hash of the idempotency key, if there was one. */
  key: z.string().optional(),
  /** `status.commit` at the trigger, which is the commit that Rancher's controller gives the first Job. */
  commit: text,
  /** On a GitRepo: the `forceSyncGeneration` that Fleet is to pass on. */
  force: storedInt64.optional(),
  /** The caller's user name. */
  by: text,
  /** The digest of its parameters. */
  parameters: text,
});

const parametersRecord = z.object({
  generation: z.number(),
  revision: z.string().optional(),
  env: z.array(z.tuple([z.string(), z.string()])),
});

const cancelRecord = z.object({ generation: z.number(), ordinal: z.number(), by: text });

export type RunRecord = z.infer<typeof runRecord>;
export type TriggerRecord = z.infer<typeof triggerRecord>;
export type CancelRecord = z.infer<typeof cancelRecord>;

/** A run's place among those of its GitJob. */
export type RunPosition = Pick<RunRecord, 'generation' | 'ordinal'>;

export const runHistory = new StoredList(RUNS_ANNOTATION, runRecord);
export const triggerHistory = new StoredList(TRIGGERS_ANNOTATION, triggerRecord);
export const storedParameters = new StoredList(PARAMETERS_ANNOTATION, parametersRecord);
export const cancelRequests = new StoredList(CANCELS_ANNOTATION, cancelRecord);

/** Only kubegate's controller writes a history, and it does so as soon as it sees a GitJob. */
export function hasOurController(gitJob: KubeObject): boolean {
  return runHistory.isOn(gitJob);
}

/** The trigger that asked for a run. A trigger makes a generation, and asks for that generation's first run. */
export function triggerOf(gitJob: KubeObject, { generation, ordinal }: RunPosition): TriggerRecord | undefined {
  return ordinal === 0 ? triggerHistory.read(gitJob).find((trigger) => trigger.generation === generation) : undefined;
}

export function cancelRequestFor(gitJob: KubeObject, run: RunPosition): CancelRecord | undefined {
  return cancelRequests.read(gitJob).find((request) => compareRuns(request, run) === 0);
}

export function compareRuns(a: RunPosition, b: RunPosition): number {
  return a.generation - b.generation || a.ordinal - b.ordinal;
}
