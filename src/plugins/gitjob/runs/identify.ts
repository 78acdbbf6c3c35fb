import type { Job } from '../../../builtins.ts';
import { triggerHistory } from '../annotations.ts';
import { byAge, commitOf, generationOf, ordinalOf, outcomeOf } from '../jobs.ts';
import type { GitJob } from '../types.ts';
import { type Attempt, attemptsOf, isFalseStart } from './attempts.ts';
import { type ForeignJobHistory, type SeenRun, withJob } from './foreignJobHistory.ts';
import { type Run, stateOf, toRun } from './run.ts';
import type { RunKey } from './runId.ts';

/** What is known of one GitJob at one moment. */
export interface Evidence {
  /** As run ids carry it. */
  cluster?: string | undefined;
  /** Undefined when it is gone. */
  gitJob: GitJob | undefined;
  jobs: readonly Job[];
  foreignJobs: ForeignJobHistory;
}

/** The run that a key names. */
export function runFor(key: RunKey, evidence: Evidence): Run {
  const { gitJob } = evidence;
  let { generation } = key;
  if (key.force !== undefined && gitJob) {
    const passed = gitJob.spec?.forceUpdateGeneration ?? 0;
    if (passed < key.force)
      return toRun(key, { generation }, { phase: 'PENDING', note: 'Waiting for Fleet to pass the trigger on.' });
    const present = gitJob.metadata.generation ?? 1;
    if (passed === key.force && present <= generation) generation = present;
    // Which generation brought it can no longer be told.
    else if (!key.job) return toRun(key, { generation }, stateOf(gitJob, { generation, replaced: true }));
  }
  const attempt = attemptFor({ ...key, generation }, evidence);
  return toRun(key, attempt, stateOf(gitJob, attempt));
}

/** The run that an attempt is, under the id that its trigger gave, if it had one. */
export function runOf(attempt: Attempt, evidence: Evidence & { gitJob: GitJob }): Run {
  const { gitJob } = evidence;
  const { namespace = '', name, uid } = gitJob.metadata;
  const { generation, ordinal, job } = attempt;
  const key: RunKey = { cluster: evidence.cluster, namespace, name, uid, generation, ordinal };
  if (job && ordinal === undefined) {
    const triggered = triggerHistory.read(gitJob).some((trigger) => trigger.generation === generation);
    if (!triggered || attemptFor(key, evidence).job?.metadata.uid !== job.metadata.uid) key.job = job.metadata.uid;
  } else if (ordinal === undefined) {
    // Between one Job's deletion and the next one's creation, the generation alone would name the run that is over.
    const over = evidence.foreignJobs
      .of(namespace, uid, generation)
      ?.runs.findLast(
        ({ job: seen }) => !isFalseStart(gitJob, seen) && (outcomeOf(seen) || commitOf(seen) !== gitJob.status?.commit),
      );
    if (over) key.after = [over.job.metadata.uid, over.job.metadata.creationTimestamp ?? ''];
  }
  return toRun(key, attempt, stateOf(gitJob, attempt));
}

function attemptFor(key: RunKey, evidence: Evidence): Attempt {
  const { generation, ordinal = 0 } = key;
  const { gitJob, jobs } = evidence;
  const ours = (gitJob ? attemptsOf(gitJob, jobs) : []).filter(
    (each) => each.generation === generation && each.ordinal !== undefined,
  );
  const newest = ours.at(-1);
  if (!key.job && (newest || ordinal > 0)) {
    return (
      ours.find((each) => each.ordinal === ordinal) ?? {
        generation,
        ordinal,
        replaced: (newest?.ordinal ?? 0) > ordinal,
      }
    );
  }

  return foreignAttempt(key, evidence);
}

/** Another controller leaves no record, so its run is found among the Jobs that exist or were seen. */
function foreignAttempt(key: RunKey, { gitJob, jobs, foreignJobs }: Evidence): Attempt {
  const { generation } = key;
  const seen = foreignJobs.of(key.namespace, key.uid, generation);
  const present = jobs.filter((job) => generationOf(job) === generation && ordinalOf(job) === undefined).sort(byAge);
  const known = present.reduce(withJob, seen?.runs ?? []).filter(({ job }) => !gitJob || !isFalseStart(gitJob, job));
  const run = key.job ? known.find(({ uids }) => uids.includes(key.job ?? '')) : firstAfter(known, key.after);
  if (!run) return { generation, deleted: key.job !== undefined };
  const { job } = run;

  // A replica that came late sees only the latest Job, which a polled commit may have put in the first one's place.
  const promised = gitJob && triggerHistory.read(gitJob).find((trigger) => trigger.generation === generation)?.commit;
  if (!key.job && !key.after && !seen?.fromTheStart && promised && promised !== commitOf(job))
    return { generation, replaced: true };

  const [deleted, replaced] = [!present.includes(job), known.at(-1) !== run];
  const stillWanted = gitJob?.metadata.generation === generation && gitJob.status?.commit === commitOf(job);
  // Rancher's controller makes a missing Job again.
  if (deleted && !replaced && stillWanted && !outcomeOf(job)) return { generation, withdrawn: true };
  return { generation, job, deleted, replaced };
}

/** A replica that never saw the earlier Job goes by its time. */
function firstAfter(runs: readonly SeenRun[], after: RunKey['after']): SeenRun | undefined {
  if (!after) return runs[0];
  const [uid, createdAt] = after;
  const place = runs.findIndex(({ uids }) => uids.includes(uid));
  return place >= 0 ? runs[place + 1] : runs.find(({ job }) => (job.metadata.creationTimestamp ?? '') >= createdAt);
}
