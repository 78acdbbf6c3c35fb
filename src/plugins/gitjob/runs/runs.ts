import { JOBS, type Job } from '../../../builtins.ts';
import { getObject } from '../../../engine/get.ts';
import { isDryRun } from '../../../engine/objectId.ts';
import { relatedTo } from '../../../engine/related.ts';
import type { Session } from '../../../engine/session.ts';
import { checkWait, waitFor } from '../../../engine/waitFor.ts';
import { GateError } from '../../../errors.ts';
import { byOwner } from '../../../model/indexes.ts';
import { JOBS_OF_GITJOB } from '../definition.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import { attemptsOf, currentAttempt } from './attempts.ts';
import type { ForeignJobHistory } from './foreignJobHistory.ts';
import { type Evidence, runFor, runOf } from './identify.ts';
import type { Run } from './run.ts';
import { encodeRunId, type RunKey } from './runId.ts';

type Seconds = number | null | undefined;

/** Finds a GitJob's runs and waits for them, in one cluster. */
export class Runs {
  readonly #foreignJobs: ForeignJobHistory;

  constructor(foreignJobs: ForeignJobHistory) {
    this.#foreignJobs = foreignJobs;
  }

  /** The run that is current now. A wait asks the API server which that is: a lagging cache would name the last one. */
  async latest(session: Session, gitJob: GitJob, waitSeconds?: Seconds): Promise<Run | undefined> {
    const waits = checkWait(session, waitSeconds) > 0;
    const live = waits
      ? await getObject<GitJob>(session, session.execution.model.get(GITJOBS), gitJob.metadata, true)
      : undefined;
    return this.current(session, live?.metadata.uid === gitJob.metadata.uid ? live : gitJob, waitSeconds);
  }

  /** The current run of this version of a GitJob, such as a write gave. Undefined for the result of a dry run. */
  async current(session: Session, gitJob: GitJob, waitSeconds?: Seconds): Promise<Run | undefined> {
    const seconds = checkWait(session, waitSeconds);
    if (isDryRun(gitJob)) return undefined;
    // Another controller keeps no record, so only its Jobs say which run is current.
    const unrecorded =
      gitJob.status?.observedGeneration === gitJob.metadata.generation && !currentAttempt(gitJob, []).record;
    const evidence = await this.#evidenceOf(session, gitJob, seconds > 0 && unrecorded);
    const run = runOf(currentAttempt(gitJob, evidence.jobs), evidence);
    return run.done || seconds === 0 ? run : this.follow(session, run.key, seconds);
  }

  /** The known runs, newest first. */
  async all(session: Session, gitJob: GitJob): Promise<Run[]> {
    if (isDryRun(gitJob)) return [];
    const evidence = await this.#evidenceOf(session, gitJob);
    const attempts = attemptsOf(gitJob, evidence.jobs);
    const current = currentAttempt(gitJob, evidence.jobs);
    if (!current.job && !current.record) attempts.push(current);
    return attempts.reverse().map((attempt) => runOf(attempt, evidence));
  }

  /** One run, once it is done or the time is up. */
  async follow(session: Session, key: RunKey, waitSeconds?: Seconds): Promise<Run> {
    let pinned = key;
    const look = async (fresh: Session): Promise<Run> => {
      const run = await this.#find(fresh, pinned);
      const { job, ordinal, generation } = run.attempt;
      // From here on the wait stays with this Job's run, whatever takes its place.
      if (job && ordinal === undefined) pinned = { ...key, generation, force: undefined, job: job.metadata.uid };
      return run;
    };
    return withKey(await waitFor(session, checkWait(session, waitSeconds), look, ({ done }) => done), key);
  }

  /** This replica's cache may lag behind the one that gave out the id, so bad news is confirmed by a live read. */
  async #find(session: Session, key: RunKey): Promise<Run> {
    const cached = await this.#evidenceFor(session, key, false);
    if (!isAhead(key, cached)) {
      const run = runFor(key, cached);
      if (run.phase !== 'SUPERSEDED' || run.attempt.record?.phase) return run;
    }
    const live = await this.#evidenceFor(session, key, true);
    if (isAhead(key, live))
      throw new GateError('NOT_FOUND', `The GitJob ${key.namespace}/${key.name} has no such run.`);
    return runFor(key, live);
  }

  /** The Jobs are read first: our controller records an outcome before it deletes the Job, so one of the two has it. */
  async #evidenceFor(session: Session, { namespace, name, uid }: RunKey, live: boolean): Promise<Evidence> {
    const jobs = (await session.view(session.execution.model.get(JOBS), { verb: 'list', namespace, live })).lookup(
      byOwner,
      uid,
    );
    const gitJob = await getObject<GitJob>(session, session.execution.model.get(GITJOBS), { namespace, name }, live);
    return {
      gitJob: gitJob?.metadata.uid === uid ? gitJob : undefined,
      jobs: jobs.filter(({ metadata }) => metadata.namespace === namespace),
      foreignJobs: this.#foreignJobs,
    };
  }

  async #evidenceOf(session: Session, gitJob: GitJob, live = false): Promise<Evidence & { gitJob: GitJob }> {
    const jobs = await relatedTo<Job>(session, JOBS_OF_GITJOB, gitJob, live);
    return { cluster: session.clusterInIds, gitJob, jobs, foreignJobs: this.#foreignJobs };
  }
}

/** Whether a key names a later run than any that the evidence tells of. */
function isAhead({ generation, ordinal = 0, force }: RunKey, { gitJob, jobs }: Evidence): boolean {
  if (!gitJob || force !== undefined) return false;
  const current = currentAttempt(gitJob, jobs);
  return (generation - current.generation || ordinal - (current.ordinal ?? 0)) > 0;
}

function withKey(run: Run, key: RunKey): Run {
  return { ...run, key, id: encodeRunId(key) };
}
