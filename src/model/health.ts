/**
 * What health rules are made of: the values of `_health`, and readers for conditions and generations.
 * `kindHealth.ts` decides which rule judges an object, and `generalHealth.ts` has the rule for kinds without their own.
 */
import { isJsonObject, type JsonObject, type KubeObject, own, valueAt } from '../kube/object.ts';

export const HEALTH_VALUES = ['READY', 'PROGRESSING', 'FAILED', 'SUSPENDED', 'TERMINATING', 'UNKNOWN'] as const;
export type Health = (typeof HEALTH_VALUES)[number];

export interface HealthReport {
  health: Health;
  message?: string | undefined;
}

/** A kind's own rule. Undefined leaves the object to the next rule, and in the end to the general one. */
export type HealthRule<T extends KubeObject = KubeObject> = (object: T) => HealthReport | undefined;

export const ready = (message?: string): HealthReport => ({ health: 'READY', message });
export const progressing = (message: string | undefined): HealthReport => ({ health: 'PROGRESSING', message });
export const failed = (message: string | undefined): HealthReport => ({ health: 'FAILED', message });
export const suspended = (message: string | undefined): HealthReport => ({ health: 'SUSPENDED', message });
export const unknown = (message: string): HealthReport => ({ health: 'UNKNOWN', message });

export const NO_STATUS_YET = 'No controller has written a status yet.';

export function suspendingField(object: KubeObject): string | undefined {
  const { spec } = object as { spec?: { paused?: unknown; suspend?: unknown } | null };
  if (spec?.paused === true) return 'paused';
  return spec?.suspend === true ? 'suspend' : undefined;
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
  /** Knative and Cluster API grade a condition that is not met: Error, Warning or Info. */
  severity?: string | undefined;
}

/** The conditions that sum an object up. Where it has several, the first of these counts as its summary. */
export const SUMMARY_CONDITIONS = ['Ready', 'Available', 'Healthy', 'Succeeded', 'Programmed'];

/** A custom object's status can hold anything, so no reader here assumes more than JSON. */
function statusField(object: KubeObject, field: 'conditions' | 'observedGeneration'): unknown {
  return (object as { status?: JsonObject | null }).status?.[field];
}

export function conditionsOf(object: KubeObject): Condition[] {
  return readConditions(statusField(object, 'conditions'));
}

/** Reads a list of conditions, wherever in a status it is. */
export function readConditions(list: unknown): Condition[] {
  return Array.isArray(list) ? list.filter(isJsonObject).map(readCondition) : [];
}

export function conditionOf(object: KubeObject, type: string): Condition | undefined {
  const list = statusField(object, 'conditions');
  if (!Array.isArray(list)) return undefined;
  for (const each of list) if (each?.type === type) return readCondition(each);
  return undefined;
}

export function summaryConditionOf(object: KubeObject): Condition | undefined {
  for (const type of SUMMARY_CONDITIONS) {
    const condition = conditionOf(object, type);
    if (condition) return condition;
  }
  return undefined;
}

function readCondition({ type, status, reason, message, observedGeneration, severity }: JsonObject): Condition {
  return {
    type: asText(type) ?? '',
    status:
      status === true || status === 'true'
        ? 'True'
        : status === false || status === 'false'
          ? 'False'
          : (asText(status) ?? 'Unknown'),
    reason: asText(reason),
    message: asText(message),
    observedGeneration: asGeneration(observedGeneration),
    severity: asText(severity),
  };
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

/** A condition's message, or what can be said without one. */
export function describeCondition({ type, status, reason, message }: Condition): string {
  return message ?? `${type} is ${status}${reason ? ` (${reason})` : ''}.`;
}

export function observedGenerationOf(object: KubeObject): number | undefined {
  return asGeneration(statusField(object, 'observedGeneration'));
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
export function asGeneration(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined;
}
