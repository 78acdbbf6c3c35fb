import type { Job } from '../../kube/builtins.ts';
import type { KubeObject, ResourceRef } from '../../kube/object.ts';

export const GITJOBS: ResourceRef = {
  group: 'gitjob.cattle.io',
  version: 'v1',
  plural: 'gitjobs',
  kind: 'GitJob',
  namespaced: true,
};

/** A stored integer is a bigint when a number cannot hold it exactly. */
export type Int64 = number | bigint;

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
  syncInterval?: Int64;
  forceUpdateGeneration?: Int64;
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
  updateGeneration?: Int64;
  conditions?: (GitJobCondition | null)[];
}

/** The parts of a GitJob that kubegate's own logic reads. Rancher's CRDs allow null for most of them. */
export interface GitJob extends KubeObject {
  spec?: GitJobSpec;
  status?: GitJobStatus;
}

/** `Stalled=True` with this reason and the current `observedGeneration`: that generation will get no Job. */
export const CANNOT_START = 'CannotStart';

/** `Stalled=True` with this reason: the repository cannot be polled now. */
export const POLL_FAILED = 'PollFailed';
/** `Stalled=True` with this reason: the next run's Job cannot be created yet, as when a quota is full. */
export const JOB_NOT_CREATED = 'JobNotCreated';
/** The type of a condition that only GitJobs with an SSH repository have. */
export const HOST_KEY_VERIFIED = 'HostKeyVerified';

export function conditionOf({ status }: GitJob, type: string, value: 'True' | 'False'): GitJobCondition | undefined {
  return status?.conditions?.find((each) => each?.type === type && each.status === value) ?? undefined;
}

export const RUN_CAUSES = ['TRIGGER', 'COMMIT', 'CHANGE'] as const;
export type RunCause = (typeof RUN_CAUSES)[number];
