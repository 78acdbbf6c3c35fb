import type { V1Service } from '@kubernetes/client-node';
import { PODS, SERVICES, type Stored } from '../../kube/builtins.ts';
import { byLabel, labelValues } from '../../model/indexes.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { loadBalancerAddresses, text, texts } from './tableColumns.ts';

type Service = Stored<V1Service>;

export const SERVICE: KindDefinition<Service> = {
  ...SERVICES,
  columns: [
    text('serviceType', "kubectl's TYPE.", ({ spec }) => spec?.type),
    text('clusterIP', "kubectl's CLUSTER-IP: None for a headless Service.", ({ spec }) => spec?.clusterIP),
    texts('externalIPs', "kubectl's EXTERNAL-IP. Empty while a load balancer is pending.", externalAddresses),
    texts('ports', "kubectl's PORT(S), such as 80/TCP, or 80:30080/TCP with a node port.", ({ spec }) =>
      spec?.ports?.map(({ port, nodePort, protocol }) => `${port}${nodePort ? `:${nodePort}` : ''}/${protocol}`),
    ),
  ],
  many: [
    {
      name: 'pods',
      description: 'The pods that its selector matches, ready or not. With no selector there are none.',
      target: PODS,
      index: byLabel,
      every: true,
      // Kubernetes ignores the selector of an ExternalName Service.
      values: ({ metadata, spec }) =>
        spec?.type === 'ExternalName' ? [] : labelValues(metadata.namespace, spec?.selector),
    },
  ],
};

function externalAddresses({ spec, status }: Service): string[] {
  if (spec?.type === 'ExternalName') return spec.externalName ? [spec.externalName] : [];
  const assigned = spec?.type === 'LoadBalancer' ? loadBalancerAddresses(status?.loadBalancer) : [];
  return [...assigned, ...(spec?.externalIPs ?? [])];
}
