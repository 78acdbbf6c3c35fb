import type {
  V1CronJob,
  V1DaemonSet,
  V1Deployment,
  V1Job,
  V1Node,
  V1Pod,
  V1ReplicaSet,
  V1StatefulSet,
} from '@kubernetes/client-node';
import type { KubeObject, ResourceRef } from './object.ts';

/** client-node's types describe its own deserialised objects; on the wire a date is text. */
export type Wire<T> = T extends Date
  ? string
  : T extends (infer Item)[]
    ? Wire<Item>[]
    : T extends object
      ? { [Key in keyof T]: Wire<T[Key]> }
      : T;

/** One of client-node's kinds, as the API server sends it. */
export type Stored<T> = KubeObject & Omit<Wire<T>, keyof KubeObject>;

export type Node = Stored<V1Node>;
export type Pod = Stored<V1Pod>;
export type Job = Stored<V1Job>;
export type CronJob = Stored<V1CronJob>;
export type Deployment = Stored<V1Deployment>;
export type ReplicaSet = Stored<V1ReplicaSet>;
export type StatefulSet = Stored<V1StatefulSet>;
export type DaemonSet = Stored<V1DaemonSet>;
export type Container = NonNullable<Pod['spec']>['containers'][number];
export type PodStatus = NonNullable<Pod['status']>;
export type ContainerStatus = NonNullable<PodStatus['containerStatuses']>[number];

const core = { group: '', version: 'v1' };
const apps = { group: 'apps', version: 'v1', namespaced: true };

export const NODES: ResourceRef = { ...core, plural: 'nodes', kind: 'Node', namespaced: false };
export const PODS: ResourceRef = { ...core, plural: 'pods', kind: 'Pod', namespaced: true };
export const EVENTS: ResourceRef = { ...core, plural: 'events', kind: 'Event', namespaced: true };
export const SECRETS: ResourceRef = { ...core, plural: 'secrets', kind: 'Secret', namespaced: true };
export const NAMESPACES: ResourceRef = { ...core, plural: 'namespaces', kind: 'Namespace', namespaced: false };
export const SERVICE_ACCOUNTS: ResourceRef = {
  ...core,
  plural: 'serviceaccounts',
  kind: 'ServiceAccount',
  namespaced: true,
};
export const JOBS: ResourceRef = { group: 'batch', version: 'v1', plural: 'jobs', kind: 'Job', namespaced: true };
export const CRON_JOBS: ResourceRef = { ...JOBS, plural: 'cronjobs', kind: 'CronJob' };
export const DEPLOYMENTS: ResourceRef = { ...apps, plural: 'deployments', kind: 'Deployment' };
export const REPLICA_SETS: ResourceRef = { ...apps, plural: 'replicasets', kind: 'ReplicaSet' };
export const STATEFUL_SETS: ResourceRef = { ...apps, plural: 'statefulsets', kind: 'StatefulSet' };
export const DAEMON_SETS: ResourceRef = { ...apps, plural: 'daemonsets', kind: 'DaemonSet' };
export const SERVICES: ResourceRef = { ...core, plural: 'services', kind: 'Service', namespaced: true };
export const INGRESSES: ResourceRef = {
  group: 'networking.k8s.io',
  version: 'v1',
  plural: 'ingresses',
  kind: 'Ingress',
  namespaced: true,
};
export const CRDS: ResourceRef = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  plural: 'customresourcedefinitions',
  kind: 'CustomResourceDefinition',
  namespaced: false,
};
