import type { Job } from '../../builtins.ts';
import type { KubeObject, ResourceRef } from '../../object.ts';

export const GITJOBS: ResourceRef = {
  group: 'gitjob.cattle.io',
  version: 'v1',
  plural: 'gitjobs',
  kind: 'GitJob',
  namespaced: true,
};

export interface GitSource {
  repo?: string;
  branch?: string;
  revision?: string;
  provider?: string;
  onTag?: string;
  clientSecretName?: string;
  caBundle?: string;
  insecureSkipTLSVerify?: boolean;
}

export interface GitJobSpec {
  git?: GitSource;
  jobSpec?: Partial<NonNullable<Job['spec']>>;
  syncInterval?: number;
  forceUpdateGeneration?: number;
}

export interface GitJobCondition {
  type?: string;
  status?: string;
  reason?: string;
  message?: string;
  lastUpdateTime?: string;
  lastTransitionTime?: string;
}

export interface GitJobStatus {
  commit?: string;
  lastExecutedCommit?: string;
  lastSyncedTime?: string;
  jobStatus?: string;
  event?: string;
  observedGeneration?: number;
  updateGeneration?: number;
  conditions?: GitJobCondition[];
}

/** The parts of a GitJob that kubegate's own logic reads. Rancher's CRDs allow null for most of them. */
export interface GitJob extends KubeObject {
  spec?: GitJobSpec;
  status?: GitJobStatus;
}

/** `Stalled=True` with this reason and the current `observedGeneration`: that generation will get no Job. */
export const CANNOT_START = 'CannotStart';
