/**
 * Takes one GitJob a step towards where it should be.
 *
 * The guarantee: each run has at most one Job and keeps its outcome, wherever the controller is killed. It holds because
 * a step writes in a fixed order, the Job, then the history, then the status, and each follows from those before it, so
 * the next leader can finish the step from what is stored. A Job's name is derived from its run, so it cannot be created
 * twice, and every write to the GitJob names the resourceVersion that it was worked out from.
 *
 * A run goes from owed (`runs/nextRun.ts`) to started (`runs/startRun.ts`) to ended (`runs/endRuns.ts`). What this class
 * keeps in memory only saves it from repeating log lines and requests.
 */

import { hasCode, messageOf } from '../../../base/errors.ts';
import { resourcePath } from '../../../cluster/connection/paths.ts';
import { equalJson } from '../../../encoding/json.ts';
import type { Job } from '../../../kube/builtins.ts';
import { keyOf } from '../../../kube/object.ts';
import { compareRuns, RUNS_ANNOTATION, type RunRecord, runHistory } from '../annotations.ts';
import { waitsForRunningJob } from '../controls.ts';
import { fleetOwner } from '../fleet.ts';
import { generationOf, mayHavePodsRunning, ordinalOf } from '../jobs.ts';
import { GITJOBS, type GitJob, type GitJobStatus, JOB_NOT_CREATED, POLL_FAILED } from '../types.ts';
import type { Context } from './context.ts';
import type { Poll, Poller } from './git/poller.ts';
import { type KnownJobs, tidyJobs, withOutcomes } from './runs/endRuns.ts';
import { rememberedGenerations, timestamp, withRecords } from './runs/history.ts';
import { type NextRun, nextRun, progressOf, withCancelledRun, withHead } from './runs/nextRun.ts';
import { startRun } from './runs/startRun.ts';
import { statusOf, type Trouble } from './runs/status.ts';

/** A poll that changes nothing else is written to `lastSyncedTime` only this often. */
const SYNCED_TIME_MS = 60_000;

export class Reconciler {
  readonly #context: Context;
  readonly #poller: Poller;
  /** The reason that was last logged for leaving the GitJob alone. */
  #leftAlone: string | undefined;
  /** The poll whose run could not start. The run is tried again only after another poll. */
  #refused: { poll: Poll; message: string } | undefined;
  /** The status as it was last sent. Rancher's older CRDs drop some of it, so the stored one may never equal ours. */
  #written: { status: GitJobStatus; resourceVersion: string; at: number } | undefined;

  constructor(context: Context, poller: Poller) {
    this.#context = context;
    this.#poller = poller;
  }

