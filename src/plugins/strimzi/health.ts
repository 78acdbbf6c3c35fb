import type { KubeObject } from '../../kube/object.ts';
import { type HealthReport, hasStatus, progressing, ready } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { conditionWith, failsWithout, failure, firstOf, kindsOf, pausedBy, rule } from '../ruleKit.ts';

const GROUP = 'kafka.strimzi.io';

export const STRIMZI_HEALTH: KindDefinition[] = [
  rule(
    kindsOf(GROUP, 'KafkaNodePool'),
    (pool) => (hasStatus(pool) ? ready('Its Kafka tells how its nodes are.') : undefined),
    {
      unprovable: "A KafkaNodePool's status does not tell whether its nodes are up. Write it without a wait.",
    },
  ),
  rule(kindsOf(GROUP), firstOf(pausedBy('strimzi.io/pause-reconciliation', 'true'), notReady, failsWithout('Ready'))),
];

/** NotReady holds the exception that ended a reconciliation, except during the first. */
function notReady(object: KubeObject): HealthReport | undefined {
  const condition = conditionWith(object, 'True', 'NotReady');
  return condition?.reason === 'Creating' ? progressing(condition.message) : failure(object, condition);
}
