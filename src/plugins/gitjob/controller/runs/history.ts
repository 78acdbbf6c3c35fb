import type { Job } from '../../../../builtins.ts';
import { HISTORY_LENGTH, type RunRecord } from '../../annotations.ts';
import { commitOf, generationOf, ordinalOf } from '../../jobs.ts';
import { CANNOT_START, type GitJob } from '../../types.ts';

export type RunKey = Pick<RunRecord, 'generation' | 'ordinal'>;

const MAX_MESSAGE_LENGTH = 1024;

export function compareRuns(a: RunKey, b: RunKey): number {
  return a.generation - b.generation || a.ordinal - b.ordinal;
}

export function recordOf(job: Job): RunRecord {
  const { name, uid, creationTimestamp: startedAt } = job.metadata;
  const key = { generation: generationOf(job), ordinal: ordinalOf(job) ?? 0 };
  return { ...key, commit: commitOf(job), job: { name, uid }, startedAt };
}

/** Adds the records that are new to the history, and drops the oldest finished ones beyond its length. */
export function withRecords(history: readonly RunRecord[], records: RunRecord[]): RunRecord[] {
  const all = [...history];
  for (const record of records) {
    const known = all.some((other) => compareRuns(other, record) === 0);
    const forgotten = history.length >= HISTORY_LENGTH && history.every((other) => compareRuns(other, record) > 0);
    if (!known && !forgotten) all.push(record);
  }
  let excess = all.length - HISTORY_LENGTH;
  return all.sort(compareRuns).filter(({ phase }) => !phase || excess-- <= 0);
}

/** Where the current generation stands: the ordinal of its next run, and the commit of its latest if that had a Job. */
export function progressOf(gitJob: GitJob, history: readonly RunRecord[]): { next: RunKey; started?: string } {
  const { generation = 0 } = gitJob.metadata;
  const last = history.at(-1);
  if (last?.generation === generation) {
    return { next: { generation, ordinal: last.ordinal + 1 }, started: last.job && last.commit };
  }
  // `kubectl replace` drops the annotation. The status then still says that this commit has had its run.
  const { observedGeneration, commit, conditions } = gitJob.status ?? {};
  if (observedGeneration !== generation) return { next: { generation, ordinal: 0 } };
  const failed = conditions?.some((condition) => condition?.reason === CANNOT_START);
  return { next: { generation, ordinal: failed || commit ? 1 : 0 }, started: (!failed && commit) || undefined };
}

/** Keeps both ends of a long message: the start says what failed, and the end of a log says why. */
export function bounded(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  const text = `${message.slice(0, 255)}…${message.slice(256 - MAX_MESSAGE_LENGTH)}`;
  return text.replace(/\p{Cs}/gu, '');
}

/** A time as Kubernetes writes it, in whole seconds. */
export function timestamp(date = new Date()): string {
  return date.toISOString().replace(/\.\d+/, '');
}
