/** The rules of `--health-rules`, which have the meaning of Flux's `healthCheckExprs` and come before all others. */
import { messageOf } from '../base/errors.ts';
import { type KubeObject, valueAt } from '../kube/object.ts';
import {
  describeCondition,
  failed,
  type HealthReport,
  progressing,
  ready,
  summaryConditionOf,
  unknown,
} from './health.ts';
import type { KindDefinition } from './kind.ts';
import type { Rollout } from './runRules.ts';

export interface ObjectTest {
  source: string;
  /** Throws when it cannot be evaluated, as on a missing field. */
  holdsFor(object: KubeObject): boolean;
}

export interface UserRule {
  group: string;
  /** Without it, the rule is for each kind of the group that has no rule of its own. */
  kind?: string | undefined;
  inProgress?: ObjectTest | undefined;
  failed?: ObjectTest | undefined;
  current: ObjectTest;
}

/** A definition whose answer stands, whatever the kind's other rules say of the status's generation. */
interface UserDefinition extends KindDefinition {
  isUserRule: true;
}

export function isUserDefinition(definition: KindDefinition | undefined): definition is UserDefinition {
  return definition !== undefined && 'isUserRule' in definition;
}

type Named = { group: string; kind: string };

export function userRuleFor(rules: readonly UserRule[], { group, kind }: Named): UserRule | undefined {
  const ofGroup = rules.filter((rule) => rule.group === group);
  return ofGroup.find((rule) => rule.kind === kind) ?? ofGroup.find((rule) => rule.kind === undefined);
}

/** A kind's definitions, with the user's rule for it as the last. */
export function withUserRule(definitions: KindDefinition[], rules: readonly UserRule[], ref: Named): KindDefinition[] {
  const rule = userRuleFor(rules, ref);
  if (!rule) return definitions;
  const earlier = definitions.findLast(({ rollout }) => rollout)?.rollout;
  const isNode = ref.group === '' && ref.kind === 'Node';
  const definition: UserDefinition = {
    isUserRule: true,
    health: (object) => assess(rule, object),
    // A write to a Node succeeds whatever its health, since broken ones are those that get cordoned.
    rollout: isNode ? earlier : provedByRule(earlier),
  };
  return [...definitions, definition];
}

/** The user has said what a good status is, so a wait is possible, and storing alone no longer ends it. */
function provedByRule(earlier: Rollout | undefined): Rollout {
  return { ...(earlier?.provedByStoring ? {} : earlier), unprovable: undefined, provedByNextStatus: true };
}

function assess(rule: UserRule, object: KubeObject): HealthReport {
  const { generation } = object.metadata;
  const observed = valueAt(object, ['status', 'observedGeneration']);
  // Flux makes this check only where both are integers.
  if (typeof observed === 'number' && generation !== undefined && observed !== generation)
    return progressing(`The status is of generation ${observed}, and the object is at ${generation}.`);
  for (const name of ['inProgress', 'failed', 'current'] as const) {
    const test = rule[name];
    try {
      if (!test?.holdsFor(object)) continue;
    } catch (error) {
      return unknown(`The expression "${name}" of its rule in --health-rules threw: ${messageOf(error)}`);
    }
    if (name === 'current') return ready();
    return (name === 'failed' ? failed : progressing)(explain(`"${name}" holds: ${test.source}`, object));
  }
  return progressing(explain(`"current" does not hold: ${rule.current.source}`, object));
}

function explain(outcome: string, object: KubeObject): string {
  const summary = summaryConditionOf(object);
  const complaint = summary && summary.status !== 'True' ? ` It reports: ${describeCondition(summary)}` : '';
  return `By its rule in --health-rules, ${outcome.replace(/\s+/g, ' ').trim()}.${complaint}`;
}
