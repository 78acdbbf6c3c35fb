import { type KubeObject, valueAt } from '../../kube/object.ts';
import { failed, type HealthReport } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { failsWithout, firstOf, kindsOf, needs, rule, statusText } from '../ruleKit.ts';

const GROUP = 'external-secrets.io';

const byReady = firstOf(failsWithout('Ready'), needs('Ready'));

export const EXTERNAL_SECRETS_HEALTH: KindDefinition[] = [
  rule(kindsOf(GROUP, 'SecretStore', 'ClusterSecretStore'), byReady),
  rule(kindsOf(GROUP, 'ExternalSecret', 'PushSecret'), byReady, { observed: syncedGeneration }),
  rule(kindsOf(GROUP, 'ClusterExternalSecret', 'ClusterPushSecret'), firstOf(failedNamespaces, byReady)),
];

/**
 * `syncedResourceVersion` is the generation, a dash, and a hash of the metadata. A failed sync leaves it as it was, so
 * a failure does not tell which generation it is about.
 */
function syncedGeneration(secret: KubeObject): number | undefined {
  const [, generation] = /^(\d+)-/.exec(statusText(secret, 'syncedResourceVersion') ?? '') ?? [];
  return generation === undefined ? undefined : Number(generation);
}

function failedNamespaces(secret: KubeObject): HealthReport | undefined {
  const [first] = (valueAt(secret, ['status', 'failedNamespaces']) ?? []) as { namespace: string; reason?: string }[];
  return first && failed(`It failed in the namespace ${first.namespace}${first.reason ? `: ${first.reason}` : '.'}`);
}
