import type { Job } from '../../builtins.ts';
import { triggerHistory } from '../../gitjob/annotations.ts';
import { commitOf, generationOf, ordinalOf } from '../../gitjob/jobs.ts';
import type { GitJob } from '../../gitjob/types.ts';
import { type Attempt, attemptsOf, isFalseStart } from './attempts.ts';
import { type Run, stateOf, toRun } from './run.ts';
import type { RunKey } from './runId.ts';
import type { Sightings } from './sightings.ts';

/** What is known of one GitJob at one moment. */
export interface Evidence {
  /** Undefined when it is gone. */
  gitJob: GitJob | undefined;
  jobs: readonly Job[];
  sightings: Sightings;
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
  const key: RunKey = { namespace, name, uid, generation, ordinal };
  if (job && ordinal === undefined) {
    const triggered = triggerHistory.read(gitJob).some((trigger) => trigger.generation === generation);
    if (!triggered || attemptFor(key, evidence).job?.metadata.uid !== job.metadata.uid) key.job = job.metadata.uid;
  }
  return toRun(key, attempt, stateOf(gitJob, attempt));
}

function attemptFor(key: RunKey, evidence: Evidence): Attempt {
  const { uid, generation, ordinal = 0 } = key;
  const { gitJob, jobs, sightings } = evidence;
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

  const seen = sightings.of(key.namespace, uid, generation);
  const present = jobs.filter((job) => generationOf(job) === generation && ordinalOf(job) === undefined);
  const byUid = new Map([...(seen?.jobs ?? []), ...present].map((job) => [job.metadata.uid, job]));
  const known = [...byUid.values()].filter((job) => !gitJob || !isFalseStart(gitJob, job));
  const job = key.job ? byUid.get(key.job) : known[0];
  if (!job) return { generation, deleted: key.job !== undefined };

  // A replica that came late sees only the latest Job, which a polled commit may have put in the first one's place.
  const promised = gitJob && triggerHistory.read(gitJob).find((trigger) => trigger.generation === generation)?.commit;
  if (!key.job && !seen?.fromTheStart && promised && promised !== commitOf(job)) return { generation, replaced: true };
  return { generation, job, deleted: !present.includes(job), replaced: known.at(-1) !== job };
}
