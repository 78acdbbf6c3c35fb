import type { KubeObject } from '../../kube/object.ts';
import { conditionOf, describeCondition, failed, type HealthReport, suspended } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { kindsOf, needs, rule } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

export const TEKTON_HEALTH: KindDefinition[] = [
  rule(kindsOf('tekton.dev', 'PipelineRun', 'TaskRun', 'CustomRun'), runHealth, runsOnce('status', 'statusMessage')),
];

/** Only Succeeded counts: the rest of the status has a copy of the spec, and steps that may have been allowed to fail. */
function runHealth(run: KubeObject): HealthReport {
  const outcome = conditionOf(run, 'Succeeded');
  if (outcome?.status === 'False') return failed(describeCondition(outcome));
  return outcome?.reason === 'PipelineRunPending' ? suspended(describeCondition(outcome)) : needs('Succeeded')(run);
}
