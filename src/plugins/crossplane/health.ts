/**
 * The health of Crossplane's kinds. Managed and composite resources have groups of their providers' and authors'
 * choosing, so they are also known by their schemas. `status.atProvider` mirrors the cloud's API, and is not read.
 */
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { conditionOf, conditionsOf, type HealthReport } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { declares } from '../../model/shape.ts';
import { configuration, failsWithout, firstOf, generationOf, kindsOf, needs, pausedBy, rule } from '../ruleKit.ts';

const PROVIDERS = /\.(crossplane|upbound)\.io$/;
const OWN_GROUPS = /^(apiextensions|pkg|ops|protection|secrets)\.crossplane\.io$/;
const RESOURCE_FIELDS = [
  ['status', 'atProvider'],
  ['spec', 'compositionRef'],
  ['spec', 'crossplane', 'compositionRef'],
];

const paused = pausedBy('crossplane.io/paused', 'true');

export const CROSSPLANE_HEALTH: KindDefinition[] = [
  rule(
    ({ group, shape }) =>
      (PROVIDERS.test(group) && !OWN_GROUPS.test(group)) || RESOURCE_FIELDS.some((path) => declares(shape, path)),
    firstOf(paused, failsWithout('Synced', 'LastAsyncOperation'), (object) =>
      conditionOf(object, 'Synced') ? needs('Synced', 'Ready')(object) : undefined,
    ),
    { observed: (object) => conditionOf(object, 'Synced')?.observedGeneration },
  ),
  configuration(
    kindsOf(
      PROVIDERS,
      ...['ProviderConfig', 'ClusterProviderConfig', 'ProviderConfigUsage', 'StoreConfig'],
      ...['Composition', 'CompositionRevision', 'EnvironmentConfig', 'DeploymentRuntimeConfig'],
    ),
  ),
  // A package is unhealthy while its pod starts, so that is no failure.
  rule(
    kindsOf('pkg.crossplane.io', 'Provider', 'Configuration', 'Function'),
    firstOf(paused, needs('Installed', 'Healthy')),
    {
      observed: (object) => generationOf(conditionsOf(object)),
    },
  ),
  rule(kindsOf('pkg.crossplane.io', 'ProviderRevision', 'ConfigurationRevision', 'FunctionRevision'), revisionHealth),
  rule(
    kindsOf('apiextensions.crossplane.io', 'CompositeResourceDefinition'),
    (xrd) => needs('Established', ...(valueAt(xrd, ['spec', 'claimNames']) ? ['Offered'] : []))(xrd),
    { observed: (xrd) => conditionOf(xrd, 'Established')?.observedGeneration },
  ),
  // The forerunners of packages keep their conditions one level down.
  rule(kindsOf('stacks.crossplane.io', 'StackInstall', 'ClusterStackInstall'), (object) =>
    needs('Synced', 'Ready')(Object.assign({}, object, { status: valueAt(object, ['status', 'conditionedStatus']) })),
  ),
];

/** Crossplane 2 splits a revision's Healthy into RevisionHealthy and, if it has a pod, RuntimeHealthy. */
function revisionHealth(revision: KubeObject): HealthReport {
  const split = ['RevisionHealthy', 'RuntimeHealthy'].filter((type) => conditionOf(revision, type));
  return needs(...(split.length > 0 ? split : ['Healthy']))(revision);
}
