import { GateError } from '../../../base/errors.ts';
import { controllerHonours } from '../annotations.ts';
import { fleetOwner } from '../fleet.ts';
import type { GitJob } from '../types.ts';
import { hasOurController } from './phase.ts';

const REQUESTS = { parameters: "A trigger's revision and env", cancel: 'Cancelling a run' };

/** A script may create a GitJob and trigger it at once, before the controller has written what it honours. */
const FIRST_WORD_MS = 5000;

/** Refuses a request that the GitJob's controller would ignore. A CONFLICT means that it is too early to tell. */
export function requireFeature(gitJob: GitJob, feature: keyof typeof REQUESTS): void {
  const underFleet = fleetOwner(gitJob) !== undefined;
  if (controllerHonours(gitJob, feature) && !underFleet) return;
  const unseen = !underFleet && !gitJob.status && !hasOurController(gitJob);
  if (unseen && Math.abs(Date.now() - Date.parse(gitJob.metadata.creationTimestamp ?? '')) < FIRST_WORD_MS) {
    throw new GateError('CONFLICT', 'No controller has seen this new GitJob yet. Try again.');
  }
  const why = underFleet
    ? 'Fleet owns this GitJob'
    : unseen
      ? 'No controller has seen this GitJob'
      : "This GitJob's controller is Rancher's or kubegate 0.1.0's, and would ignore it";
  const message = `${REQUESTS[feature]} can be honoured only by an up-to-date "kubegate controller". ${why}.`;
  throw new GateError('BAD_USER_INPUT', message, { status: 422 });
}
