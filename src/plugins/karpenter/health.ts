import type { KubeObject } from '../../kube/object.ts';
import { type HealthReport, progressing } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { conditionWith, failsWithout, firstOf, kindsOf, needs, rule } from '../ruleKit.ts';

export const KARPENTER_HEALTH: KindDefinition[] = [
  // Ready leaves out conditions that are only for information: NodeRegistrationHealthy is Unknown until a first launch.
  rule(
    kindsOf(/^karpenter\.(sh|k8s\.aws|azure\.com)$/, 'NodePool', 'NodeClaim', 'EC2NodeClass', 'AKSNodeClass'),
    firstOf(failsWithout('ValidationSucceeded', 'Launched'), disruption, needs('Ready')),
  ),
];

function disruption(claim: KubeObject): HealthReport | undefined {
  const condition = conditionWith(claim, 'True', 'DisruptionReason', 'Disrupting');
  return condition && progressing(`Its node is being replaced or removed (${condition.reason ?? condition.type}).`);
}