  async reconcile(cached: GitJob, all: KnownJobs): Promise<void> {
    const key = keyOf(cached.metadata);
    if (this.#leavesAlone(cached, all.live)) return this.#poller.forget(key);
    // A Job of a generation that the GitJob has not reached would stand as its latest run for ever.
    const isRun = (job: Job): boolean =>
      ordinalOf(job) !== undefined && generationOf(job) <= (cached.metadata.generation ?? 0);
    const jobs = { ...all, live: all.live.filter(isRun), deleted: all.deleted.filter(isRun) };

    const ended = withCancelledRun(cached, await withOutcomes(this.#context, cached, jobs));
    const progress = progressOf(cached, ended);
    if (progress.pinned) this.#poller.forget(key);
    const wanted = { urgent: !progress.handled, revision: progress.request.parameters?.revision };
    const polls = progress.pinned ? {} : this.#poller.pollsOf(cached, wanted);
    let gitJob = await this.#record(cached, withHead(cached, ended, polls));

    const poll = polls.latest;
    let trouble: Trouble | null | undefined = progress.pinned || poll ? null : undefined;
    if (poll?.problem) trouble = { reason: POLL_FAILED, message: poll.problem };
    let failure: unknown;

    const owed = nextRun(gitJob, runHistory.read(gitJob), polls);
    if (owed && this.#refused?.poll !== owed.poll && !mustWait(gitJob, jobs.live)) {
      try {
        gitJob = await this.#start(gitJob, owed);
      } catch (error) {
        if (hasCode(error, 'CONFLICT', 'NOT_FOUND')) throw error;
        failure = error;
        trouble = { reason: JOB_NOT_CREATED, message: `Cannot create the Job yet: ${messageOf(error)}` };
      }
    }
    if (poll && this.#refused?.poll === poll) trouble = { reason: POLL_FAILED, message: this.#refused.message };

    const history = runHistory.read(gitJob);
    if (history.length > 0 || trouble !== undefined) {
      await this.#report(gitJob, statusOf(gitJob, { history, jobs: jobs.live, trouble, poll }), poll);
    }
    await tidyJobs(this.#context, gitJob, jobs.live);
    if (failure) throw failure;
  }

  #leavesAlone(gitJob: GitJob, jobs: readonly Job[]): boolean {
    const foreign = jobs.some((job) => ordinalOf(job) === undefined);
    const why = fleetOwner(gitJob) ? 'Fleet owns it' : foreign ? 'another controller made its Job' : undefined;
    if (why && why !== this.#leftAlone) this.#context.log.info({ gitJob: keyOf(gitJob.metadata), why }, 'left alone');
    this.#leftAlone = why;
    return Boolean(why || gitJob.metadata.deletionTimestamp);
  }

  async #start(gitJob: GitJob, run: NextRun): Promise<GitJob> {
    const record = await startRun(this.#context, gitJob, run);
    // A run that keeps failing to start is recorded the first time only.
    const written =
      record.job || !run.isRetry ? await this.#record(gitJob, [...runHistory.read(gitJob), record]) : gitJob;
    if (!record.job) this.#refused = { poll: run.poll, message: record.message ?? '' };
    return written;
  }

  /** An empty history is written too: it tells the gateway that this controller has the GitJob. */
  async #record(gitJob: GitJob, records: readonly RunRecord[]): Promise<GitJob> {
    const history = withRecords(records, [], rememberedGenerations(gitJob));
    const annotations = runHistory.write(gitJob, history);
    if (annotations[RUNS_ANNOTATION] === gitJob.metadata.annotations?.[RUNS_ANNOTATION]) return gitJob;
    const written = await this.#patch(gitJob, { annotations });
    const before = runHistory.read(gitJob);
    for (const record of history) {
      if (before.some((old) => compareRuns(old, record) === 0 && old.phase === record.phase)) continue;
      const { generation, ordinal, commit, job, phase, cause, triggeredBy } = record;
      const fields = { generation, ordinal, commit, job: job?.name, phase, cause, triggeredBy };
      this.#context.log.info({ gitJob: keyOf(gitJob.metadata), ...fields }, phase ? 'run ended' : 'run started');
    }
    return written;
  }

  async #report(gitJob: GitJob, status: GitJobStatus, poll: Poll | undefined): Promise<void> {
    const stored = gitJob.status ?? {};
    const basis = this.#written?.resourceVersion === gitJob.metadata.resourceVersion ? this.#written.status : stored;
    const changed = Object.entries(status).some(
      ([field, value]) => value !== undefined && !equalJson(value, basis[field as keyof GitJobStatus]),
    );
    const polledAt = poll && poll.problem === undefined ? poll.at : undefined;
    const syncedAt = Math.max(this.#written?.at ?? 0, Date.parse(stored.lastSyncedTime ?? '') || 0);
    if (!changed && !(polledAt && polledAt.getTime() - syncedAt >= SYNCED_TIME_MS)) return;
    const { metadata } = await this.#patch(gitJob, {}, { ...status, lastSyncedTime: polledAt && timestamp(polledAt) });
    this.#written = { status, resourceVersion: metadata.resourceVersion, at: Date.now() };
    const stall = status.conditions?.find((condition) => condition?.type === 'Stalled');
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

/** A cancelled run's Job stays until its pods have stopped, so the Jobs are asked as well as the history. */
function mustWait(gitJob: GitJob, jobs: readonly Job[]): boolean {
  if (!waitsForRunningJob(gitJob)) return false;
  return runHistory.read(gitJob).some(({ phase }) => !phase) || jobs.some(mayHavePodsRunning);
}
