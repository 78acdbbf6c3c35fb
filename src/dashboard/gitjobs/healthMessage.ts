import type { GitJobRowFragment } from '../generated/operations.ts';

/**
 * Why a GitJob has its health. While a run is under way, only that run's message counts: it comes from the pod, so it
 * can tell that the run is stuck, whereas the GitJob's own lags behind with its status.
 */
export function healthMessageOf({ _health, _healthMessage, run }: GitJobRowFragment): string | null {
  return _health === 'PROGRESSING' && run && !run.done ? run.message : _healthMessage;
}
