/**
 * The verdict on one version of an object, for a run that a write started. It sends no requests.
 *
 * The order of the questions is what rules out a false success: is it still the object that was written, does it still
 * hold what was written, has a controller seen that, and only then, is it healthy?
 */

import type { KubeObject } from '../../kube/object.ts';
import {
  conditionOf,
  deletionMessage,
  type HealthReport,
  hasStatus,
  NO_STATUS_YET,
  observedGenerationOf,
} from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { healthOf, statusReporting } from '../../model/kindHealth.ts';
import type { Verdict } from '../../model/runRules.ts';
import { overwritten } from './footprint.ts';
import { parseGoal } from './goal.ts';
import type { ObjectRunKey } from './objectKey.ts';

/** Why a wait for this kind's health could never be trusted. Undefined if it can. */
export function whyUnprovable(kind: Kind): string | undefined {
  const byRule = ruleOf(kind, 'rollout')?.unprovable;
  if (byRule !== undefined || statusReporting(kind) !== 'without generation') return byRule;
  return (
    `The status of a ${kind.kind} has no observedGeneration, so it cannot prove that a write took effect. ` +
    'Say what to wait for, such as for=condition=Ready.'
  );
}

/** The verdict once the run's uid is gone. `successor` is the object that has its name now. */
export function judgeGone(kind: Kind, key: ObjectRunKey, successor: KubeObject | undefined): Verdict {
  if (key.deletes) return { phase: 'SUCCEEDED' };
  return { phase: 'SUPERSEDED', message: `The ${kind.kind} has been deleted${successor ? ' and made again' : ''}.` };
}

/** Undefined while the object still holds what the run wrote. */
export function judgeSuperseded(key: ObjectRunKey, object: KubeObject): Verdict | undefined {
  if (key.deletes) return undefined;
  if (object.metadata.deletionTimestamp && key.goal === undefined)
    return { phase: 'SUPERSEDED', message: deletionMessage(object) };
  const sameSpec = key.generation !== undefined && key.generation === object.metadata.generation;
  const what = sameSpec ? undefined : overwritten(key, object);
  return what === undefined ? undefined : { phase: 'SUPERSEDED', message: `A later write has changed ${what}.` };
}

export function judgeWrite(kind: Kind, key: ObjectRunKey, object: KubeObject): Verdict {
  if (key.deletes) return { phase: 'RUNNING', message: deletionMessage(object) };
  const superseded = judgeSuperseded(key, object);
  if (superseded) return superseded;
  if (key.suspends) return { phase: 'SUCCEEDED', message: 'It is suspended, as the write asked.' };
  const health = healthOf(kind, object);
  const byHealth = judgeHealth(kind, key, object, health);
  if (key.goal === undefined) return byHealth;

  const { podsOf, hasLogs } = byHealth;
  const shortfall = parseGoal(key.goal)(object, key.generation);
  if (shortfall === undefined) return { phase: 'SUCCEEDED', podsOf, hasLogs };
  if (health.health === 'FAILED' && byHealth.phase === 'FAILED') return byHealth;
  if (statusReporting(kind) !== 'none' && !hasStatus(object))
    return { phase: 'PENDING', message: `${shortfall} ${NO_STATUS_YET}` };
  return { phase: 'RUNNING', message: shortfall, podsOf, hasLogs };
}

function judgeHealth(kind: Kind, key: ObjectRunKey, object: KubeObject, { health, message }: HealthReport): Verdict {
  if (health === 'SUSPENDED') return { phase: 'FAILED', message };
  const unseen = whyUnseen(kind, key.generation, object, health === 'FAILED');
  const doubt = unseen ?? (health === 'READY' ? whyUnprovable(kind) : undefined);
  if (doubt) return { phase: 'PENDING', message: doubt };
  const phase = health === 'READY' ? 'SUCCEEDED' : health === 'FAILED' ? 'FAILED' : 'RUNNING';
  return ruleOf(kind, 'rollout')?.judge?.(object, { phase, message }, key.remembered) ?? { phase, message };
}

/** Undefined once the status is known to be about this generation or a later one. */
function whyUnseen(
  kind: Kind,
  generation: number | undefined,
  object: KubeObject,
  failed: boolean,
): string | undefined {
  const reporting = statusReporting(kind);
  if (generation === undefined || (reporting === 'none' && !hasStatus(object))) return undefined;
  const reported = [
    observedGenerationOf(object),
    conditionOf(object, 'Ready')?.observedGeneration,
    failed ? conditionOf(object, 'Stalled')?.observedGeneration : undefined,
  ].filter((each) => each !== undefined);
  const latest = Math.max(...reported);
  if (latest >= generation) return undefined;
  if (latest > 0) return `The controller has seen generation ${latest}, and generation ${generation} was written.`;
  if (reporting === 'built in' && !ruleOf(kind, 'rollout')?.reportsGeneration) return undefined;
  if (reported.length > 0 || !hasStatus(object) || reporting === 'built in')
    return `${NO_STATUS_YET} Is one running for ${kind.resource}?`;
  return 'Neither the status nor its Ready condition has an observedGeneration, so nothing proves that the write took effect.';
}
