import { hash } from 'node:crypto';
import type { JsonObject, KubeObject } from '../../../object.ts';
import { HISTORY_LENGTH, type TriggerRecord, triggerHistory } from '../annotations.ts';
import type { GitJob } from '../types.ts';

export interface GitRepo extends KubeObject {
  spec?: { forceSyncGeneration?: number };
}

export interface TriggerWrite {
  record: TriggerRecord;
  patch: JsonObject;
}

export function hashKey(idempotencyKey: string): string {
  return hash('sha256', idempotencyKey, 'base64url').slice(0, 22);
}

/** The one write that triggers a GitJob. It is guarded by the resourceVersion, so the generation that it makes is known. */
export function gitJobTrigger(gitJob: GitJob, key: string | undefined): TriggerWrite {
  const { metadata, spec, status } = gitJob;
  const forceUpdateGeneration = Math.max(spec?.forceUpdateGeneration ?? 0, status?.updateGeneration ?? 0) + 1;
  const commit = spec?.git?.revision || status?.commit || undefined;
  return writeOf(gitJob, { generation: (metadata.generation ?? 1) + 1, key, commit }, { forceUpdateGeneration });
}

/** Fleet would revert a direct write, so the trigger goes to its GitRepo. Each step that it passes on is a generation. */
export function gitRepoTrigger(gitRepo: GitRepo, gitJob: GitJob, key: string | undefined): TriggerWrite {
  const passed = gitJob.spec?.forceUpdateGeneration ?? 0;
  const force = Math.max(gitRepo.spec?.forceSyncGeneration ?? 0, passed, gitJob.status?.updateGeneration ?? 0) + 1;
  const generation = (gitJob.metadata.generation ?? 1) + force - passed;
  return writeOf(gitRepo, { generation, key, force }, { forceSyncGeneration: force });
}

/** Triggers without a key never push one with a key out of the history. */
function writeOf(target: KubeObject, record: TriggerRecord, spec: JsonObject): TriggerWrite {
  const keyed = triggerHistory.read(target).filter(({ key }) => key !== undefined);
  const annotations = triggerHistory.write(target, [
    ...keyed.slice(record.key ? 1 - HISTORY_LENGTH : -HISTORY_LENGTH),
    record,
  ]);
  return { record, patch: { metadata: { resourceVersion: target.metadata.resourceVersion, annotations }, spec } };
}
