import type { Health } from '../generated/operations.ts';
import type { Status } from './Badge.tsx';

/** The values of `_health`, in the order in which they need attention. */
export const HEALTH: Record<Health, Status> = {
  FAILED: { label: 'Failed', tone: 'bad' },
  PROGRESSING: { label: 'Progressing', tone: 'busy' },
  SUSPENDED: { label: 'Paused', tone: 'warn' },
  UNKNOWN: { label: 'Unknown', tone: 'unsure' },
  TERMINATING: { label: 'Terminating', tone: 'plain' },
  READY: { label: 'Ready', tone: 'good' },
};

export const HEALTHS = Object.keys(HEALTH) as Health[];
