import type { Job } from '../../../../builtins.ts';
import type { RunRecord } from '../../annotations.ts';
import { CANNOT_START, type GitJob, type GitJobCondition, type GitJobStatus } from '../../types.ts';
import { bounded, timestamp } from './history.ts';

/** What is wrong now, beyond what the history says. */
export interface Trouble {
  reason: 'PollFailed' | 'JobNotCreated';
  message: string;
}

export interface Facts {
  history: readonly RunRecord[];
  jobs: readonly Job[];
  /** Null when nothing is wrong, and undefined before the first poll has shown whether anything is. */
  trouble: Trouble | null | undefined;
}

/** The status that Rancher's controller would write. It follows from the history, so it advances only with a run. */
export function statusOf(gitJob: GitJob, facts: Facts): GitJobStatus {
  const old = gitJob.status ?? {};
  const { history } = facts;
  const started = history.findLast(({ job }) => job);
  const current = started?.generation === gitJob.metadata.generation;
  const jobStatus = started ? jobStatusOf(started, facts.jobs) : old.jobStatus;
  const previous = (old.conditions ?? []).filter(Boolean);
  const stall = stallOf(facts, previous);
  const ours: GitJobCondition[] = [
    { type: 'Reconciling', status: jobStatus === 'InProgress' ? 'True' : 'False' },
    { type: 'Stalled', status: stall ? 'True' : 'False', ...stall },
    stall && stall.reason !== 'Stalled'
      ? { type: 'Synced', status: 'False', reason: 'Error', message: stall.message }
      : { type: 'Synced', status: 'True' },
  ];
  return {
    commit: started?.commit ?? old.commit,
    observedGeneration: history.at(-1)?.generation ?? old.observedGeneration,
    updateGeneration: current ? (gitJob.spec?.forceUpdateGeneration ?? undefined) : old.updateGeneration,
    lastExecutedCommit: history.findLast(({ phase }) => phase === 'SUCCEEDED')?.commit ?? old.lastExecutedCommit,
    jobStatus,
    conditions: [
      ...previous.filter(({ type }) => !ours.some((condition) => condition.type === type)),
      ...ours.map((condition) => dated(condition, previous)),
    ],
  };
}

function jobStatusOf({ phase, job }: RunRecord, jobs: readonly Job[]): string {
  if (phase) return phase === 'SUCCEEDED' ? 'Current' : 'Failed';
  const live = jobs.find(({ metadata }) => metadata.uid === job?.uid);
  if (live?.metadata.deletionTimestamp) return 'Terminating';
  return live?.status?.startTime ? 'Current' : 'InProgress';
}

function stallOf({ history, trouble }: Facts, previous: GitJobCondition[]): GitJobCondition | undefined {
  const last = history.at(-1);
  const before = previous.find(({ type, status }) => type === 'Stalled' && status === 'True');
  if (trouble?.reason === 'JobNotCreated') return { reason: trouble.reason, message: bounded(trouble.message) };
  if (last && !last.job) return { reason: CANNOT_START, message: trouble ? bounded(trouble.message) : last.message };
  if (trouble) return { reason: trouble.reason, message: bounded(trouble.message) };
  if (trouble === undefined && before?.reason === 'PollFailed')
    return { reason: before.reason, message: before.message };
  return last?.phase === 'FAILED' ? { reason: 'Stalled', message: last.message } : undefined;
}

function dated(condition: GitJobCondition, previous: GitJobCondition[]): GitJobCondition {
  const old = previous.find(({ type }) => type === condition.type);
  const same = (field: keyof GitJobCondition): boolean => (old?.[field] ?? '') === (condition[field] ?? '');
  if (old && same('status') && same('reason') && same('message')) return old;
  const now = timestamp();
  return { ...condition, lastUpdateTime: now, lastTransitionTime: (same('status') && old?.lastTransitionTime) || now };
}
