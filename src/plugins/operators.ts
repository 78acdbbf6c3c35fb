import type { KindDefinition } from '../model/kind.ts';
import { ARGO_HEALTH } from './argo/health.ts';
import { CERT_MANAGER_HEALTH } from './certManager/health.ts';
import { CLOUD_NATIVE_PG_HEALTH } from './cloudNativePg/health.ts';
import { CLUSTER_API_HEALTH } from './clusterApi/health.ts';
import { CROSSPLANE_HEALTH } from './crossplane/health.ts';
import { ELASTIC_HEALTH } from './elastic/health.ts';
import { EXTERNAL_SECRETS_HEALTH } from './externalSecrets/health.ts';
import { FLAGGER_HEALTH } from './flagger/health.ts';
import { FLUX_HEALTH } from './flux/health.ts';
import { GATEWAY_API_HEALTH } from './gatewayApi/health.ts';
import { ISTIO_HEALTH } from './istio/health.ts';
import { KARPENTER_HEALTH } from './karpenter/health.ts';
import { KEDA_HEALTH } from './keda/health.ts';
import { KNATIVE_HEALTH } from './knative/health.ts';
import { OLM_HEALTH } from './olm/health.ts';
import { OPENSHIFT_HEALTH } from './openShift/health.ts';
import { PROMETHEUS_HEALTH } from './prometheus/health.ts';
import { SEALED_SECRETS_HEALTH } from './sealedSecrets/health.ts';
import { STRIMZI_HEALTH } from './strimzi/health.ts';
import { TEKTON_HEALTH } from './tekton/health.ts';
import { VELERO_HEALTH } from './velero/health.ts';
import { VOLUME_SNAPSHOTS_HEALTH } from './volumeSnapshots/health.ts';

/** The health rules for other projects' kinds. A kind that the general rule reads right has none. */
export const OPERATOR_HEALTH: KindDefinition[] = [
  ...ARGO_HEALTH,
  ...CERT_MANAGER_HEALTH,
  ...CLOUD_NATIVE_PG_HEALTH,
  ...CLUSTER_API_HEALTH,
  ...CROSSPLANE_HEALTH,
  ...ELASTIC_HEALTH,
  ...EXTERNAL_SECRETS_HEALTH,
  ...FLAGGER_HEALTH,
  ...FLUX_HEALTH,
  ...GATEWAY_API_HEALTH,
  ...ISTIO_HEALTH,
  ...KARPENTER_HEALTH,
  ...KEDA_HEALTH,
  ...KNATIVE_HEALTH,
  ...OLM_HEALTH,
  ...OPENSHIFT_HEALTH,
  ...PROMETHEUS_HEALTH,
  ...SEALED_SECRETS_HEALTH,
  ...STRIMZI_HEALTH,
  ...TEKTON_HEALTH,
  ...VELERO_HEALTH,
  ...VOLUME_SNAPSHOTS_HEALTH,
];
