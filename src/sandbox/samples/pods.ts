/** Namespace, application, requested CPU and memory, and the Node of each replica. */
const WORKLOADS: [string, string, string, string, string[]][] = [
  ['platform', 'dns', '250m', '256Mi', ['control-1', 'control-2']],
  ['platform', 'ingress', '500m', '1Gi', ['control-1', 'worker-1', 'worker-3']],
  ['platform', 'metrics', '1', '6Gi', ['worker-4']],
  ['shop', 'web', '1500m', '2Gi', ['worker-1', 'worker-1', 'worker-3']],
  ['shop', 'api', '1', '3Gi', ['worker-1', 'worker-1', 'worker-1', 'worker-2', 'worker-3']],
  ['shop', 'database', '2', '48Gi', ['worker-2']],
  ['ml', 'trainer', '6', '20Gi', ['gpu-1']],
];

export interface SamplePod {
  metadata: { namespace: string; name: string; labels: Record<string, string> };
  spec: object;
}

export function samplePods(): SamplePod[] {
  return WORKLOADS.flatMap(([namespace, app, cpu, memory, nodes]) =>
    nodes.map((nodeName, index) => {
      const limits = { memory, ...(nodeName.startsWith('gpu') && { 'nvidia.com/gpu': '1' }) };
      const image = `registry.example/${namespace}/${app}:2.4`;
      return {
        metadata: { namespace, name: `${app}-${index}`, labels: { app } },
        spec: { nodeName, containers: [{ name: app, image, resources: { requests: { cpu, memory }, limits } }] },
      };
    }),
  );
}
