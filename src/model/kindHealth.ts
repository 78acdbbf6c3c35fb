/** Decides which rule judges an object of a served kind. READY needs evidence: what no rule understands is UNKNOWN. */
import { messageOf } from '../base/errors.ts';
import type { KubeObject } from '../kube/object.ts';
import { generalHealth } from './generalHealth.ts';
import {
  conditionOf,
  deletionMessage,
  describeCondition,
  HEALTH_VALUES,
  type HealthReport,
  hasStatus,
  NO_STATUS_YET,
  observedGenerationOf,
  progressing,
  ready,
  suspended,
  suspendingField,
  unknown,
} from './health.ts';
import type { Column, Kind, KindDefinition } from './kind.ts';
import { declares, shapeAt } from './shape.ts';
import { isUserDefinition } from './userRules.ts';

type Described = Pick<Kind, 'shape' | 'source'> & { definitions: readonly KindDefinition[] };

export function healthOf(kind: Described, object: KubeObject): HealthReport {
  return assessorOf(kind)(object);
}

/**
 * Puts a kind's rules together once, since a column calls the result for every object. The last definition that has an
 * answer decides. It has the last word on FAILED and SUSPENDED, but cannot make READY a status of an earlier generation.
 */
function assessorOf(kind: Described): (object: KubeObject) => HealthReport {
  const rules = kind.definitions.flatMap(({ health }) => health ?? []).reverse();
  const observed = kind.definitions.findLast(({ rollout }) => rollout)?.rollout?.observed;
  const hasUserRule = isUserDefinition(kind.definitions.at(-1));
  const expectsStatus = hasStatusSchema(kind);

  function byRules(object: KubeObject): HealthReport {
    let byRule: HealthReport | undefined;
    for (const rule of rules) byRule ??= rule(object);
    if (byRule && (hasUserRule || (byRule.health !== 'READY' && byRule.health !== 'PROGRESSING'))) return byRule;
    const report = behindGeneration(object, observed?.(object) ?? observedGenerationOf(object), byRule) ?? byRule;
    if (report) return report;
    if (hasStatus(object)) return generalHealth(object);
    return expectsStatus ? progressing(NO_STATUS_YET) : ready();
  }

  return (object) => {
    if (object.metadata.deletionTimestamp) return { health: 'TERMINATING', message: deletionMessage(object) };
    const suspension = suspendingField(object);
    if (suspension) return suspended(`It is suspended: spec.${suspension} is true.`);
    try {
      return byRules(object);
    } catch (error) {
      // A custom object can hold anything, and one such object must not cost a list its other rows.
      return unknown(`Its health rule failed: ${messageOf(error)}`);
    }
  };
}

function behindGeneration(
  object: KubeObject,
  observed: number | undefined,
  byRule: HealthReport | undefined,
): HealthReport | undefined {
  const { generation } = object.metadata;
  if (generation === undefined || observed === undefined || observed === generation) return undefined;
  // Flux advances observedGeneration only on success. Until then, the Ready condition says what is wrong.
  const condition = conditionOf(object, 'Ready');
  if (condition?.observedGeneration === generation && condition.status !== 'True')
    return progressing(describeCondition(condition));
  // Flux's CRDs give a new object the default of -1.
  if (observed < 1) return byRule?.health === 'PROGRESSING' ? byRule : progressing(NO_STATUS_YET);
  const undated = condition?.status === 'False' && condition.observedGeneration === undefined;
  const complaint = undated ? ` It last reported: ${describeCondition(condition)}` : '';
  return progressing(`The status is of generation ${observed}, and the object is at ${generation}.${complaint}`);
}

export function healthColumns(kind: Described): Column[] {
  const assess = assessorOf(kind);
  return [
    {
      name: '_health',
      type: { name: 'Health', values: HEALTH_VALUES },
      description: 'Whether it has become what its spec asks for. UNKNOWN if no rule understands its status.',
      value: (object) => assess(object).health,
    },
    {
      name: '_healthMessage',
      type: 'String',
      description: 'Why it is not READY, or what is worth knowing although it is.',
      value: (object) => assess(object).message,
    },
  ];
}

/** Kubebuilder gives a new kind a status with no fields. The API server prunes whatever is written into that. */
function hasStatusSchema({ shape, source }: Described): boolean {
  if (!declares(shape, ['status'])) return Boolean(shape.open && source?.hasStatus);
  const status = source?.document?.schema.properties?.status;
  if (status?.type !== 'object' || status.additionalProperties || status['x-kubernetes-preserve-unknown-fields'])
    return true;
  return Object.keys(status.properties ?? {}).length > 0;
}

/**
 * Whether a kind's status can say which generation it is about. A status whose schema allows anything can. So can a
 * kind with no schema at all, if it has the status subresource.
 */
export function statusReporting(kind: Described): 'none' | 'built in' | 'with generation' | 'without generation' {
  const { shape, source } = kind;
  if (!hasStatusSchema(kind)) return 'none';
  if (source?.builtIn) return 'built in';
  const places = [['observedGeneration'], ['conditions', 0, 'observedGeneration']];
  return places.some((place) => shapeAt(shape, ['status', ...place])) ? 'with generation' : 'without generation';
}
