import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { JOBS } from '../../src/kube/builtins.ts';
import { ref } from './cluster.ts';
import { runIn } from './objectRuns.ts';
import { tool } from './tools.ts';
import { workloadStage } from './workloads.ts';

export const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');

const KINDS = [
  ...['configmaps', 'secrets', 'services', 'serviceaccounts', 'endpoints', 'namespaces', 'persistentvolumeclaims'],
  ...['deployments.apps', 'jobs.batch', 'cronjobs.batch', 'pods', '*.rbac.authorization.k8s.io'],
  ...['customresourcedefinitions.apiextensions.k8s.io', '*.sets.test', 'events', 'events.events.k8s.io'],
];

/** The options of a gateway that takes the kinds of these tests. */
export const SET_KINDS = { resources: KINDS, writable: KINDS };

export const configMap = (name, data = { key: 'value' }, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});

export const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });

export const asYaml = (objects) => objects.map((object) => stringify(object)).join('---\n');

/** Each object's action, or another member of its row, by its name. */
export const actionsIn = (answer, member = 'action') =>
  Object.fromEntries(runIn(answer).objects.map((object) => [object.name, object[member]]));

/** Requests about the set `web` of a namespace. A body is a list of objects, or text. */
export function setClient(gateway, namespace, name = 'web') {
  const path = `/v1/namespaces/${namespace}/applysets/${name}`;
  const yaml = { 'content-type': 'application/yaml' };
  return {
    path,
    put: (body, query = 'wait=60&settle=0', { headers, signal } = {}) =>
      gateway.rest('PUT', `${path}?${query}`, {
        body: typeof body === 'string' ? body : asYaml(body),
        headers: { ...yaml, ...headers },
        signal,
      }),
    get: (query = '') => gateway.rest('GET', `${path}?${query}`),
    delete: (query = 'wait=60') => gateway.rest('DELETE', `${path}?${query}`),
  };
}

/** A namespace with a simulated kubelet. `ran` has the name of the Job of each pod that was started. */
export async function setStage(cluster, context) {
  const started = new Map();
  const script = ({ metadata: { uid, labels } }) => {
    if (labels?.['job-name']) started.set(uid, labels['job-name']);
  };
  const stage = await workloadStage(cluster, { context, script });
  const { namespace, nodeSelector } = stage;
  return {
    ...stage,
    ran: () => [...started.values()],
    deployment: (name, options) => ({ ...stage.manifest('Deployment', name, options), metadata: { name } }),
    job(name, { image = 'job:1', seconds = 0.1, hook, weight, ...spec } = {}) {
      const containers = [{ name: 'main', image, env: [{ name: 'SIMULATE_SECONDS', value: `${seconds}` }] }];
      const annotations = hook && { 'helm.sh/hook': hook, 'helm.sh/hook-weight': weight };
      const template = { spec: { restartPolicy: 'Never', nodeSelector, containers } };
      return {
        apiVersion: 'batch/v1',
        kind: 'Job',
        metadata: { name, annotations },
        spec: { backoffLimit: 0, template, ...spec },
      };
    },
    readJob: (name) => cluster.get(JOBS, { namespace, name }),
    /** The data of each ConfigMap but the set's own and the cluster's, by name. */
    async configMaps() {
      const all = await cluster.list(CONFIG_MAPS, { namespace });
      const ours = all.filter(({ metadata }) => !/^(applyset-|kube-)/.test(metadata.name));
      return Object.fromEntries(ours.map(({ metadata, data }) => [metadata.name, data]));
    },
  };
}

/** What the real `helm template` makes of the tests' chart, with these values. */
export async function renderWeb(namespace, values = {}) {
  const helm = await tool('helm', { KUBECONFIG: '/nonexistent/kubeconfig' });
  const settings = Object.entries(values).map(([key, value]) => `--set-json=${key}=${JSON.stringify(value)}`);
  return helm('template', 'web', 'test/engine/sets/chart', '-n', namespace, '--include-crds', ...settings);
}

/** What the real `kubectl kustomize` makes of a text, with this kustomization. */
export function kustomized(cluster, text, kustomization) {
  const folder = mkdtempSync(join(cluster.folder, 'kustomize-'));
  writeFileSync(join(folder, 'base.yaml'), text);
  writeFileSync(join(folder, 'kustomization.yaml'), stringify({ resources: ['base.yaml'], ...kustomization }));
  return cluster.kubectl(['kustomize', folder]);
}
