import type { KubeObject } from '../../kube/object.ts';
import { describeCondition, failed, type HealthReport, suspended } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { conditionWith, configuration, failsWithout, firstOf, kindsOf, needs, rule } from '../ruleKit.ts';

export const KEDA_HEALTH: KindDefinition[] = [
  // Active=False only means that there is no load.
  rule(kindsOf('keda.sh', 'ScaledObject', 'ScaledJob'), firstOf(notScaling, failsWithout('Ready'), needs('Ready'))),
  configuration(kindsOf('keda.sh', 'TriggerAuthentication', 'ClusterTriggerAuthentication')),
  rule(kindsOf('eventing.keda.sh', 'CloudEventSource', 'ClusterCloudEventSource'), needs('Active')),
];

/** With Fallback, a scaler keeps failing, and a fixed number of replicas stands in for its answer. */
function notScaling(object: KubeObject): HealthReport | undefined {
  const condition = conditionWith(object, 'True', 'Paused', 'Fallback');
  return condition && (condition.type === 'Paused' ? suspended : failed)(describeCondition(condition));
}
