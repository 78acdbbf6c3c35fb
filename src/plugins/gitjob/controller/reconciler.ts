import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../../../builtins.ts';
import { resourcePath } from '../../../cluster/connection/paths.ts';
import { hasCode, messageOf } from '../../../errors.ts';
import { keyOf } from '../../../object.ts';
import { type RunRecord, runHistory } from '../annotations.ts';
import { fleetOwner } from '../fleet.ts';
import { ordinalOf } from '../jobs.ts';
import { GITJOBS, type GitJob, type GitJobStatus } from '../types.ts';
import type { Context } from './context.ts';
import type { Poll, Poller } from './git/poller.ts';
import { type KnownJobs, tidyJobs, withOutcomes } from './runs/endRuns.ts';
import { compareRuns, progressOf, timestamp, withRecords } from './runs/history.ts';
import { startRun } from './runs/startRun.ts';
import { statusOf, type Trouble } from './runs/status.ts';

/** A poll that changes nothing else is written to `lastSyncedTime` only this often. */
const SYNCED_TIME_MS = 60_000;

/**
 * Takes one GitJob a step towards where it should be. The order of writes is Job, history, status, and each follows
 * from those before it, so whoever takes over after a crash finishes the step. Nothing kept here is needed for that.
 */
export class Reconciler {
  readonly #context: Context;
  readonly #poller: Poller;
  #leftAlone: string | undefined;
  /** The poll whose run could not start, which is not tried twice. */
  #refused: { poll: Poll; message: string } | undefined;
  /** Rancher's older CRDs drop some of the status, so what is stored may never equal what was sent. */
  #written: { status: GitJobStatus; resourceVersion: string; at: number } | undefined;

  constructor(context: Context, poller: Poller) {
    this.#context = context;
    this.#poller = poller;
  }

  async reconcile(cached: GitJob, jobs: KnownJobs): Promise<void> {
    if (this.#leavesAlone(cached, jobs.live)) return this.#poller.forget(keyOf(cached.metadata));
    const deleted = jobs.deleted.filter((job) => ordinalOf(job) !== undefined);
    const known = await withOutcomes(this.#context, cached, runHistory.read(cached), { ...jobs, deleted });
    let gitJob = await this.#record(cached, known);

    const { next, started } = progressOf(gitJob, known);
    const pinned = Boolean(started && gitJob.spec?.git?.revision);
    if (pinned) this.#poller.forget(keyOf(gitJob.metadata));
    const poll = pinned ? undefined : this.#poller.latest(gitJob, !started);
    let trouble: Trouble | null | undefined = pinned || poll ? null : undefined;
    let failure: unknown;
    if (poll?.problem) trouble = { reason: 'PollFailed', message: poll.problem };

    const owed = poll && (poll.problem === undefined ? poll.commit !== started : next.ordinal === 0);
    if (owed && this.#refused?.poll !== poll) {
      const record = await startRun(this.#context, gitJob, next, poll).catch((error) => {
        if (hasCode(error, 'CONFLICT', 'NOT_FOUND')) throw error;
        failure = error;
        trouble = { reason: 'JobNotCreated', message: `Cannot create the Job yet: ${messageOf(error)}` };
      });
      // A run that keeps failing to start is recorded once.
      if (record && (record.job || started || next.ordinal === 0)) {
        gitJob = await this.#record(gitJob, withRecords(known, [record]));
      }
      if (record && !record.job) this.#refused = { poll, message: record.message ?? '' };
    }
    if (poll && this.#refused?.poll === poll) trouble = { reason: 'PollFailed', message: this.#refused.message };

    const history = runHistory.read(gitJob);
    if (history.length > 0 || trouble !== undefined) {
      await this.#report(gitJob, statusOf(gitJob, { history, jobs: jobs.live, trouble }), poll);
    }
    await tidyJobs(this.#context, history, jobs.live);
    if (failure) throw failure;
  }

  #leavesAlone(gitJob: GitJob, jobs: readonly Job[]): boolean {
    const foreign = jobs.some((job) => ordinalOf(job) === undefined);
    const why = fleetOwner(gitJob) ? 'Fleet owns it' : foreign ? 'another controller made its Job' : undefined;
    if (why && why !== this.#leftAlone) this.#context.log.info({ gitJob: keyOf(gitJob.metadata), why }, 'left alone');
    this.#leftAlone = why;
    return Boolean(why || gitJob.metadata.deletionTimestamp);
  }

  async #record(gitJob: GitJob, history: RunRecord[]): Promise<GitJob> {
    const stored = runHistory.read(gitJob);
    const changed = history.filter(
      (record) => !stored.some((old) => compareRuns(old, record) === 0 && old.phase === record.phase),
    );
    if (changed.length === 0) return gitJob;
    const written = await this.#patch(gitJob, { annotations: runHistory.write(gitJob, history) });
    for (const { generation, ordinal, commit, job, phase } of changed) {
      const fields = { gitJob: keyOf(gitJob.metadata), generation, ordinal, commit, job: job?.name, phase };
      this.#context.log.info(fields, phase ? 'run ended' : 'run started');
    }
    return written;
  }

  async #report(gitJob: GitJob, status: GitJobStatus, poll: Poll | undefined): Promise<void> {
    const stored = gitJob.status ?? {};
    const basis = this.#written?.resourceVersion === gitJob.metadata.resourceVersion ? this.#written.status : stored;
    const changed = Object.entries(status).some(
      ([field, value]) => value !== undefined && !isDeepStrictEqual(value, basis[field as keyof GitJobStatus]),
    );
    const polledAt = poll && poll.problem === undefined ? poll.at : undefined;
    const syncedAt = Math.max(this.#written?.at ?? 0, Date.parse(stored.lastSyncedTime ?? '') || 0);
    if (!changed && !(polledAt && polledAt.getTime() - syncedAt >= SYNCED_TIME_MS)) return;
    const { metadata } = await this.#patch(gitJob, {}, { ...status, lastSyncedTime: polledAt && timestamp(polledAt) });
    this.#written = { status, resourceVersion: metadata.resourceVersion, at: Date.now() };
    const stall = status.conditions?.find(({ type }) => type === 'Stalled');
    if (stall?.message && !basis.conditions?.some((old) => old?.message === stall.message)) {
      this.#context.log.info({ gitJob: keyOf(metadata), reason: stall.reason, problem: stall.message }, 'stalled');
    }
  }

  #patch({ metadata }: GitJob, change: object, status?: GitJobStatus): Promise<GitJob> {
    const { client, signal } = this.#context;
    const body = { metadata: { ...change, resourceVersion: metadata.resourceVersion }, status };
    return client.json({ method: 'PATCH', path: resourcePath(GITJOBS, metadata, status && 'status'), body, signal });
  }
}
