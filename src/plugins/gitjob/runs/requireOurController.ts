import { GateError } from '../../../base/errors.ts';
import { hasOurController } from '../annotations.ts';
import { fleetOwner } from '../fleet.ts';
import type { GitJob } from '../types.ts';

/** A script may create a GitJob and trigger it at once, before the controller has written its history. */
const FIRST_WORD_MS = 5000;

/**
 * Refuses a request that Rancher's controller would ignore. `request` names it, at the start of a sentence. A CONFLICT
 * means that it is too early to tell which controller the GitJob has.
 */
export function requireOurController(gitJob: GitJob, request: string): void {
  const refusal = (why: string): GateError =>
    new GateError('BAD_USER_INPUT', `${request} can be honoured only by "kubegate controller". ${why}.`, {
      status: 422,
    });
  if (fleetOwner(gitJob)) throw refusal('Fleet owns this GitJob');
  if (hasOurController(gitJob)) return;
  if (gitJob.status) throw refusal("This GitJob's controller is Rancher's, and would ignore it");
  if (Math.abs(Date.now() - Date.parse(gitJob.metadata.creationTimestamp ?? '')) < FIRST_WORD_MS)
    throw new GateError('CONFLICT', 'No controller has seen this new GitJob yet. Try again.');
  throw refusal('No controller has seen this GitJob');
}
