import type { Sample, Stage } from './stage.ts';

interface App {
  namespace: string;
  name: string;
  team: string;
  image: string;
  cpu: string;
  memory: string;
  /** What the simulated container prints. */
  log: string[];
  /** Further variables for the simulated kubelet. */
  env?: Record<string, string>;
  /** Adds to the pod's spec. */
  pod?: object;
}

const REGISTRY = 'registry.example';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
/** Each tolerates only the taint that its Node starts with, so that a drain keeps it off. */
const on = (label: string, value: string, taint: string): object => ({
  nodeSelector: { [label]: value },
  tolerations: [{ key: taint, operator: 'Exists' }],
});
const onNode = (name: string, taint: string): object => on('kubernetes.io/hostname', name, taint);

/** Every stage has the shop. In prod `checkout` crashes, and in prod and dev `search` cannot pull its image. */
export function sampleWorkloads(stage: Stage): Sample[] {
  const prod = stage === 'prod';
  const version = { prod: '2.4', staging: '2.5', dev: '2.6-dev' }[stage];
  const app = (path: string, team: string, cpu: string, memory: string, more: Partial<App> = {}): App => {
    const [namespace = '', name = ''] = path.split('/');
    const log = [`Starting ${name}`, 'Listening on :8080'];
    return { namespace, name, team, cpu, memory, image: `${REGISTRY}/${path}:${version}`, log, ...more };
  };
  const crashes = {
    env: { SIMULATE_EXIT_CODE: '1', SIMULATE_SECONDS: '0', SIMULATE_READY_SECONDS: 'never' },
    log: ['Starting checkout', 'Connecting to the payment provider', 'fatal: PAYMENT_API_KEY is not set'],
  };
  const missingImage = { image: `${REGISTRY}/shop/search:missing` };
  const dns = app('platform/dns', 'platform', '250m', '256Mi', {
    pod: on(CONTROL_PLANE, '', CONTROL_PLANE),
  });

  const everywhere = [
    deployment(app('shop/web', 'web', '1500m', '2Gi', { image: prod ? 'nginx:1.27' : 'nginx:1.29' }), prod ? 3 : 1),
    deployment(app('shop/api', 'backend', '1', '3Gi'), prod ? 4 : 1),
    deployment(app('shop/checkout', 'payments', '500m', '512Mi', prod ? crashes : {}), 1, prod),
    deployment(
      app('shop/search', 'backend', '250m', '1Gi', stage === 'staging' ? {} : missingImage),
      1,
      stage !== 'staging',
    ),
    statefulSet(
      app('shop/database', 'backend', '2', prod ? '56Gi' : '8Gi', {
        image: 'postgres:17',
        pod: onNode('worker-2', 'node.kubernetes.io/memory-pressure'),
      }),
    ),
    budgetOfOne('shop', 'database'),
    cronJob(app('shop/report', 'payments', '100m', '128Mi', { log: ['Reading orders', 'Wrote the report'] })),
    deployment(app('platform/ingress', 'platform', '500m', '1Gi', { image: 'nginx:1.27' }), prod ? 2 : 1),
    deployment(dns, prod ? 2 : 1),
    daemonSet(app('platform/node-agent', 'platform', '100m', '128Mi')),
  ];
  if (!prod) return everywhere;
  return [
    ...everywhere,
    statefulSet(
      app('platform/metrics', 'platform', '900m', '6016Mi', {
        pod: onNode('worker-4', 'node.kubernetes.io/unschedulable'),
      }),
    ),
    deployment(app('ml/trainer', 'ml', '6', '20Gi', { pod: onNode('gpu-1', 'nvidia.com/gpu') }), 1),
  ];
}

/** The progress deadlines are short, so that a broken rollout is reported as failed while somebody is still looking. */
function deployment(app: App, replicas: number, broken = false): Sample {
  return workload('Deployment', app, { replicas, progressDeadlineSeconds: broken ? 1 : 30 });
}

function statefulSet(app: App): Sample {
  return workload('StatefulSet', app, { replicas: 1, serviceName: app.name });
}

function daemonSet(app: App): Sample {
  return workload('DaemonSet', app, {});
}

/** It keeps the app's only pod from being evicted, and so its Node from being drained. */
function budgetOfOne(namespace: string, name: string): Sample {
  const spec = { minAvailable: 1, selector: { matchLabels: { app: name } } };
  return { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { namespace, name }, spec };
}

function cronJob(app: App): Sample {
  const template = templateOf({ ...app, pod: { restartPolicy: 'Never' } });
  const spec = { schedule: '0 3 * * *', jobTemplate: { spec: { backoffLimit: 0, template } } };
  return { apiVersion: 'batch/v1', kind: 'CronJob', metadata: metadataOf(app), spec };
}

function workload(kind: string, app: App, spec: object): Sample {
  const selector = { matchLabels: { app: app.name } };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: metadataOf(app),
    spec: { ...spec, selector, template: templateOf(app) },
  };
}

function metadataOf({ namespace, name, team }: App): Sample['metadata'] {
  return { namespace, name, labels: { app: name, team } };
}

function templateOf(app: App): object {
  const { name, image, cpu, memory, log, pod } = app;
  const env = { SIMULATE_LOG: ['(simulated output: the demo runs no containers)', ...log].join('\n'), ...app.env };
  const container = {
    name,
    image,
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
    resources: { requests: { cpu, memory }, limits: { memory } },
  };
  return { metadata: { labels: metadataOf(app).labels }, spec: { containers: [container], ...pod } };
}
