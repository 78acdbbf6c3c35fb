/** The health of the Prometheus operator's kinds. */
import { type KubeObject, own, valueAt } from '../../kube/object.ts';
import { conditionOf, type HealthReport, readConditions } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { configuration, failsWithout, failure, generationOf, kindsOf, rule } from '../ruleKit.ts';

const GROUP = 'monitoring.coreos.com';

export const PROMETHEUS_HEALTH: KindDefinition[] = [
  rule(kindsOf(GROUP, 'Prometheus', 'PrometheusAgent', 'Alertmanager', 'ThanosRuler'), failsWithout('Reconciled'), {
    // Available is refreshed apart from the reconciliation, so it can name a generation that Reconciled has not reached.
    observed: (object) => generationOf([conditionOf(object, 'Available'), conditionOf(object, 'Reconciled')]),
  }),
  configuration(
    kindsOf(GROUP, 'ServiceMonitor', 'PodMonitor', 'Probe', 'ScrapeConfig', 'PrometheusRule', 'AlertmanagerConfig'),
    rejection,
  ),
];

/** The operator writes `bindings` only behind a feature gate: one for each workload that selects the object. */
function rejection(object: KubeObject): HealthReport | undefined {
  const bindings = (valueAt(object, ['status', 'bindings']) ?? []) as unknown[];
  const conditions = bindings.flatMap((binding) => readConditions(own(binding, 'conditions')));
  return failure(
    object,
    conditions.find(({ type, status }) => type === 'Accepted' && status === 'False'),
  );
}
