/**
 * Whether a status is about the write that started a run, and not left from before it. The evidence is, in this order:
 * the kind's own rule, an `observedGeneration`, and last, that the status has changed since the write.
 */
import { isJsonObject, type KubeObject, own } from '../../kube/object.ts';
import { conditionOf, hasStatus, NO_STATUS_YET, observedGenerationOf, summaryConditionOf } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { statusReporting } from '../../model/kindHealth.ts';
import { shapeAt } from '../../model/shape.ts';
import { digestOf } from './digest.ts';
import type { Goal } from './goal.ts';
import type { RunDetails } from './objectKey.ts';

/** In place of the digest of a status from before the write: there is none that has to change first. */
export const ANY_STATUS = '';

/** Stored values can nest deeper than the call stack allows. No real status has a generation below this level. */
const MAX_DEPTH = 16;

/** Why a wait for this kind's health, or for this object's after a write, could never be trusted. Undefined if it can. */
export function whyUnprovable(kind: Kind, object: KubeObject | undefined, remembered?: string): string | undefined {
  const { unprovable, observed, provedByStoring, provedByNextStatus } = ruleOf(kind, 'rollout') ?? {};
  const byRule = typeof unprovable === 'function' ? object && unprovable(object, remembered) : unprovable;
  if (byRule !== undefined || observed || provedByStoring || provedByNextStatus) return byRule;
  const reporting = statusReporting(kind);
  const isReadable = shapeAt(kind.shape, ['status', 'conditions']) || kind.definitions.some(({ health }) => health);
  if (reporting === 'with generation' && !isReadable)
    return `No rule understands the status of a ${kind.kind}. Say what to wait for, such as for=jsonpath={.status.phase}=Running, or give the gateway a rule with --health-rules.`;
  if (reporting !== 'without generation') return undefined;
  return (
    `The status of a ${kind.kind} has no observedGeneration, so it cannot prove that a write took effect. ` +
    'Say what to wait for, such as for=condition=Ready, which counts only a status that is written after the write.'
  );
}

export function statusDigestOf(object: KubeObject): string {
  return digestOf(own(object, 'status'));
}

/** Why the object's health is not yet known to be about the run's generation, or a later one. */
export function whyHealthIsUnproved(
  kind: Kind,
  run: RunDetails,
  object: KubeObject,
  failed: boolean,
): string | undefined {
  const { generation } = run;
  const rollout = ruleOf(kind, 'rollout');
  const reporting = statusReporting(kind);
  if (generation === undefined || rollout?.provedByStoring || (reporting === 'none' && !hasStatus(object)))
    return undefined;
  const byRule = rollout?.observed?.(object, failed, run.remembered);
  const reported = byRule === undefined ? reportedGenerations(object, failed) : [byRule];
  const latest = Math.max(...reported);
  if (latest >= generation) return undefined;
  if (latest > 0) return behind(latest, generation);
  if (reporting === 'built in' && !rollout?.reportsGeneration && byRule === undefined) return undefined;
  if (byRule !== undefined && hasStatus(object)) return NOT_SEEN;
  if (reported.length > 0 || !hasStatus(object) || reporting === 'built in')
    return `${NO_STATUS_YET} Is one running for ${kind.resource}?`;
  if (rollout?.provedByNextStatus) return whyUnchanged(run, object);
  return 'Neither the status nor the condition that sums it up has an observedGeneration, so nothing proves that the write took effect.';
}

/**
 * Why the values that a `for` or a `failOn` looks at do not count yet. A failure needs less than a success: Flux dates
 * the condition of a failed attempt, and advances the status's own generation only when one succeeds.
 */
export function whyGoalIsUnproved(
  kind: Kind,
  run: RunDetails,
  object: KubeObject,
  { goal, fails }: { goal: Goal; fails: boolean },
): string | undefined {
  const { generation } = run;
  if (generation === undefined) return undefined;
  const countWithout = (isLeftOut: (observed: number) => boolean): number =>
    goal.count(withStatus(object, withoutDatedParts(own(object, 'status'), isLeftOut, MAX_DEPTH)));
  if (countWithout((observed) => observed < generation) < goal.count(object))
    return `That part of the status is of an earlier generation than ${generation}.`;
  const allDated = countWithout(() => true) <= goal.count(withStatus(object, undefined));
  if (fails && allDated) return undefined;

  const ofStatus = observedGenerationOf(object);
  const rollout = ruleOf(kind, 'rollout');
  // A get asks about the object as it stands, so only what the status says of itself holds it back. And a rule by which
  // storing is proof enough knows nothing of the status's age.
  const goesByRule = run.status !== undefined && !rollout?.provedByStoring;
  const byRule = goesByRule ? rollout?.observed?.(object, fails, run.remembered) : undefined;
  if (byRule !== undefined)
    return byRule >= generation ? undefined : byRule > 0 ? behind(byRule, generation) : NOT_SEEN;
  if (ofStatus !== undefined)
    return ofStatus >= generation
      ? undefined
      : `The status is of generation ${ofStatus}, and generation ${generation} was written.`;
  return allDated ? undefined : whyUnchanged(run, object);
}

const NOT_SEEN = 'The status is not yet about the spec that was written.';

function behind(observed: number, generation: number): string {
  return `The controller has seen generation ${observed}, and generation ${generation} was written.`;
}

function reportedGenerations(object: KubeObject, failed: boolean): number[] {
  return [
    observedGenerationOf(object),
    summaryConditionOf(object)?.observedGeneration,
    failed ? conditionOf(object, 'Stalled')?.observedGeneration : undefined,
  ].filter((each) => each !== undefined);
}

function whyUnchanged({ status }: RunDetails, object: KubeObject): string | undefined {
  if (status !== statusDigestOf(object)) return undefined;
  return 'The status names no generation, and has not changed since the write, so it may be left from before. A GET with the same wait takes it as it stands.';
}

export function withStatus(object: KubeObject, status: unknown): KubeObject {
  return Object.assign({}, object, { status });
}

/** A copy without the objects below the value that have such an `observedGeneration`. Items keep their positions. */
function withoutDatedParts(value: unknown, isLeftOut: (observed: number) => boolean, depth: number): unknown {
  const below = (part: unknown): unknown => {
    const observed = Number(own(part, 'observedGeneration') ?? Number.NaN);
    return !Number.isNaN(observed) && isLeftOut(observed) ? undefined : withoutDatedParts(part, isLeftOut, depth - 1);
  };
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map(below);
  return isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, below(part)]))
    : value;
}
