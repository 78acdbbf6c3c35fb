/** The health of the built-in kinds that are neither Pods nor workloads. */
import type {
  V1APIService,
  V1CertificateSigningRequest,
  V1PersistentVolume,
  V1PersistentVolumeClaim,
  V1Service,
  V1ValidatingAdmissionPolicy,
  V1VolumeAttachment,
} from '@kubernetes/client-node';
import { CRDS, NODES, type Node, PODS, SERVICES, type Stored } from '../../kube/builtins.ts';
import { type KubeObject, valueAt } from '../../kube/object.ts';
import {
  conditionOf,
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  type HealthRule,
  NO_STATUS_YET,
  progressing,
  ready,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { conditionWith, needs } from '../ruleKit.ts';
import { outdatedBy } from '../undatedStatus.ts';
import { podHealth } from './podHealth.ts';
import { CLAIM_ROLLOUT, POD_ROLLOUT } from './rollouts.ts';

export function nodeHealth(node: Node): HealthReport {
  const readiness = conditionOf(node, 'Ready');
  if (!readiness) return failed('Its kubelet has not reported.');
  if (readiness.status !== 'True') return failed(describeCondition(readiness));
  // The kubelet stays ready without a network, but the scheduler sends the Node no pods.
  const network = conditionOf(node, 'NetworkUnavailable');
  if (network?.status === 'True') return failed(['NetworkUnavailable', network.message].filter(Boolean).join(': '));
  const pressures = conditionsOf(node).filter(({ type, status }) => type.endsWith('Pressure') && status === 'True');
  return ready(pressures.length > 0 ? `It reports ${pressures.map(({ type }) => type).join(', ')}.` : undefined);
}

export function claimHealth({ status }: Stored<V1PersistentVolumeClaim>): HealthReport {
  if (status?.phase === 'Lost') return failed('Its volume no longer exists.');
  return status?.phase === 'Bound' ? ready() : progressing(`It is ${status?.phase ?? 'Pending'}, not Bound.`);
}

function volumeHealth({ status }: Stored<V1PersistentVolume>): HealthReport {
  if (status?.phase === 'Failed') return failed(status.message ?? 'It could not be reclaimed.');
  if (status?.phase === 'Released') return ready('Its claim was deleted, and it has not been reclaimed.');
  return status?.phase === 'Available' || status?.phase === 'Bound' ? ready() : progressing('It is Pending.');
}

function attachmentHealth({ status }: Stored<V1VolumeAttachment>): HealthReport {
  return status?.attached ? ready() : progressing(status?.attachError?.message ?? 'It is not attached yet.');
}

export function serviceHealth({ spec, status }: Stored<V1Service>): HealthReport {
  if (spec?.type !== 'LoadBalancer' || status?.loadBalancer?.ingress?.length) return ready();
  return progressing('Its load balancer has no address yet.');
}

export function crdHealth(crd: KubeObject): HealthReport {
  const names = conditionOf(crd, 'NamesAccepted');
  if (names?.status === 'False') return failed(describeCondition(names));
  const established = conditionOf(crd, 'Established');
  if (established?.status === 'True') return ready();
  if (established?.status === 'False' && established.reason !== 'Installing')
    return failed(describeCondition(established));
  return progressing('It is being installed.');
}

/** The other reasons, such as MissingEndpoints, are also those of a server that is starting. */
const API_SERVICE_FAULTS = ['ServiceNotFound', 'ServicePortError'];

function apiServiceHealth(service: Stored<V1APIService>): HealthReport {
  const available = conditionOf(service, 'Available');
  if (!available) return progressing(NO_STATUS_YET);
  if (available.reason === 'Local' && service.spec?.service)
    return progressing('Its Service has not been checked yet.');
  if (available.status === 'True') return ready();
  return (API_SERVICE_FAULTS.includes(available.reason ?? '') ? failed : progressing)(describeCondition(available));
}

/** A budget that allows no disruption is doing its job. */
function budgetHealth(budget: KubeObject): HealthReport {
  const refusal = conditionWith(budget, 'False', 'DisruptionAllowed');
  if (refusal?.reason === 'SyncFailed') return failed(describeCondition(refusal));
  return ready(refusal && 'It allows no disruption now.');
}

function signingHealth(request: Stored<V1CertificateSigningRequest>): HealthReport {
  const refusal = conditionWith(request, 'True', 'Denied', 'Failed');
  if (refusal) return failed(describeCondition(refusal));
  if (request.status?.certificate || conditionWith(request, 'True', 'Issued')) return ready();
  return progressing('No certificate has been issued yet.');
}

function policyHealth({ status }: Stored<V1ValidatingAdmissionPolicy>): HealthReport {
  const [first] = status?.typeChecking?.expressionWarnings ?? [];
  return ready(first && `${first.fieldRef}: ${first.warning}`);
}

/** The priority level that it names may be the next object to be applied. */
function flowSchemaHealth(schema: KubeObject): HealthReport {
  const dangling = conditionWith(schema, 'True', 'Dangling');
  return dangling ? progressing(describeCondition(dangling)) : ready();
}

function resourceClaimHealth(claim: KubeObject): HealthReport {
  return ready(valueAt(claim, ['status', 'allocation']) ? undefined : 'It is allocated when a pod first needs it.');
}

/** A kind whose write succeeds once it is stored. Without a rule, its status tells only of its use. */
function stored<T extends KubeObject>(group: string, plural: string, health?: HealthRule<T>): KindDefinition<T> {
  return { group, plural, health: health ?? (() => ready()), rollout: { provedByStoring: true } };
}

export const CORE_HEALTH: KindDefinition[] = [
  { group: PODS.group, plural: PODS.plural, health: podHealth, rollout: POD_ROLLOUT },
  { group: NODES.group, plural: NODES.plural, health: nodeHealth },
  { group: SERVICES.group, plural: SERVICES.plural, health: serviceHealth },
  { group: '', plural: 'persistentvolumeclaims', health: claimHealth, rollout: CLAIM_ROLLOUT },
  { group: CRDS.group, plural: CRDS.plural, health: crdHealth },
  { group: 'policy', plural: 'poddisruptionbudgets', health: budgetHealth, rollout: { reportsGeneration: true } },
  {
    group: 'apiregistration.k8s.io',
    plural: 'apiservices',
    health: apiServiceHealth,
    rollout: outdatedBy((changed) => changed.includes('service')),
  },
  stored('', 'namespaces'),
  stored('', 'persistentvolumes', volumeHealth),
  stored('', 'resourcequotas'),
  stored('admissionregistration.k8s.io', 'validatingadmissionpolicies', policyHealth),
  stored('batch', 'cronjobs'),
  stored('certificates.k8s.io', 'certificatesigningrequests', signingHealth),
  stored('certificates.k8s.io', 'podcertificaterequests', signingHealth),
  stored('flowcontrol.apiserver.k8s.io', 'flowschemas', flowSchemaHealth),
  stored('flowcontrol.apiserver.k8s.io', 'prioritylevelconfigurations'),
  // Many controllers never write an Ingress's address.
  stored('networking.k8s.io', 'ingresses'),
  stored('networking.k8s.io', 'servicecidrs', needs('Ready')),
  stored('resource.k8s.io', 'resourceclaims', resourceClaimHealth),
  stored('storage.k8s.io', 'volumeattachments', attachmentHealth),
];
