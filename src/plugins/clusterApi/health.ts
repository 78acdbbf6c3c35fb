/** The health of Cluster API's kinds and of its providers', where the general rule does not read them right. */
import type { KubeObject } from '../../kube/object.ts';
import { failed, type HealthReport, progressing, ready, summaryConditionOf } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import {
  byPhase,
  configuration,
  failsWithout,
  firstOf,
  kindsOf,
  needs,
  pausedBy,
  rule,
  statusText,
  summedUpBy,
} from '../ruleKit.ts';

interface MachineHealthCheck extends KubeObject {
  status?: { expectedMachines?: number; currentHealthy?: number };
}

const CORE = 'cluster.x-k8s.io';
const ALL = /(^|\.)cluster\.x-k8s\.io$/;

const deploymentPhase = byPhase({ READY: ['Running'], FAILED: ['Failed'] });

export const CLUSTER_API_HEALTH: KindDefinition[] = [
  // Old versions have no conditions here.
  rule(kindsOf(CORE, 'MachineDeployment'), (object) =>
    summaryConditionOf(object) ? undefined : deploymentPhase(object),
  ),
  rule(kindsOf(CORE, 'MachineSet'), (set) => (summaryConditionOf(set) ? undefined : summedUpBy('MachinesReady')(set))),
  rule(kindsOf(CORE, 'MachineHealthCheck'), firstOf(failsWithout('RemediationAllowed'), checkHealth)),
  rule(kindsOf(CORE, 'ClusterClass'), summedUpBy('RefVersionsUpToDate')),
  rule(kindsOf(ALL, 'ClusterResourceSet'), summedUpBy('ResourcesApplied')),
  configuration(({ group, kind }) => ALL.test(group) && kind.endsWith('Template')),
  // By the provider contract, a failure message is set only for an error that no retry will mend.
  rule(
    kindsOf(ALL),
    firstOf(pausedBy('cluster.x-k8s.io/paused'), (object) => {
      const message = statusText(object, 'failureMessage') ?? statusText(object, 'failureReason');
      return message === undefined ? undefined : failed(message);
    }),
  ),
];

function checkHealth(check: MachineHealthCheck): HealthReport {
  const { expectedMachines = 0, currentHealthy = 0 } = check.status ?? {};
  if (currentHealthy < expectedMachines)
    return progressing(`${currentHealthy} of ${expectedMachines} machines are healthy.`);
  return expectedMachines > 0 ? ready() : needs('RemediationAllowed')(check);
}
