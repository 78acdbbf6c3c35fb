/**
 * Run identity: which Job or record a run's key stands for, and which key a Job or record has.
 *
 * The guarantee: a key never comes to mean another run. When its own can no longer be told apart, it reads SUPERSEDED,
 * and never takes another's success. A key is made before there is a Job, from the generation that a write made:
 *
 * - kubegate's controller numbers a generation's runs, and records them, so generation and `ordinal` are enough.
 * - Rancher's controller does neither. A generation's first Job is the key's run, and a later one is named by its `job`
 *   uid or, before it exists, by the Job that it comes `after`.
 * - Under Fleet, the generation is not known until Fleet has passed `force` on to the GitJob.
 */
import type { Job } from '../../../kube/builtins.ts';
import { byAge } from '../../../kube/podTrouble.ts';
import { triggerHistory } from '../annotations.ts';
import { commitOf, generationOf, ordinalOf, outcomeOf } from '../jobs.ts';
import type { GitJob } from '../types.ts';
import { type Attempt, attemptsOf, isFalseStart, parametersOf } from './attempts.ts';
import { type ForeignJobHistory, type SeenRun, withJob } from './foreignJobHistory.ts';
import { stateForKey, stateOf } from './phase.ts';
import { type Run, toRun } from './run.ts';
import type { GitJobRunKey } from './runKey.ts';

/** What is known of one GitJob at one moment. */
export interface Evidence {
  /** Undefined when it is gone. */
  gitJob: GitJob | undefined;
  jobs: readonly Job[];
  foreignJobs: ForeignJobHistory;
}

/** The run that a key names. */
export function runFor(key: GitJobRunKey, evidence: Evidence): Run {
  const { gitJob } = evidence;
  let { generation } = key;
  if (key.force !== undefined && gitJob) {
    const [passed, force] = [BigInt(gitJob.spec?.forceUpdateGeneration ?? 0), BigInt(key.force)];
    if (passed < force)
      return toRun(
        key,
        gitJob,
        { generation },
        { phase: 'PENDING', note: 'Waiting for Fleet to pass the trigger on.' },
      );
    const present = gitJob.metadata.generation ?? 1;
    if (passed === force && present <= generation) generation = present;
    // Fleet has passed on a later trigger or edit as well, so it is not known which generation was this trigger's.
    else if (!key.job) return toRun(key, gitJob, { generation }, stateOf(gitJob, { generation, replaced: true }));
  }
  const attempt = attemptFor({ ...key, generation }, evidence);
  return toRun(key, gitJob, attempt, stateForKey(key, gitJob, attempt));
}

/** The run of an attempt. If a trigger started it, it has the key that the trigger answered with. */
export function runOf(attempt: Attempt, evidence: Evidence & { gitJob: GitJob }): Run {
  const { gitJob } = evidence;
  const { namespace = '', name, uid } = gitJob.metadata;
  const { generation, ordinal, job } = attempt;
  const key: GitJobRunKey = {
    namespace,
    name,
    uid,
    generation,
    ordinal,
    parameters: parametersOf(gitJob, attempt),
  };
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
  return toRun(key, gitJob, attempt, stateOf(gitJob, attempt));
}

function attemptFor(key: GitJobRunKey, evidence: Evidence): Attempt {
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
function foreignAttempt(key: GitJobRunKey, { gitJob, jobs, foreignJobs }: Evidence): Attempt {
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

/** The run that follows the Job in `after`. A replica that never saw that Job finds the place by its creation time. */
function firstAfter(runs: readonly SeenRun[], after: GitJobRunKey['after']): SeenRun | undefined {
  if (!after) return runs[0];
  const [uid, createdAt] = after;
  const place = runs.findIndex(({ uids }) => uids.includes(uid));
  return place >= 0 ? runs[place + 1] : runs.find(({ job }) => (job.metadata.creationTimestamp ?? '') >= createdAt);
}
