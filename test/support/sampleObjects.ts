import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { ref } from './cluster.ts';

export const DEPLOYMENTS = ref('apps/v1', 'Deployment', 'deployments');
export const CONFIGMAPS = ref('v1', 'ConfigMap', 'configmaps');
export const GADGETS = ref('samples.test/v1', 'Gadget', 'gadgets');

export const podSpec = (container = {}) => ({ containers: [{ name: 'main', image: 'alpine', ...container }] });

export const gitJobSpec = (git = {}, container = {}) => ({
  git: { repo: 'https://git.example.com/site.git', ...git },
  jobSpec: { template: { spec: podSpec(container) } },
});

export const deploymentSpec = (container = {}) => ({
  selector: { matchLabels: { app: 'web' } },
  template: { metadata: { labels: { app: 'web' } }, spec: podSpec(container) },
});

/** A suspended Job gets no pods. */
export const jobSpec = (more = {}) => ({
  suspend: true,
  template: { spec: { restartPolicy: 'Never', ...podSpec() } },
  ...more,
});

/** A custom kind with a column of each type, selectable fields and a free-form part. */
export function installGadgets({ client }) {
  const properties = {
    colour: { type: 'string' },
    size: { type: 'integer', minimum: -100 },
    weight: { type: 'number' },
    shiny: { type: 'boolean' },
    due: { type: 'string', format: 'date-time' },
    free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  };
  const columns = { colour: 'string', size: 'integer', weight: 'number', shiny: 'boolean', due: 'date' };
  const version = {
    name: 'v1',
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } } },
    selectableFields: ['colour', 'size', 'shiny'].map((name) => ({ jsonPath: `.spec.${name}` })),
    additionalPrinterColumns: Object.entries(columns).map(([name, type]) => ({
      name,
      type,
      jsonPath: `.spec.${name}`,
    })),
  };
  const { group, kind, plural } = GADGETS;
  return installCrd(client, {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, names: { kind, plural }, scope: 'Namespaced', versions: [version] },
  });
}
