/**
 * The health of any object, from that object alone. The rules are those of kstatus (kubernetes-sigs/cli-utils), except
 * where its "Current" would mislead. This file has the rules for all kinds; a definition's `health` adds a kind's own.
 */
import { isJsonObject, type KubeObject, own, valueAt } from '../kube/object.ts';

export const HEALTH_VALUES = ['READY', 'PROGRESSING', 'FAILED', 'SUSPENDED', 'TERMINATING'] as const;
export type Health = (typeof HEALTH_VALUES)[number];

export interface HealthReport {
  health: Health;
  message?: string | undefined;
}

/** A kind's own rule. Undefined leaves the object to the standard conditions: Stalled, Reconciling and Ready. */
export type HealthRule<T extends KubeObject = KubeObject> = (object: T) => HealthReport | undefined;

export const ready = (message?: string): HealthReport => ({ health: 'READY', message });
export const progressing = (message: string | undefined): HealthReport => ({ health: 'PROGRESSING', message });
export const failed = (message: string | undefined): HealthReport => ({ health: 'FAILED', message });

export const NO_STATUS_YET = 'No controller has written a status yet.';

/**
 * `expectsStatus` is true for a custom kind whose schema says that a controller reports on it. A kind's own rule has
 * the last word on FAILED and SUSPENDED, but cannot make an object READY whose status is of an earlier generation.
 */
export function assessHealth(object: KubeObject, rule: HealthRule, expectsStatus: boolean): HealthReport {
  if (object.metadata.deletionTimestamp) return { health: 'TERMINATING', message: deletionMessage(object) };
  const suspension = suspendingField(object);
  if (suspension) return { health: 'SUSPENDED', message: `It is suspended: spec.${suspension} is true.` };
  const byRule = rule(object);
  if (byRule && byRule.health !== 'READY' && byRule.health !== 'PROGRESSING') return byRule;
  return behindGeneration(object, byRule) ?? byRule ?? byConditions(object, expectsStatus);
}

export function suspendingField(object: KubeObject): string | undefined {
  return ['paused', 'suspend'].find((field) => valueAt(object, ['spec', field]) === true);
}

/** What holds up the deletion. A Namespace keeps its finalizers in its spec. */
export function deletionMessage(object: KubeObject): string {
  const inSpec = valueAt(object, ['spec', 'finalizers']);
  const finalizers = [...(object.metadata.finalizers ?? []), ...(Array.isArray(inSpec) ? inSpec : [])];
  return finalizers.length > 0
    ? `It is being deleted, and is held by these finalizers: ${finalizers.join(', ')}.`
    : 'It is being deleted.';
}

export interface Condition {
  type: string;
  status: string;
  reason: string | undefined;
  message: string | undefined;
  observedGeneration: number | undefined;
}

/** A custom object's status can hold anything, so nothing is assumed about it. */
export function conditionsOf(object: KubeObject): Condition[] {
  const conditions = valueAt(object, ['status', 'conditions']);
  if (!Array.isArray(conditions)) return [];
  const text = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
  return conditions.filter(isJsonObject).map((condition) => ({
    type: String(condition.type),
    status: condition.status === true ? 'True' : String(condition.status),
    reason: text(condition.reason),
    message: text(condition.message),
    observedGeneration: asGeneration(condition.observedGeneration),
  }));
}

export function conditionOf(object: KubeObject, type: string): Condition | undefined {
  return conditionsOf(object).find((condition) => condition.type === type);
}

/** A condition's message, or what can be said without one. */
export function describeCondition({ type, status, reason, message }: Condition): string {
  return message ?? `${type} is ${status}${reason ? ` (${reason})` : ''}.`;
}

export function observedGenerationOf(object: KubeObject): number | undefined {
  return asGeneration(valueAt(object, ['status', 'observedGeneration']));
}

export function hasStatus(object: KubeObject): boolean {
  const status = own(object, 'status');
  return isJsonObject(status) && Object.keys(status).length > 0;
}

/** Whether a condition says that it is about an earlier generation than the object's. */
export function isOutdated({ observedGeneration }: Condition, { metadata }: KubeObject): boolean {
  return observedGeneration !== undefined && observedGeneration < (metadata.generation ?? 0);
}

/** Some controllers, such as that of Argo Rollouts, write the number as text. */
function asGeneration(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined;
}

function behindGeneration(object: KubeObject, byRule: HealthReport | undefined): HealthReport | undefined {
  const { generation } = object.metadata;
  const observed = observedGenerationOf(object);
  if (generation === undefined || observed === undefined || observed === generation) return undefined;
  // Flux advances observedGeneration only on success. Until then, the Ready condition says what is wrong.
  const condition = conditionOf(object, 'Ready');
  if (condition?.observedGeneration === generation && condition.status !== 'True')
    return progressing(describeCondition(condition));
  // Flux's CRDs give a new object the default of -1.
  if (observed < 1) return byRule?.health === 'PROGRESSING' ? byRule : progressing(NO_STATUS_YET);
  return progressing(`The status is of generation ${observed}, and the object is at ${generation}.`);
}

function byConditions(object: KubeObject, expectsStatus: boolean): HealthReport {
  if (expectsStatus && !hasStatus(object)) return progressing(NO_STATUS_YET);
  const conditions = conditionsOf(object);
  const [stalled, reconciling, readiness] = ['Stalled', 'Reconciling', 'Ready'].map((wanted) =>
    conditions.find(({ type }) => type === wanted),
  );
  if (stalled?.status === 'True')
    return (isOutdated(stalled, object) ? progressing : failed)(describeCondition(stalled));
  if (readiness && readiness.status !== 'True') return progressing(describeCondition(readiness));
  if (reconciling?.status === 'True') return progressing(describeCondition(reconciling));
  if (readiness && isOutdated(readiness, object)) {
    const age = `The Ready condition is of generation ${readiness.observedGeneration}`;
    return progressing(readiness.message ? `${age}: ${readiness.message}` : `${age}.`);
  }
  return ready();
}
