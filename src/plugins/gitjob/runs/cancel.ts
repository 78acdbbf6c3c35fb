/**
 * Cancelling a run. The gateway only stores the request on the GitJob, and the controller stops the Job and records the
 * outcome. So the caller needs no right to delete Jobs, and a run that has no Job yet can be cancelled as well.
 */

import { ignoring } from '../../../base/errors.ts';
import { persist } from '../../../engine/actions/persist.ts';
import type { FoundRun, Run as ServedRun } from '../../../engine/runs/run.ts';
import { followRun } from '../../../engine/runs/runs.ts';
import type { Session } from '../../../engine/session.ts';
import type { Writer } from '../../../engine/writes/door.ts';
import { MANAGERS } from '../../../engine/writes/ownership.ts';
import { fetchStored } from '../../../engine/writes/plan.ts';
import { cancelRequestFor, cancelRequests } from '../annotations.ts';
import { GITJOBS, type GitJob } from '../types.ts';
import { requireOurController } from './requireOurController.ts';
import type { Run } from './run.ts';
import { usernameToStore } from './trigger.ts';

/** At most two runs are open at once, one running and one waiting. The rest allow for a controller that is behind. */
const REQUESTS_KEPT = 5;
const CONFIRM_SECONDS = 10;

/** Gives the run once it is done, or as it stands if the controller takes too long. A finished run is left as it is. */
export async function cancelRun(found: FoundRun<Run>): Promise<ServedRun<Run>> {
  const { session, kind, key } = found;
  const run = await session.write(
    { verb: 'cancel', kind, namespace: key.namespace, name: key.name },
    async (writer) => {
      const before = await followRun(found);
      // Storing the same request twice does no harm, so it is repeated after a lost reply too.
      if (!before.done) await persist(() => storeRequest(session, writer, before), true);
      return before;
    },
  );
  if (run.done) return run;
  const seconds = Math.min(CONFIRM_SECONDS, session.execution.limits.maxWaitSeconds);
  // The request is stored, so a caller who has no room for another wait still gets the run.
  return (await followRun(found, { waitSeconds: seconds }).catch(ignoring('LIMIT_EXCEEDED'))) ?? run;
}

async function storeRequest(session: Session, writer: Writer, { key, generation, attempt }: Run): Promise<void> {
  const by = await usernameToStore(session);
  const gitJob = await fetchStored<GitJob>(session, GITJOBS, key);
  const position = { generation, ordinal: attempt.ordinal ?? 0 };
  if (gitJob.metadata.uid !== key.uid || cancelRequestFor(gitJob, position)) return;
  requireOurController(gitJob, 'Cancelling a run');
  const requests = [...cancelRequests.read(gitJob), { ...position, by }].slice(-REQUESTS_KEPT);
  const { resourceVersion } = gitJob.metadata;
  const body = { metadata: { resourceVersion, annotations: cancelRequests.write(gitJob, requests) } };
  const query = { fieldManager: MANAGERS.trigger };
  await writer.send({ method: 'PATCH', ref: GITJOBS, target: key, body, query });
}
