/**
 * The verdict on one version of an object, for a run that a write started.
 *
 * The order of the questions is what rules out a false success: is it still the object that was written, does it still
 * hold what was written (`writeDigests.ts`), is the status about that (`proof.ts`), and only then, is it healthy? The
 * follower then asks whether its pods have stayed so (`settling.ts`).
 */
import type { KubeObject } from '../../kube/object.ts';
import { deletionMessage, type HealthReport, hasStatus, NO_STATUS_YET, suspendingField } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { healthOf, statusReporting } from '../../model/kindHealth.ts';
import type { RunReads, Verdict } from '../../model/runRules.ts';
import { isCreation, parseGoal } from './goal.ts';
import type { ObjectRunKey } from './objectKey.ts';
import { whyGoalIsUnproved, whyHealthIsUnproved, whyUnprovable } from './proof.ts';
import { goalsOf } from './terms.ts';
import { overwritten } from './writeDigests.ts';

/** Gives the verdict on one version of an object that still holds what the run wrote. An action may bring its own. */
export type Judge = typeof judgeWrite;

/** Undefined while the object still holds what the run wrote. */
export function judgeSuperseded(kind: Kind, key: ObjectRunKey, object: KubeObject): Verdict | undefined {
  if (object.metadata.deletionTimestamp && key.goal === undefined && !ruleOf(kind, 'worksUntilGone'))
    return { phase: 'SUPERSEDED', message: deletionMessage(object) };
  const sameSpec = key.generation !== undefined && key.generation === object.metadata.generation;
  const what = sameSpec ? undefined : overwritten(kind, key, object);
  return what === undefined ? undefined : { phase: 'SUPERSEDED', message: `A later write has changed ${what}.` };
}

export async function judgeWrite(kind: Kind, key: ObjectRunKey, object: KubeObject, reads: RunReads): Promise<Verdict> {
  const failure = failureByTerms(kind, key, object);
  if (!failure && key.suspends) return { phase: 'SUCCEEDED', message: 'It is suspended, as the write asked.' };
  if (!failure && key.stored) return { phase: 'SUCCEEDED' };
  const health = healthOf(kind, object);
  const byHealth = await judgeHealth(kind, key, object, health, reads);
  const { podsOf, hasLogs, settles } = byHealth;
  if (failure) return { phase: 'FAILED', message: failure, podsOf, hasLogs };
  if (key.goal === undefined) return byHealth;

  const shortfall = shortfallOf(kind, key, object);
  if (shortfall === undefined) return { phase: 'SUCCEEDED', podsOf, hasLogs, settles };
  if (health.health === 'FAILED' && byHealth.phase === 'FAILED') return byHealth;
  if (statusReporting(kind) !== 'none' && !hasStatus(object))
    return { phase: 'PENDING', message: `${shortfall} ${NO_STATUS_YET}` };
  return { phase: 'RUNNING', message: shortfall, podsOf, hasLogs };
}

/** What keeps the first `for` that does not hold from holding. */
function shortfallOf(kind: Kind, key: ObjectRunKey, object: KubeObject): string | undefined {
  for (const text of goalsOf(key).filter((each) => !isCreation(each))) {
    const goal = parseGoal(text, 'for');
    const shortfall = goal.shortfall(object) ?? whyGoalIsUnproved(kind, key, object, { goal, fails: false });
    if (shortfall) return shortfall;
  }
  return undefined;
}

/** The message for the first `failOn` that holds. */
function failureByTerms(kind: Kind, key: ObjectRunKey, object: KubeObject): string | undefined {
  for (const text of key.failOn ?? []) {
    const goal = parseGoal(text, 'failOn');
    if (goal.shortfall(object) ?? whyGoalIsUnproved(kind, key, object, { goal, fails: true })) continue;
    const detail = goal.detail?.(object);
    return `failOn=${text} holds${detail ? `: ${detail}` : '.'}`;
  }
  return undefined;
}

async function judgeHealth(
  kind: Kind,
  key: ObjectRunKey,
  object: KubeObject,
  { health, message }: HealthReport,
  reads: RunReads,
): Promise<Verdict> {
  const rollout = ruleOf(kind, 'rollout');
  if (health === 'SUSPENDED' && suspendingField(object)) {
    if (!key.held && !rollout?.isQueued?.(object)) return { phase: 'FAILED', message };
    return { phase: 'PENDING', message: `${message} A controller or admission holds it, so the run goes on.` };
  }
  const unproved = whyHealthIsUnproved(kind, key, object, health === 'FAILED');
  const doubt = unproved ?? (health === 'READY' ? whyUnprovable(kind, object, key.remembered) : undefined);
  if (doubt)
    return { phase: 'PENDING', message: health === 'FAILED' ? `${doubt} It last reported: ${message}` : doubt };
  const phase = health === 'READY' ? 'SUCCEEDED' : health === 'FAILED' ? 'FAILED' : 'RUNNING';
  // A wait with `for` needs no right but to get the object.
  if (!rollout?.judge || (key.goal !== undefined && rollout.reads)) return { phase, message };
  return rollout.judge(object, { phase, message }, key.remembered, reads);
}
