// The list of runs that the controller stores on a GitJob, and how it is kept small.
import type { Job } from '../../../../kube/builtins.ts';
import { compareRuns, HISTORY_LENGTH, type RunRecord, triggerHistory } from '../../annotations.ts';
import { commitOf, generationOf, ordinalOf, originOf } from '../../jobs.ts';
import type { GitJob } from '../../types.ts';

const MAX_MESSAGE_LENGTH = 1024;
/** For a run that is kept only because its idempotency key is remembered. */
const OLD_MESSAGE_LENGTH = 160;
/** All of an object's annotations together may take 256 KiB, and the triggers take up to 30 more. */
const MAX_HISTORY_BYTES = 80 * 1024;

export function recordOf(job: Job): RunRecord {
  const { name, uid, creationTimestamp: startedAt } = job.metadata;
  const position = { generation: generationOf(job), ordinal: ordinalOf(job) ?? 0 };
  return { ...position, commit: commitOf(job), job: { name, uid }, startedAt, ...originOf(job) };
}

/** The generations that were made by a trigger whose idempotency key can still be repeated. */
export function rememberedGenerations(gitJob: GitJob): Set<number> {
  return new Set(triggerHistory.read(gitJob).flatMap(({ key, generation }) => (key ? generation : [])));
}

/**
 * Adds the records that are new to the history, and drops the oldest finished ones beyond its length. The run of a
 * remembered key is shortened instead, so that repeating the key still gives its outcome.
 */
export function withRecords(
  history: readonly RunRecord[],
  records: readonly RunRecord[],
  remembered: ReadonlySet<number> = new Set(),
): RunRecord[] {
  const all = [...history];
  const oldestInFull = history.at(-HISTORY_LENGTH);
  for (const record of records) {
    const known = all.some((other) => compareRuns(other, record) === 0);
    // A Job can outlast its record. Taking it for new would record it, drop it and record it again without end.
    const forgotten = oldestInFull && compareRuns(record, oldestInFull) < 0;
    if (!known && !forgotten) all.push(record);
  }
  let excess = all.length - HISTORY_LENGTH;
  const kept = all.sort(compareRuns).flatMap((record) => {
    if (!record.phase || excess-- <= 0) return record;
    return record.ordinal === 0 && remembered.has(record.generation) ? shortened(record) : [];
  });
  return withinBudget(kept);
}

function shortened({ job: _, head: __, message, ...record }: RunRecord): RunRecord {
  return { ...record, message: message && bounded(message, OLD_MESSAGE_LENGTH) };
}

/** Gives up the texts of the oldest runs, and never an outcome, until the history fits. */
function withinBudget(history: RunRecord[]): RunRecord[] {
  const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
  let excess = bytesOf(history) - MAX_HISTORY_BYTES;
  return history.map((record) => {
    if (excess <= 0) return record;
    const { message: _, triggeredBy: __, ...bare } = record;
    excess -= bytesOf(record) - bytesOf(bare);
    return bare;
  });
}

/** Keeps both ends of a long message: the start says what failed, and the end of a log says why. */
export function bounded(message: string, length = MAX_MESSAGE_LENGTH): string {
  if (message.length <= length) return message;
  const text = `${message.slice(0, length / 4 - 1)}…${message.slice(length / 4 - length)}`;
  return text.replace(/\p{Cs}/gu, '');
}

/** A time as Kubernetes writes it, in whole seconds. */
export function timestamp(date = new Date()): string {
  return date.toISOString().replace(/\.\d+/, '');
}
