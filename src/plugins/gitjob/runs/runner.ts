/** GitJob's part in the engine's mechanism for runs: it reads the evidence, and `identify.ts` says what that shows. */

import { GateError } from '../../../base/errors.ts';
import type { Procedure } from '../../../engine/actions/procedure.ts';
import { getObject } from '../../../engine/reads/get.ts';
import { relatedTo } from '../../../engine/reads/related.ts';
import type { FoundRun } from '../../../engine/runs/run.ts';
import type { Follower, Runner } from '../../../engine/runs/runner.ts';
import type { Session } from '../../../engine/session.ts';
import { JOBS, type Job } from '../../../kube/builtins.ts';
import { byOwner } from '../../../model/indexes.ts';
import { HISTORY_LENGTH } from '../annotations.ts';
import { isPaused } from '../controls.ts';
import { JOBS_OF_GITJOB } from '../definition.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import { attemptsOf, currentAttempt } from './attempts.ts';
import { type Evidence, runFor, runOf } from './identify.ts';
import { type Run, toRun } from './run.ts';
import { decodeRunKey, encodeRunKey, type GitJobRunKey } from './runKey.ts';
import { logSourceOf, messageOfRun } from './runOutput.ts';
import { FOREIGN_JOBS } from './state.ts';
import { attemptTrigger, watchJobs } from './trigger.ts';

export const GITJOB_RUNNER: Runner<Run> = {
  encode: encodeRunKey,
  decode: decodeRunKey,

  async admit(session, _, { namespace, name }) {
    await session.access.authorize('get', GITJOBS, { namespace, name });
    await session.access.authorize('list', JOBS, { namespace });
    await watchJobs(session, namespace);
  },

  /** A write asks for the spec as it is, so a run that had a trigger's parameters is not its run. */
  async ofWrite(session, _, { object, before }, waits) {
    const evidence = await evidenceOfCurrentRun(session, object, waits);
    const run = runOf(currentAttempt(object, evidence.jobs), evidence);
    // Only the next poll will show whether there is another commit to run, and the run so far proves nothing about it.
    if (before && before.metadata.generation === object.metadata.generation && isPaused(before) && !isPaused(object)) {
      const note = 'The write resumed the GitJob, but started no run of its own. Trigger it, and wait for that.';
      return toRun(run.key, object, { generation: run.generation }, { phase: 'SUPERSEDED', note });
    }
    return run.key.parameters ? runFor({ ...run.key, parameters: undefined }, evidence) : run;
  },

  async ofObject(session, _, gitJob, waits) {
    const evidence = await evidenceOfCurrentRun(session, gitJob, waits);
    return runOf(currentAttempt(gitJob, evidence.jobs), evidence);
  },

  /** Older runs are recorded only so that their idempotency keys keep their outcomes, and are not listed. */
  async history(session, gitJob) {
    const evidence = await evidenceOf(session, gitJob, false);
    const attempts = attemptsOf(gitJob, evidence.jobs).slice(-HISTORY_LENGTH);
    const current = currentAttempt(gitJob, evidence.jobs);
    if (!current.job && !current.record) attempts.push(current);
    return attempts.reverse().map((attempt) => runOf(attempt, evidence));
  },

  follower: (_, key) => followerOf(key),
  message: messageOfRun,
  logSource: logSourceOf,

  details: (run) => ({
    commit: run.commit ?? null,
    startedAt: run.startedAt ?? null,
    finishedAt: run.finishedAt ?? null,
    jobName: run.job?.metadata.name ?? null,
    cancelled: run.cancelled,
    cause: run.cause ?? null,
    triggeredBy: run.triggeredBy ?? null,
  }),
};

export const GITJOB_TRIGGER: Procedure = {
  storesKeys: true,
  runner: GITJOB_RUNNER,
  admit: GITJOB_RUNNER.admit,
  start: (session, _, attempt) => attemptTrigger(session, attempt),
};

/** Refuses the id of another kind's run. */
export function ofGitJob(found: FoundRun): FoundRun<Run> {
  if (found.runner === GITJOB_RUNNER) return found as FoundRun<Run>;
  throw new GateError('NOT_FOUND', `That is not the id of a GitJob's run, but of one of ${found.kind.resource}.`);
}

function followerOf(key: GitJobRunKey): Follower<Run> {
  let pinned = key;
  return {
    async look(session) {
      const run = await lookUp(session, pinned);
      const { job, ordinal, generation } = run.attempt;
      // Another controller can put a later run's Job in this one's place. Once a Job is seen, the wait stays with it.
      if (job && ordinal === undefined) pinned = { ...key, generation, force: undefined, job: job.metadata.uid };
      return run;
    },
    concerns: ({ kind, metadata }) =>
      kind !== JOBS.kind || (metadata.ownerReferences ?? []).some(({ uid }) => uid === key.uid),
  };
}

/** This replica's cache may lag behind the one that gave out the id, so a run that seems gone is looked for live. */
async function lookUp(session: Session, key: GitJobRunKey): Promise<Run> {
  const cached = await evidenceFor(session, key, false);
  if (!isAhead(key, cached)) {
    const run = runFor(key, cached);
    if (run.phase !== 'SUPERSEDED' || run.attempt.record?.phase) return run;
  }
  const live = await evidenceFor(session, key, true);
  if (isAhead(key, live)) throw new GateError('NOT_FOUND', `The GitJob ${key.namespace}/${key.name} has no such run.`);
  return runFor(key, live);
}

/** Whether a key names a later run than any that the evidence tells of. */
function isAhead({ generation, ordinal = 0, force }: GitJobRunKey, { gitJob, jobs }: Evidence): boolean {
  if (!gitJob || force !== undefined) return false;
  const current = currentAttempt(gitJob, jobs);
  return (generation - current.generation || ordinal - (current.ordinal ?? 0)) > 0;
}

/** The Jobs are read first: our controller records an outcome before it deletes the Job, so one of the two has it. */
async function evidenceFor(session: Session, { namespace, name, uid }: GitJobRunKey, live: boolean): Promise<Evidence> {
  const { model } = session.execution;
  const jobs = (await session.reader.view(model.get(JOBS), { verb: 'list', namespace, live })).lookup(byOwner, uid);
  const gitJob = await getObject<GitJob>(session, model.get(GITJOBS), { namespace, name }, live);
  return {
    gitJob: gitJob?.metadata.uid === uid ? gitJob : undefined,
    jobs: jobs.filter(({ metadata }) => metadata.namespace === namespace),
    foreignJobs: session.state(FOREIGN_JOBS),
  };
}

/** Another controller keeps no record, so only its Jobs say which run is current. A wait must not take those from a cache. */
function evidenceOfCurrentRun(
  session: Session,
  gitJob: GitJob,
  waits: boolean,
): Promise<Evidence & { gitJob: GitJob }> {
  const actedOn = gitJob.status?.observedGeneration === gitJob.metadata.generation;
  return evidenceOf(session, gitJob, waits && actedOn && !currentAttempt(gitJob, []).record);
}

async function evidenceOf(session: Session, gitJob: GitJob, live: boolean): Promise<Evidence & { gitJob: GitJob }> {
  const jobs = await relatedTo<Job>(session, JOBS_OF_GITJOB, gitJob, live);
  return { gitJob, jobs, foreignJobs: session.state(FOREIGN_JOBS) };
}
