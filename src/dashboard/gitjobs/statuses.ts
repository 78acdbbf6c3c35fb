import type { GitJobCountsSubscription, GitJobWhere, RunPhase } from '../generated/operations.ts';
import type { Count } from '../list/Counts.tsx';
import type { Tone } from '../ui/Badge.tsx';

export const PHASES: Record<RunPhase, { label: string; tone: Tone }> = {
  PENDING: { label: 'Pending', tone: 'warn' },
  RUNNING: { label: 'Running', tone: 'busy' },
  SUCCEEDED: { label: 'Succeeded', tone: 'good' },
  FAILED: { label: 'Failed', tone: 'bad' },
  SUPERSEDED: { label: 'Superseded', tone: 'plain' },
};

/** By run phase. A caller who may not list Jobs gets no phases, and so counts by jobStatus. */
export function countsOf(tallies: GitJobCountsSubscription['gitJobs'] | undefined): Count<GitJobWhere>[] {
  if (tallies?.phases) {
    return tallies.phases.map(({ value, count }) => {
      const phase = value as RunPhase;
      return { ...PHASES[phase], count, where: { runPhase: { eq: phase } } };
    });
  }
  return (tallies?.statuses ?? []).map(({ value, count }) => ({
    label: String(value || 'No status'),
    tone: value === 'Failed' ? 'bad' : 'plain',
    count,
    where: { jobStatus: typeof value === 'string' ? { eq: value } : { isNull: true } },
  }));
}
