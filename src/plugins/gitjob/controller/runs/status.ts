import type { Job } from '../../../../kube/builtins.ts';
import type { RunRecord } from '../../annotations.ts';
import {
  CANNOT_START,
  type GitJob,
  type GitJobCondition,
  type GitJobStatus,
  HOST_KEY_VERIFIED,
  JOB_NOT_CREATED,
  POLL_FAILED,
} from '../../types.ts';
import { checksHostKey } from '../git/credentials.ts';
import type { Poll } from '../git/poller.ts';
import { bounded, timestamp } from './history.ts';

/** What is wrong now, beyond what the history says. */
export interface Trouble {
  reason: typeof POLL_FAILED | typeof JOB_NOT_CREATED;
  message: string;
}

export interface Facts {
  history: readonly RunRecord[];
  jobs: readonly Job[];
  /** Null when nothing is wrong, and undefined before the first poll has shown whether anything is. */
  trouble: Trouble | null | undefined;
  poll: Poll | undefined;
}

/** The status that Rancher's controller would write. It follows from the history, so it advances only with a run. */
export function statusOf(gitJob: GitJob, facts: Facts): GitJobStatus {
  const old = gitJob.status ?? {};
  const { history } = facts;
  const started = history.findLast(({ job }) => job);
  const current = started?.generation === gitJob.metadata.generation;
  const jobStatus = started ? jobStatusOf(started, facts.jobs) : old.jobStatus;
  const previous = (old.conditions ?? []).filter((condition) => condition !== null);
  const stall = stallOf(facts, previous);
  const ours: GitJobCondition[] = [
    { type: 'Reconciling', status: jobStatus === 'InProgress' ? 'True' : 'False' },
    { type: 'Stalled', status: stall ? 'True' : 'False', ...stall },
    stall && stall.reason !== 'Stalled'
      ? { type: 'Synced', status: 'False', reason: 'Error', message: stall.message }
      : { type: 'Synced', status: 'True' },
    ...hostKeyCondition(facts.poll, previous),
  ];
  const others = previous.filter(({ type }) => type !== HOST_KEY_VERIFIED && !ours.some((own) => own.type === type));
  return {
    commit: started?.commit ?? old.commit,
    observedGeneration: history.at(-1)?.generation ?? old.observedGeneration,
    updateGeneration: current ? (gitJob.spec?.forceUpdateGeneration ?? undefined) : old.updateGeneration,
    lastExecutedCommit: history.findLast(({ phase }) => phase === 'SUCCEEDED')?.commit ?? old.lastExecutedCommit,
    jobStatus,
    conditions: [...others, ...ours.map((condition) => dated(condition, previous))],
  };
}

function jobStatusOf({ phase, job }: RunRecord, jobs: readonly Job[]): string {
  if (phase) return phase === 'SUCCEEDED' ? 'Current' : 'Failed';
  const live = jobs.find(({ metadata }) => metadata.uid === job?.uid);
  if (live?.metadata.deletionTimestamp) return 'Terminating';
  return live?.status?.startTime ? 'Current' : 'InProgress';
}

/** Only a poll that succeeded has read the Secret, so until there is one, what was known before stands. */
function hostKeyCondition(poll: Poll | undefined, previous: GitJobCondition[]): GitJobCondition[] {
  if (!poll || poll.problem !== undefined) return previous.filter(({ type }) => type === HOST_KEY_VERIFIED);
  const checked = checksHostKey(poll.source, poll.secretKeys);
  if (checked === undefined) return [];
  if (checked) return [{ type: HOST_KEY_VERIFIED, status: 'True' }];
  const message = `Any SSH host key is accepted, because the Secret ${poll.source.secretName} has no known_hosts`;
  return [{ type: HOST_KEY_VERIFIED, status: 'False', reason: 'NoKnownHosts', message }];
}

/** The reason and message of `Stalled`, by the first rule that fits. Rancher's gives a failed run the reason `Stalled`. */
function stallOf({ history, trouble }: Facts, previous: GitJobCondition[]): GitJobCondition | undefined {
  const last = history.at(-1);
  const before = previous.find(({ type, status }) => type === 'Stalled' && status === 'True');
  if (trouble?.reason === JOB_NOT_CREATED) return { reason: trouble.reason, message: bounded(trouble.message) };
  if (last && !last.job && !last.cancelled)
    return { reason: CANNOT_START, message: trouble ? bounded(trouble.message) : last.message };
  if (trouble) return { reason: trouble.reason, message: bounded(trouble.message) };
  if (trouble === undefined && before?.reason === POLL_FAILED)
    return { reason: before.reason, message: before.message };
  return last?.phase === 'FAILED' ? { reason: 'Stalled', message: last.message } : undefined;
}

/** A condition keeps its times for as long as it says the same. */
function dated(condition: GitJobCondition, previous: GitJobCondition[]): GitJobCondition {
  const old = previous.find(({ type }) => type === condition.type);
  const same = (field: keyof GitJobCondition): boolean => (old?.[field] ?? '') === (condition[field] ?? '');
  if (old && same('status') && same('reason') && same('message')) return old;
  const now = timestamp();
  return { ...condition, lastUpdateTime: now, lastTransitionTime: (same('status') && old?.lastTransitionTime) || now };
}
