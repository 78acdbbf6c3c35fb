/** Rollout rules for kinds whose status names no generation, so that a run must tell by other means what it is about. */
import { digestOfMeaning } from '../engine/runs/digest.ts';
import { statusDigestOf } from '../engine/runs/proof.ts';
import type { TimedVerdict } from '../engine/runs/settling.ts';
import { lastWriteTo } from '../kube/fieldOwners.ts';
import { type KubeObject, valueAt } from '../kube/object.ts';
import type { Rollout } from '../model/runRules.ts';

/** The time in which Kubernetes' own controllers look at each object several times: an autoscaler's period is 15 s. */
const CONTROLLERS_TURN_MS = 60_000;

/**
 * For a kind that does its work once, such as a backup. Its success may be that of the spec that it started with, so
 * it proves no later change, other than to the fields that steer it, such as one that lets it go on.
 */
export function runsOnce(...steering: string[]): Rollout {
  const meaningIn = (object: KubeObject, field: string): string => digestOfMeaning(valueAt(object, ['spec', field]));
  return {
    provedByNextStatus: true,
    remember(written, changed, before) {
      const work = changed.filter((field) => !steering.includes(field));
      const isEdited = before && work.some((field) => meaningIn(written, field) !== meaningIn(before, field));
      return isEdited ? 'edited' : undefined;
    },
    unprovable: (_, edited) =>
      edited && 'It runs only once, so its success would not show that a changed spec was run. Create a new one.',
  };
}

/**
 * For a built-in kind. After a write for which `outdates` is true, its status has to change.
 *
 * A repeat of that write changes nothing, and finds only that somebody has written the spec since the last status.
 * That may as well have been a change which needs no new status, so it waits only until the controller has had its turn.
 */
export function outdatedBy(outdates: (changed: readonly string[], written: KubeObject) => boolean): Rollout {
  const message = 'The status names no generation, and has not changed since the write, so it may be left from before.';
  return {
    remember(written, changed, before) {
      if (outdates(changed, written)) return statusDigestOf(written);
      const unanswered = before && specWrittenSince(before, lastWriteTo(before, 'status'));
      return unanswered ? `${statusDigestOf(written)} ${unanswered + CONTROLLERS_TURN_MS}` : undefined;
    },
    judge(object, byHealth, remembered = ''): TimedVerdict {
      const [earlier, until] = remembered.split(' ');
      const changesAt = until === undefined ? undefined : Number(until);
      const isOld = earlier === statusDigestOf(object) && (changesAt === undefined || Date.now() < changesAt);
      return isOld ? { phase: 'PENDING', message, changesAt } : byHealth;
    },
  };
}

/** When the spec was last written, if that may have been after this time. Both are cut to the second. */
export function specWrittenSince(object: KubeObject, time: number | undefined): number | undefined {
  const writtenAt = lastWriteTo(object, 'spec');
  return writtenAt !== undefined && time !== undefined && writtenAt >= time ? writtenAt : undefined;
}
