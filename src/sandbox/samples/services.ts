import type { Sample, Stage } from './stage.ts';

/** The shop's Services, and the Ingress that leads to two of them. */
export function sampleServices(stage: Stage): Sample[] {
  const path = (prefix: string, name: string): object => ({
    path: prefix,
    pathType: 'Prefix',
    backend: { service: { name, port: { number: 80 } } },
  });
  const host = stage === 'prod' ? 'shop.example.com' : `shop.${stage}.example.com`;
  const ingress = {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { namespace: 'shop', name: 'shop', labels: { team: 'web' } },
    spec: { ingressClassName: 'nginx', rules: [{ host, http: { paths: [path('/', 'web'), path('/api', 'api')] } }] },
    status: { loadBalancer: { ingress: [{ ip: '192.0.2.10' }] } },
  };
  return [
    service('web', 'web', { ports: [{ port: 80, targetPort: 8080 }] }),
    service('api', 'backend', { ports: [{ port: 80, targetPort: 8080 }] }),
    service('checkout', 'payments', { ports: [{ port: 80, targetPort: 8080 }] }),
    service('database', 'backend', { clusterIP: 'None', ports: [{ port: 5432 }] }),
    ingress,
  ];
}

function service(name: string, team: string, spec: object): Sample {
  const metadata = { namespace: 'shop', name, labels: { app: name, team } };
  return { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: { app: name }, ...spec } };
}
