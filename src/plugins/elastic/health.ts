/** The health of the kinds of Elastic Cloud on Kubernetes, which report it as a colour. */
import type { KubeObject } from '../../kube/object.ts';
import { type HealthReport, progressing } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, kindsOf, rule } from '../ruleKit.ts';

interface Elasticsearch extends KubeObject {
  spec?: { nodeSets?: { count?: number }[] };
  status?: { availableNodes?: number };
}

const GROUPS = /\.k8s\.elastic\.co$/;

export const ELASTIC_HEALTH: KindDefinition[] = [
  rule(kindsOf(GROUPS, 'Elasticsearch'), elasticsearchHealth),
  // These are red until their first pod is ready, so that is no failure.
  rule(
    kindsOf(GROUPS, 'Kibana', 'ApmServer', 'EnterpriseSearch', 'Beat', 'Agent', 'Logstash', 'ElasticMapsServer'),
    byPhase({ READY: ['green'] }, ['health']),
  ),
];

const phaseHealth = byPhase({ READY: ['Ready'], FAILED: ['Invalid', 'Stalled'] });
const colourHealth = byPhase({ READY: ['green'], FAILED: ['red'] }, ['health']);

function elasticsearchHealth(cluster: Elasticsearch): HealthReport {
  const report = phaseHealth(cluster);
  if (report.health !== 'READY') return report;
  const wanted = (cluster.spec?.nodeSets ?? []).reduce((sum, { count = 0 }) => sum + count, 0);
  const available = cluster.status?.availableNodes ?? 0;
  return available < wanted ? progressing(`${available} of ${wanted} nodes are available.`) : colourHealth(cluster);
}
