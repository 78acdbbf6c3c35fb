/** The parts from which the health rules of other projects' kinds are put together. */
import { type KubeObject, valueAt } from '../kube/object.ts';
import { generalHealth } from '../model/generalHealth.ts';
import {
  asText,
  type Condition,
  conditionOf,
  describeCondition,
  failed,
  type HealthReport,
  type HealthRule,
  hasStatus,
  isOutdated,
  NO_STATUS_YET,
  observedGenerationOf,
  progressing,
  ready,
  suspended,
} from '../model/health.ts';
import type { KindDefinition } from '../model/kind.ts';
import type { Rollout } from '../model/runRules.ts';

type Applies = NonNullable<KindDefinition['appliesTo']>;

/** Picks these kinds of a group, or all of its kinds if none is named. */
export function kindsOf(group: string | RegExp, ...kinds: string[]): Applies {
  return (ref) =>
    (typeof group === 'string' ? ref.group === group : group.test(ref.group)) &&
    (kinds.length === 0 || kinds.includes(ref.kind));
}

/** A definition with a health rule. A failure in a status of an earlier generation reads as PROGRESSING. */
export function rule<T extends KubeObject>(
  appliesTo: Applies,
  judge: HealthRule<T>,
  rollout?: Rollout<T>,
): KindDefinition<T> {
  function health(object: T): HealthReport | undefined {
    const report = judge(object);
    if (report?.health !== 'FAILED') return report;
    const observed = rollout?.observed?.(object) ?? observedGenerationOf(object);
    return observed && observed < (object.metadata.generation ?? 0) ? progressing(report.message) : report;
  }
  return { appliesTo, health, rollout };
}

const currentGeneration = ({ metadata }: KubeObject): number | undefined => metadata.generation;

/** For configuration, which is in effect once it is stored. It is READY unless `objection` finds something. */
export function configuration<T extends KubeObject>(appliesTo: Applies, objection?: HealthRule<T>): KindDefinition<T> {
  const rollout = { provedByStoring: true, observed: currentGeneration };
  return rule<T>(appliesTo, (object) => objection?.(object) ?? ready(), rollout);
}

/** The earliest generation that these conditions name. */
export function generationOf(conditions: readonly (Condition | undefined)[]): number | undefined {
  const generations = conditions.flatMap((condition) => condition?.observedGeneration ?? []);
  return generations.length > 0 ? Math.min(...generations) : undefined;
}

/** The first of these conditions that has this status. */
export function conditionWith(object: KubeObject, status: string, ...types: string[]): Condition | undefined {
  return types.map((type) => conditionOf(object, type)).find((condition) => condition?.status === status);
}

/** Objects that are applied together start in any order, so an error that another one is not there yet will pass. */
const AWAITS_ANOTHER = /not found|not ready|not yet|does not exist|doesn't exist|cannot resolve references/i;

/** What a condition that reports an error means: FAILED, unless it is outdated or only waits for another object. */
export function failure(object: KubeObject, condition: Condition | undefined): HealthReport | undefined {
  if (!condition) return undefined;
  const passes = isOutdated(condition, object) || AWAITS_ANOTHER.test(condition.message ?? '');
  return (passes ? progressing : failed)(describeCondition(condition));
}

/** FAILED if one of these conditions is false, for a controller that uses Unknown while it is at work. */
export function failsWithout(...types: string[]): HealthRule {
  return (object) => failure(object, conditionWith(object, 'False', ...types));
}

/** READY when all of these conditions are true and current, whatever else the status has. */
export function needs(...types: string[]): (object: KubeObject) => HealthReport {
  return (object) => {
    if (!hasStatus(object)) return progressing(NO_STATUS_YET);
    for (const type of types) {
      const condition = conditionOf(object, type);
      if (!condition) return progressing(`It has no ${type} condition yet.`);
      if (condition.status !== 'True') return progressing(describeCondition(condition));
      if (isOutdated(condition, object))
        return progressing(`The ${type} condition is of generation ${condition.observedGeneration}.`);
    }
    return ready();
  };
}

/** The general rule, for a kind that is summed up by a condition of another name. */
export function summedUpBy(type: string): HealthRule {
  return (object) => {
    if (!hasStatus(object)) return progressing(NO_STATUS_YET);
    const summary = conditionOf(object, type);
    return summary ? generalHealth(object, summary) : progressing(`It has no ${type} condition yet.`);
  };
}

/** The answer of the first of these rules that has one. */
export function firstOf<T extends KubeObject>(...rules: HealthRule<T>[]): HealthRule<T> {
  return (object) => rules.reduce<HealthReport | undefined>((report, each) => report ?? each(object), undefined);
}

/** SUSPENDED while an annotation has this value, or any value if none is given. */
export function pausedBy(annotation: string, value?: string): HealthRule {
  return ({ metadata }) => {
    const found = metadata.annotations?.[annotation];
    if (found === undefined || found !== (value ?? found)) return undefined;
    return suspended(`It is paused by the annotation ${annotation}.`);
  };
}

export function statusText(object: KubeObject, ...path: string[]): string | undefined {
  return asText(valueAt(object, ['status', ...path]));
}

type Phases = Partial<Record<'READY' | 'FAILED' | 'SUSPENDED' | 'UNKNOWN', readonly string[]>>;

/** Judges by one word in the status. A word that is not listed is PROGRESSING. */
export function byPhase(phases: Phases, path = ['phase']): (object: KubeObject) => HealthReport {
  const healths = Object.keys(phases) as (keyof Phases)[];
  return (object) => {
    const phase = statusText(object, ...path);
    if (!phase) return progressing(hasStatus(object) ? `It has no ${path.at(-1)} yet.` : NO_STATUS_YET);
    const health = healths.find((each) => phases[each]?.includes(phase)) ?? 'PROGRESSING';
    if (health === 'READY') return ready();
    const why = ['message', 'failureReason', 'phaseReason', 'error', 'reason']
      .map((field) => statusText(object, field))
      .find(Boolean);
    return { health, message: `Its ${path.at(-1)} is ${phase}${why ? `: ${why}` : '.'}` };
  };
}
