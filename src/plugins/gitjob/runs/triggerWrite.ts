// The one write that a trigger makes. It names the resourceVersion that it was worked out from, so the generation that
// it will make is known beforehand, and is stored with the trigger's key in the same write.
import type { JsonObject, KubeObject } from '../../../kube/object.ts';
import {
  HISTORY_LENGTH,
  KEYS_REMEMBERED,
  PARAMETERS_ANNOTATION,
  storedParameters,
  type TriggerRecord,
  triggerHistory,
} from '../annotations.ts';
import { digestOf, type RunParameters } from '../parameters.ts';
import type { GitJob, Int64 } from '../types.ts';

export interface GitRepo extends KubeObject {
  spec?: { forceSyncGeneration?: Int64 };
}

export interface TriggerInput {
  /** The hash of the idempotency key. */
  key?: string | undefined;
  by?: string | undefined;
  parameters?: RunParameters | undefined;
}

export interface TriggerWrite {
  record: TriggerRecord;
  patch: JsonObject;
}

const MAX_INT64 = 2n ** 63n - 1n;

export function gitJobTrigger(gitJob: GitJob, { key, by, parameters }: TriggerInput = {}): TriggerWrite {
  const { metadata, spec, status } = gitJob;
  const generation = (metadata.generation ?? 1) + 1;
  const commit = spec?.git?.revision || status?.commit || undefined;
  const forceUpdateGeneration = following(spec?.forceUpdateGeneration, status?.updateGeneration);
  const record = { generation, key, commit, by, parameters: parameters && digestOf(parameters) };
  const values = parameters
    ? storedParameters.write(gitJob, [{ generation, ...parameters }])
    : metadata.annotations?.[PARAMETERS_ANNOTATION] !== undefined && { [PARAMETERS_ANNOTATION]: null };
  return writeOf(gitJob, record, { forceUpdateGeneration }, values || {});
}

/** Fleet would revert a direct write, so the trigger goes to its GitRepo. Each step that it passes on is a generation. */
export function gitRepoTrigger(gitRepo: GitRepo, gitJob: GitJob, { key, by }: TriggerInput): TriggerWrite {
  const passed = gitJob.spec?.forceUpdateGeneration ?? 0;
  const force = following(gitRepo.spec?.forceSyncGeneration, passed, gitJob.status?.updateGeneration);
  const steps = Number(BigInt(force) - BigInt(passed));
  const generation = Math.min((gitJob.metadata.generation ?? 1) + Math.max(1, steps), Number.MAX_SAFE_INTEGER);
  const record = { generation, key, force: typeof force === 'bigint' ? `${force}` : force, by };
  return writeOf(gitRepo, record, { forceSyncGeneration: force }, {});
}

/** One more than the highest. Any change starts a run, so at the end of the range it starts again from an unused value. */
function following(...values: (Int64 | undefined)[]): Int64 {
  const taken = values.map((value) => BigInt(value ?? 0));
  const [highest = 0n] = [0n, ...taken].sort((a, b) => Number(b - a));
  let next = (highest % MAX_INT64) + 1n;
  while (taken.includes(next)) next++;
  return next > Number.MAX_SAFE_INTEGER ? next : Number(next);
}

/** Triggers without a key never push one with a key out of the history. */
function writeOf(target: KubeObject, record: TriggerRecord, spec: JsonObject, more: JsonObject): TriggerWrite {
  const keyed = triggerHistory.read(target).filter(({ key }) => key !== undefined);
  const kept = [...keyed.slice(record.key ? 1 - KEYS_REMEMBERED : -KEYS_REMEMBERED), record];
  // Of an old trigger, only the key needs remembering. The controller has long since copied the user's name.
  const entries = kept.map((each, index) => (index < kept.length - HISTORY_LENGTH ? { ...each, by: undefined } : each));
  const annotations = { ...triggerHistory.write(target, entries), ...more };
  return { record, patch: { metadata: { resourceVersion: target.metadata.resourceVersion, annotations }, spec } };
}
