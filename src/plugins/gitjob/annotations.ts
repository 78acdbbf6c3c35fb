import { z } from 'zod';
import type { KubeObject } from '../../object.ts';

/** Written by the controller, on a GitJob: its latest runs. */
export const RUNS_ANNOTATION = 'kubegate.dev/runs';
/** Written by the gateway, on a GitJob or on the Fleet GitRepo that owns it: its latest triggers. */
const TRIGGERS_ANNOTATION = 'kubegate.dev/triggers';

export const HISTORY_LENGTH = 20;
const FORMAT_VERSION = 1;

const runRecord = z.object({
  generation: z.number(),
  /** 0 for the first run of its generation; each polled commit adds one. */
  ordinal: z.number(),
  commit: z.string().optional(),
  /** Absent when the run failed before it had a Job. */
  job: z.object({ name: z.string(), uid: z.string() }).optional(),
  /** Absent while the run goes on. */
  phase: z.enum(['SUCCEEDED', 'FAILED', 'SUPERSEDED']).optional(),
  message: z.string().optional(),
  startedAt: z.string().optional(),
  finishedAt: z.string().optional(),
});

const triggerRecord = z.object({
  generation: z.number(),
  /** The hash of the idempotency key, if there was one. */
  key: z.string().optional(),
  /** `status.commit` at the trigger, which is the commit that Rancher's controller gives the first Job. */
  commit: z.string().optional(),
  /** On a GitRepo: the `forceSyncGeneration` that Fleet is to pass on. */
  force: z.number().optional(),
});

export type RunRecord = z.infer<typeof runRecord>;
export type TriggerRecord = z.infer<typeof triggerRecord>;

export interface History<Entry> {
  /** Oldest first. Empty when the annotation is absent, damaged, or copied from another object. */
  read(object: KubeObject): readonly Entry[];
  /** The annotations to merge into the object so that it holds exactly these entries. */
  write(object: KubeObject, entries: readonly Entry[]): Record<string, string>;
}

export const runHistory: History<RunRecord> = history(RUNS_ANNOTATION, runRecord);
export const triggerHistory: History<TriggerRecord> = history(TRIGGERS_ANNOTATION, triggerRecord);

function history<Entry>(annotation: string, entry: z.ZodType<Entry>): History<Entry> {
  const envelope = z.object({ version: z.literal(FORMAT_VERSION), uid: z.string(), entries: z.array(entry) });
  const parsed = new WeakMap<KubeObject, readonly Entry[]>();

  function parse(text: string, uid: string): readonly Entry[] {
    try {
      const stored = envelope.parse(JSON.parse(text));
      return stored.uid === uid ? stored.entries : [];
    } catch {
      return [];
    }
  }

  return {
    read(object) {
      const text = object.metadata.annotations?.[annotation];
      if (text === undefined) return [];
      const entries = parsed.get(object) ?? parse(text, object.metadata.uid);
      parsed.set(object, entries);
      return entries;
    },
    write: (object, entries) => ({
      [annotation]: JSON.stringify({ version: FORMAT_VERSION, uid: object.metadata.uid, entries }),
    }),
  };
}
