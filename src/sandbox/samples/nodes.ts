import { KUBERNETES_VERSION } from '../binaries.ts';
import type { NodeManifest } from '../kubelet/kubelet.ts';
import type { Stage } from './stage.ts';

/** Cores and GiB of each instance type. */
const SIZES = {
  'm6i.large': [2, 8],
  'm6i.xlarge': [4, 16],
  'm6i.2xlarge': [8, 32],
  'c7g.4xlarge': [16, 32],
  'r6i.2xlarge': [8, 64],
  'g5.2xlarge': [8, 32],
} as const;

type NodeCondition = NonNullable<NonNullable<NodeManifest['status']>['conditions']>[number];

interface Traits {
  role?: string;
  down?: boolean;
  cordoned?: boolean;
  gpu?: boolean;
  pressure?: 'Memory' | 'Disk';
  version?: string;
}

export function sampleNodes(stage: Stage = 'prod'): NodeManifest[] {
  if (stage !== 'prod') {
    return [
      node('control-1', 'a', 'm6i.large', { role: 'control-plane' }),
      node('worker-1', 'a', 'm6i.2xlarge'),
      node('worker-2', 'b', 'm6i.xlarge'),
      node('worker-3', 'c', 'm6i.large', stage === 'dev' ? { down: true } : { pressure: 'Disk' }),
    ];
  }
  return [
    node('control-1', 'a', 'm6i.large', { role: 'control-plane' }),
    node('control-2', 'b', 'm6i.large', { role: 'control-plane' }),
    node('worker-1', 'a', 'm6i.2xlarge'),
    node('worker-2', 'b', 'r6i.2xlarge', { pressure: 'Memory' }),
    node('worker-3', 'c', 'c7g.4xlarge'),
    node('worker-4', 'c', 'm6i.xlarge', { cordoned: true, version: '1.33.6' }),
    node('worker-5', 'b', 'm6i.xlarge', { down: true }),
    node('gpu-1', 'a', 'g5.2xlarge', { gpu: true }),
  ];
}

function node(name: string, zone: string, type: keyof typeof SIZES, traits: Traits = {}): NodeManifest {
  const { role = 'worker', down, cordoned, gpu, pressure, version = KUBERNETES_VERSION } = traits;
  const [cores, gibibytes] = SIZES[type];
  const architecture = type.startsWith('c7g') ? 'arm64' : 'amd64';
  const others = { pods: '110', 'ephemeral-storage': '100Gi', ...(gpu && { 'nvidia.com/gpu': '1' }) };
  const taints = [
    role === 'control-plane' && 'node-role.kubernetes.io/control-plane',
    cordoned && 'node.kubernetes.io/unschedulable',
    down && 'node.kubernetes.io/unreachable',
    pressure && `node.kubernetes.io/${pressure.toLowerCase()}-pressure`,
    gpu && 'nvidia.com/gpu',
  ];
  const now = new Date().toISOString();
  const condition = (type: string, status: string, reason: string): NodeCondition => ({
    type,
    lastHeartbeatTime: now,
    lastTransitionTime: now,
    ...(down
      ? { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' }
      : { status, reason }),
  });
  return {
    metadata: {
      name,
      labels: {
        'kubernetes.io/hostname': name,
        'kubernetes.io/os': 'linux',
        'kubernetes.io/arch': architecture,
        [`node-role.kubernetes.io/${role}`]: '',
        'node.kubernetes.io/instance-type': type,
        'topology.kubernetes.io/region': 'eu-west-1',
        'topology.kubernetes.io/zone': `eu-west-1${zone}`,
      },
    },
    spec: { unschedulable: cordoned, taints: taints.flatMap((key) => (key ? { key, effect: 'NoSchedule' } : [])) },
    status: {
      capacity: { cpu: `${cores}`, memory: `${gibibytes}Gi`, ...others },
      allocatable: { cpu: `${cores * 1000 - 100}m`, memory: `${gibibytes * 1024 - 900}Mi`, ...others },
      conditions: [
        pressure === 'Memory'
          ? condition('MemoryPressure', 'True', 'KubeletHasInsufficientMemory')
          : condition('MemoryPressure', 'False', 'KubeletHasSufficientMemory'),
        pressure === 'Disk'
          ? condition('DiskPressure', 'True', 'KubeletHasDiskPressure')
          : condition('DiskPressure', 'False', 'KubeletHasNoDiskPressure'),
        condition('PIDPressure', 'False', 'KubeletHasSufficientPID'),
        condition('Ready', 'True', 'KubeletReady'),
      ],
      images: [
        ...(gpu ? [{ names: ['registry.example/ml/trainer:2.4'], sizeBytes: 5_000_000_000 }] : []),
        { names: [`registry.k8s.io/kube-proxy:v${version}`], sizeBytes: 25_960_000 },
        { names: ['registry.k8s.io/pause:3.10'], sizeBytes: 320_000 },
      ],
      nodeInfo: {
        architecture,
        operatingSystem: 'linux',
        osImage: 'Simulated Linux',
        kernelVersion: '6.8.0',
        containerRuntimeVersion: 'containerd://2.1.4',
        kubeletVersion: `v${version}`,
        kubeProxyVersion: '',
        bootID: '',
        machineID: '',
        systemUUID: '',
      },
    },
  };
}
