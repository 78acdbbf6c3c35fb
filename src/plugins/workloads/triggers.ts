import { randomBytes } from 'node:crypto';
import { timeToken } from '../../base/timeToken.ts';
import { type CronJob, JOBS, type Job } from '../../kube/builtins.ts';
import { isOwnedBy, valueAt } from '../../kube/object.ts';
import type { Action } from '../../model/actionRules.ts';
import type { Verdict } from '../../model/runRules.ts';
import { jobHealth } from './health.ts';

const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

/** kubectl's own time is in seconds, so that its second restart within one does nothing. This one always differs. */
export const RESTART: Action = {
  description: 'Replaces its pods, as `kubectl rollout restart` does.',
  token: (workload) => timeToken(valueAt(workload, ['spec', 'template', 'metadata', 'annotations', RESTARTED_AT])),
  patch: (_, time) => ({ spec: { template: { metadata: { annotations: { [RESTARTED_AT]: time } } } } }),
};

/** A Job's name becomes the value of a label, which has 63 characters at most. */
const MAX_JOB_PREFIX = 63 - '-manual-12345678'.length;

/** The token is the Job's name. */
export const RUN_CRON_JOB: Action<CronJob> = {
  description: 'Runs it now, suspended or not, as `kubectl create job --from` does.',
  whileSuspended: true,
  reads: [{ verb: 'get', ref: JOBS }],
  token: ({ metadata }) =>
    `${metadata.name.slice(0, MAX_JOB_PREFIX).replace(/[.-]+$/, '')}-manual-${randomBytes(4).toString('hex')}`,
  create({ apiVersion, kind, metadata: { namespace, name, uid }, spec }, jobName) {
    const template = spec?.jobTemplate;
    const metadata = {
      namespace,
      name: jobName,
      labels: template?.metadata?.labels,
      annotations: { 'cronjob.kubernetes.io/instantiate': 'manual', ...template?.metadata?.annotations },
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
    };
    return { ref: JOBS, manifest: { metadata, spec: template?.spec } };
  },
  async judge(cronJob, { token: name, get }): Promise<Verdict> {
    const job = await get<Job>(JOBS, { namespace: cronJob.metadata.namespace, name });
    if (!job || !isOwnedBy(job, cronJob))
      return { phase: 'SUPERSEDED', message: `Its Job ${name} is gone, and with it the outcome.` };
    const { health, message } = jobHealth(job);
    const logs = { podsOf: job, hasLogs: true };
    if (health === 'READY') return { phase: 'SUCCEEDED', ...logs };
    if (health === 'FAILED') return { phase: 'FAILED', message, ...logs };
    if (job.metadata.deletionTimestamp)
      return { phase: 'SUPERSEDED', message: `Its Job ${name} was deleted before it finished.` };
    return { phase: 'RUNNING', message: `Its Job ${name} is ${job.spec?.suspend ? 'suspended' : 'running'}.`, ...logs };
  },
};
