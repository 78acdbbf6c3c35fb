/** The health of OpenShift's kinds. Its operators report Available, Progressing and Degraded, and need no rule. */
import type { KubeObject } from '../../kube/object.ts';
import {
  conditionOf,
  describeCondition,
  failed,
  type HealthReport,
  progressing,
  readConditions,
  ready,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, configuration, kindsOf, needs, rule, summedUpBy } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

interface DeploymentConfig extends KubeObject {
  spec?: { replicas?: number };
}

interface Route extends KubeObject {
  status?: { ingress?: { conditions?: unknown }[] };
}

interface ImageStream extends KubeObject {
  status?: { tags?: { conditions?: unknown }[] };
}

export const OPENSHIFT_HEALTH: KindDefinition[] = [
  rule(kindsOf('apps.openshift.io', 'DeploymentConfig'), deploymentConfigHealth),
  rule(kindsOf('route.openshift.io', 'Route'), routeHealth),
  rule(
    kindsOf('build.openshift.io', 'Build'),
    byPhase({ READY: ['Complete'], FAILED: ['Failed', 'Error', 'Cancelled'] }),
    runsOnce(),
  ),
  configuration(kindsOf('build.openshift.io', 'BuildConfig')),
  configuration(kindsOf('image.openshift.io', 'ImageStream'), failedImport),
  configuration(kindsOf('project.openshift.io', 'Project')),
  configuration(kindsOf('quota.openshift.io')),
  rule(kindsOf('machineconfiguration.openshift.io', 'MachineConfigPool'), summedUpBy('Updated')),
];

/** Once the rollout is complete, the general rule checks Available and the counts of pods. */
function deploymentConfigHealth(config: DeploymentConfig): HealthReport | undefined {
  const progress = conditionOf(config, 'Progressing');
  if (progress?.status === 'False') return failed(describeCondition(progress));
  if (progress?.reason !== 'NewReplicationControllerAvailable')
    return progress ? progressing(describeCondition(progress)) : needs('Progressing')(config);
  return config.spec?.replicas === 0 ? ready() : undefined;
}

/** Each router that selects the Route gives its own answer. */
function routeHealth({ status }: Route): HealthReport {
  const answers = (status?.ingress ?? [])
    .flatMap(({ conditions }) => readConditions(conditions))
    .filter(({ type }) => type === 'Admitted');
  const refusal = answers.find(({ status }) => status === 'False');
  if (refusal) return failed(describeCondition(refusal));
  return answers.some(({ status }) => status === 'True') ? ready() : progressing('No router has admitted it yet.');
}

function failedImport({ status }: ImageStream): HealthReport | undefined {
  const fault = (status?.tags ?? [])
    .flatMap(({ conditions }) => readConditions(conditions))
    .find(({ type, status }) => type === 'ImportSuccess' && status === 'False');
  return fault && failed(describeCondition(fault));
}
