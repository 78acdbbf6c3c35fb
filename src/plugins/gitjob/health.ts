import { failed, type HealthReport, progressing, ready } from '../../model/health.ts';
import { hasOurController } from './annotations.ts';
import { controlProblems, isPaused } from './controls.ts';
import { currentAttempt } from './runs/attempts.ts';
import { stateOf } from './runs/phase.ts';
import { conditionOf, type GitJob, HOST_KEY_VERIFIED, POLL_FAILED } from './types.ts';

/** A GitJob's `_health`. It goes by the GitJob alone, so it needs no right to list Jobs. */
export function healthOf(gitJob: GitJob): HealthReport {
  if (isPaused(gitJob)) {
    const message = ['It is paused: new commits start nothing.', warningsOf(gitJob)].filter(Boolean).join(' ');
    return { health: 'SUSPENDED', message };
  }
  const stalled = conditionOf(gitJob, 'Stalled', 'True');
  if (stalled?.reason === POLL_FAILED) return failed(stalled.message);
  const attempt = currentAttempt(gitJob, []);
  const { phase, note } = stateOf(gitJob, attempt);
  if (phase === 'FAILED') return failed(note);
  if (phase === 'SUCCEEDED') return ready(warningsOf(gitJob));
  if (phase === 'RUNNING') return progressing('A Job is running.');
  const actedOn = gitJob.status?.observedGeneration === gitJob.metadata.generation;
  if (actedOn || (stalled && !hasOurController(gitJob) && gitJob.status?.jobStatus !== 'Failed'))
    return byStatus(gitJob);
  return progressing(
    gitJob.status || hasOurController(gitJob) ? note : 'Waiting for a controller to start its first run.',
  );
}

/** With no record, as under Rancher's controller, there is only the status. Its `Current` means running or succeeded. */
function byStatus(gitJob: GitJob): HealthReport {
  const { jobStatus, commit, lastExecutedCommit } = gitJob.status ?? {};
  const complaint = conditionOf(gitJob, 'Stalled', 'True') ?? conditionOf(gitJob, 'Synced', 'False');
  if (complaint || jobStatus === 'Failed') return failed(complaint?.message || 'The last Job failed.');
  const succeeded = jobStatus === 'Current' && commit && commit === lastExecutedCommit;
  return succeeded ? ready(warningsOf(gitJob)) : progressing('No Job has succeeded for the latest commit yet.');
}

function warningsOf(gitJob: GitJob): string | undefined {
  const warnings = [
    conditionOf(gitJob, HOST_KEY_VERIFIED, 'False')?.message,
    ...controlProblems(gitJob).map(({ field, message }) => `${field} ${message}`),
  ];
  return warnings.filter(Boolean).join('. ') || undefined;
}
