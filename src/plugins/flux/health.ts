/**
 * The health of Flux's kinds. Flux sums up all other conditions in Stalled, Reconciling and Ready, and leaves out those
 * that the spec tells it to, such as a Helm test whose failure is ignored.
 */
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { describeCondition, failed, type HealthReport, isOutdated, progressing, ready } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { declares } from '../../model/shape.ts';
import { conditionWith, kindsOf, needs, rule } from '../ruleKit.ts';

export const FLUX_HEALTH: KindDefinition[] = [
  {
    appliesTo: ({ group, shape }) =>
      group.endsWith('.toolkit.fluxcd.io') && (shape.open || declares(shape, ['status'])),
    health: fluxHealth,
  },
  rule(
    kindsOf('source.toolkit.fluxcd.io', 'HelmRepository'),
    (repository) => (isOciRepository(repository) ? ready('Flux does not reconcile an OCI HelmRepository.') : undefined),
    { observed: (repository) => (isOciRepository(repository) ? repository.metadata.generation : undefined) },
  ),
];

export function fluxHealth(object: KubeObject): HealthReport {
  const stalled = conditionWith(object, 'True', 'Stalled');
  const report = needs('Ready')(object);
  if (stalled) {
    // A HelmRelease's Stalled only counts its attempts. Ready has the cause.
    const cause = stalled.reason === 'RetriesExceeded' ? `. ${report.message}` : '';
    return (isOutdated(stalled, object) ? progressing : failed)(describeCondition(stalled) + cause);
  }
  const work = conditionWith(object, 'True', 'Reconciling');
  return work && report.health === 'READY' ? progressing(describeCondition(work)) : report;
}

export function isOciRepository(repository: KubeObject): boolean {
  return repository.kind === 'HelmRepository' && valueAt(repository, ['spec', 'type']) === 'oci';
}
