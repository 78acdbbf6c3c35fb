import type { V1Ingress } from '@kubernetes/client-node';
import { INGRESSES, SERVICES, type Stored } from '../../kube/builtins.ts';
import { keyOf } from '../../kube/object.ts';
import { byKey } from '../../model/indexes.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { AGE, loadBalancerAddresses, text, texts } from './tableColumns.ts';

type Ingress = Stored<V1Ingress>;

export const INGRESS: KindDefinition<Ingress> = {
  ...INGRESSES,
  columns: [
    text('class', "kubectl's CLASS.", ({ spec }) => spec?.ingressClassName),
    texts('hosts', "kubectl's HOSTS, all of them. It is * when no rule names a host.", hosts),
    texts('address', "kubectl's ADDRESS.", ({ status }) => loadBalancerAddresses(status?.loadBalancer)),
    texts('ports', "kubectl's PORTS: 80, and with TLS also 443.", ({ spec }) =>
      spec?.tls?.length ? ['80', '443'] : ['80'],
    ),
    AGE,
  ],
  many: [
    {
      name: 'services',
      description: 'The Services that its rules and its default backend lead to.',
      target: SERVICES,
      index: byKey,
      values: serviceKeys,
    },
  ],
};

function hosts({ spec }: Ingress): string[] {
  const named = spec?.rules?.flatMap(({ host }) => host || []) ?? [];
  return named.length > 0 ? named : ['*'];
}

function serviceKeys({ metadata: { namespace }, spec }: Ingress): string[] {
  const ofRules = spec?.rules?.flatMap(({ http }) => http?.paths.map(({ backend }) => backend) ?? []) ?? [];
  return [spec?.defaultBackend, ...ofRules].flatMap((backend) =>
    backend?.service ? keyOf({ namespace, name: backend.service.name }) : [],
  );
}
