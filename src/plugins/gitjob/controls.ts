// The annotations with which a user steers a GitJob. They are not fields of the spec, because Rancher's CRDs would drop
// new fields, and because changing the spec starts a run.
import { type Cause, quote } from '../../base/errors.ts';
import type { GitJob } from './types.ts';

/** The values that each annotation takes, the default first. */
const CONTROLS = {
  'kubegate.dev/paused': ['false', 'true'],
  'kubegate.dev/concurrency': ['wait', 'replace'],
  'kubegate.dev/submodules': ['true', 'false'],
} as const;

type Control = keyof typeof CONTROLS;

/** Any new value makes the controller poll at once. The webhook receiver writes the time here. */
export const POLL_REQUEST_ANNOTATION = 'kubegate.dev/poll-requested-at';

/** A paused GitJob runs no new commit, but still runs triggers and changes of the spec. A mistyped value pauses too. */
export function isPaused(gitJob: GitJob): boolean {
  return (settingOf(gitJob, 'kubegate.dev/paused') || 'false') !== 'false';
}

/** A later run waits for the running Job to end, instead of stopping it. */
export function waitsForRunningJob(gitJob: GitJob): boolean {
  return settingOf(gitJob, 'kubegate.dev/concurrency') !== 'replace';
}

export function wantsSubmodules(gitJob: GitJob): boolean {
  return settingOf(gitJob, 'kubegate.dev/submodules') !== 'false';
}

/** The annotations whose value is none of those allowed. */
export function controlProblems(gitJob: GitJob): Cause[] {
  return Object.entries(CONTROLS).flatMap(([name, allowed]: [string, readonly string[]]) => {
    const value = settingOf(gitJob, name as Control);
    if (!value || allowed.includes(value)) return [];
    const message = `must be ${allowed.map(quote).join(' or ')}, not ${quote(value)}`;
    return { field: `metadata.annotations[${name}]`, message };
  });
}

function settingOf({ metadata }: GitJob, control: Control): string | undefined {
  return metadata.annotations?.[control]?.trim().toLowerCase();
}
