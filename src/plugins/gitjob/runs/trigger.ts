import { GateError, invalidManifest } from '../../../base/errors.ts';
import type { Attempt, Started } from '../../../engine/actions/procedure.ts';
import type { Session } from '../../../engine/session.ts';
import { MANAGERS } from '../../../engine/writes/ownership.ts';
import { fetchStored } from '../../../engine/writes/plan.ts';
import { JOBS } from '../../../kube/builtins.ts';
import { keyOf } from '../../../kube/object.ts';
import { GIT_REPOS } from '../../fleet/types.ts';
import { type TriggerRecord, triggerHistory } from '../annotations.ts';
import { fleetOwner } from '../fleet.ts';
import { digestOf, readParameters } from '../parameters.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import { firstAttemptOf, parametersOf } from './attempts.ts';
import { stateOf } from './phase.ts';
import { requireOurController } from './requireOurController.ts';
import { type Run, toRun } from './run.ts';
import { type GitRepo, gitJobTrigger, gitRepoTrigger } from './triggerWrite.ts';

const MAX_USERNAME_LENGTH = 253;

/** Starts a run, or finds the one that the key started. The engine repeats it after a CONFLICT. */
export async function attemptTrigger(session: Session, attempt: Attempt): Promise<Started<Run>> {
  const { namespace = '', name, key, writer } = attempt;
  const parameters = readParameters(attempt.args);
  await watchJobs(session, namespace);
  const by = await usernameToStore(session);

  const gitJob = await fetchStored<GitJob>(session, GITJOBS, attempt);
  if (gitJob.metadata.deletionTimestamp)
    throw new GateError('NOT_FOUND', `The GitJob ${keyOf(attempt)} is being deleted.`);
  const owner = fleetOwner(gitJob);
  const ref = owner ? GIT_REPOS : GITJOBS;
  const target = owner ?? { namespace, name };
  const gitRepo = owner && (await fetchStored<GitRepo>(session, ref, target));

  const digest = parameters && digestOf(parameters);
  /** With the GitJob as it was just written, the run's state is known without another read. */
  const triggered = ({ generation, force }: TriggerRecord, written?: GitJob): Started<Run> => {
    const runKey = { namespace, name, uid: gitJob.metadata.uid, generation, force, parameters: digest };
    const state = written ? stateOf(written, { generation }) : ({ phase: 'PENDING' } as const);
    return { run: toRun(runKey, written, { generation }, state), current: written !== undefined };
  };

  const earlier = key && triggerHistory.read(gitRepo ?? gitJob).find((trigger) => trigger.key === key);
  if (earlier) {
    if (digest === (gitRepo ? undefined : parametersOf(gitJob, firstAttemptOf(gitJob, earlier.generation))))
      return triggered(earlier);
    const message = 'was used before with another revision or env; use a new key for a new request';
    throw invalidManifest([{ field: 'idempotencyKey', message }]);
  }
  if (parameters) requireOurController(gitJob, "A trigger's revision and env");

  const input = { key, by, parameters };
  const { record, patch } = gitRepo ? gitRepoTrigger(gitRepo, gitJob, input) : gitJobTrigger(gitJob, input);
  const query = { fieldManager: MANAGERS.trigger };
  const { object: written } = await writer.send({ method: 'PATCH', ref, target, body: patch, query });
  if (gitRepo) return triggered(record);
  if (written.metadata.generation !== record.generation) {
    throw new GateError('FORBIDDEN', 'The cluster undid the trigger, perhaps in an admission webhook.');
  }
  return triggered(record, written);
}

/** Starts the Jobs' watch before a write, in time to see its first Job, which Rancher's controller may soon delete. */
export async function watchJobs(session: Session, namespace: string | undefined): Promise<void> {
  const jobs = session.execution.model.get(JOBS);
  if (await session.access.may('list', jobs, { namespace })) await session.reader.warm(jobs);
}

export async function usernameToStore(session: Session): Promise<string | undefined> {
  return (await session.access.username())?.slice(0, MAX_USERNAME_LENGTH);
}
