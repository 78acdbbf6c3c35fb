/** The health of the Operator Lifecycle Manager's kinds. */
import type { KubeObject } from '../../kube/object.ts';
import {
  conditionOf,
  describeCondition,
  failed,
  type HealthReport,
  progressing,
  ready,
  suspended,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, conditionWith, configuration, kindsOf, rule, statusText } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

const GROUP = 'operators.coreos.com';

export const OLM_HEALTH: KindDefinition[] = [
  rule(kindsOf(GROUP, 'Subscription'), subscriptionHealth),
  rule(kindsOf(GROUP, 'ClusterServiceVersion'), byPhase({ READY: ['Succeeded'], FAILED: ['Failed'] })),
  rule(
    kindsOf(GROUP, 'InstallPlan'),
    byPhase({ READY: ['Complete'], FAILED: ['Failed'], SUSPENDED: ['RequiresApproval'] }),
    runsOnce('approved', 'approval'),
  ),
  rule(kindsOf(GROUP, 'CatalogSource'), byPhase({ READY: ['READY'] }, ['connectionState', 'lastObservedState'])),
  configuration(kindsOf(GROUP, 'OperatorGroup')),
];

const stateHealth = byPhase({ READY: ['AtLatestKnown'], FAILED: ['UpgradeFailed'] }, ['state']);

/** InstallPlanMissing is no fault, because OLM prunes old plans. Nor is an unhealthy catalog, which may be another's. */
function subscriptionHealth(subscription: KubeObject): HealthReport {
  const fault = conditionWith(subscription, 'True', 'ResolutionFailed', 'InstallPlanFailed', 'BundleUnpackFailed');
  if (fault) return failed(describeCondition(fault));
  const installed = statusText(subscription, 'installedCSV');
  if (conditionOf(subscription, 'InstallPlanPending')?.reason === 'RequiresApproval')
    return installed
      ? ready(`An upgrade from ${installed} awaits approval.`)
      : suspended('Its InstallPlan awaits approval.');
  if (installed) return stateHealth(subscription);
  const obstacle = conditionWith(subscription, 'True', 'CatalogSourcesUnhealthy');
  return progressing(obstacle ? describeCondition(obstacle) : 'Its operator is not installed yet.');
}
