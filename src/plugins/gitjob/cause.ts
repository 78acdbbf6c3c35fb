import { runHistory, triggerHistory, triggerOf } from './annotations.ts';
import type { GitJob, RunCause } from './types.ts';

/** What made the GitJob's present generation, and so its first run. It can be told only until that run has started. */
export function firstCause(gitJob: GitJob): RunCause {
  const { metadata, spec, status } = gitJob;
  const { generation = 1 } = metadata;
  if (triggerOf(gitJob, { generation, ordinal: 0 })) return 'TRIGGER';
  // Raising forceUpdateGeneration with kubectl is a trigger too, unless one of the gateway's explains the difference.
  const lastStarted = runHistory.read(gitJob).findLast(({ job }) => job)?.generation ?? 0;
  const raised = generation > 1 && (spec?.forceUpdateGeneration ?? 0) !== (status?.updateGeneration ?? 0);
  const explained = triggerHistory.read(gitJob).some((trigger) => trigger.generation > lastStarted);
  return raised && !explained ? 'TRIGGER' : 'CHANGE';
}
