/**
 * Follows a forced sync through Fleet: a Job clones the repository and writes the Bundles, Fleet makes a
 * BundleDeployment of each for every targeted cluster, and each cluster's agent installs it and reports back.
 *
 * The GitRepo's own status proves nothing. `Ready` is left from the sync before, and `gitJobStatus` reads Current while
 * the Job is still running. So success is read from the far end, where the sync's number arrives last.
 */
import { JOBS, type Job } from '../../kube/builtins.ts';
import { isOwnedBy, type KubeObject } from '../../kube/object.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import type { ActionRun } from '../../model/actionRules.ts';
import { conditionOf, describeCondition, observedGenerationOf } from '../../model/health.ts';
import type { Verdict } from '../../model/runRules.ts';
import { conditionWith } from '../ruleKit.ts';
import {
  BUNDLE_DEPLOYMENTS,
  BUNDLE_NAME_LABEL,
  BUNDLE_NAMESPACE_LABEL,
  BUNDLES,
  type Bundle,
  type BundleDeployment,
  COMMIT_LABEL,
  FORCE_LABEL,
  type GitRepo,
  REPO_LABEL,
} from './types.ts';

export async function judgeSync(repo: GitRepo, run: ActionRun): Promise<Verdict> {
  if (run.health.health === 'SUSPENDED') return { phase: 'FAILED', message: run.health.message };
  const verdict = judgeUnseen(repo, run) ?? (await judgeJob(repo, run)) ?? (await judgeBundles(repo, run));
  return { revision: repo.status?.commit, ...verdict };
}

/**
 * Undefined once Fleet has acted on the trigger, which it records after making the Job. Until then the Bundles prove
 * nothing: if somebody has reset `forceSyncGeneration`, they can still carry this very number from an earlier sync.
 */
function judgeUnseen(repo: GitRepo, { generation = 0 }: ActionRun): Verdict | undefined {
  if ((observedGenerationOf(repo) ?? 0) >= generation) return undefined;
  return { phase: 'PENDING', message: withComplaint('Fleet has not acted on the trigger yet.', repo) };
}

/** Undefined if no Job stands in the way. Fleet deletes one that succeeds, so having none is no proof of anything. */
async function judgeJob(repo: GitRepo, { token, list }: ActionRun): Promise<Verdict | undefined> {
  const { namespace } = repo.metadata;
  if (repo.status?.updateGeneration === Number(token) && repo.status.gitJobStatus === 'Failed')
    return { phase: 'FAILED', message: complaintOf(repo) ?? "Fleet's Job failed." };
  // A poll can put an earlier updateGeneration back into the status, so a failure is looked for in the Job as well.
  const jobs = await list<Job>(JOBS, { namespace, labels: { [FORCE_LABEL]: token } });
  const job = jobs.find((each) => isOwnedBy(each, repo) && !conditionIsTrue(each, 'Complete'));
  if (!job) return undefined;
  // It writes the Bundles one by one, so those that exist now may not be all.
  const failed = conditionIsTrue(job, 'Failed');
  const message = `Fleet's Job ${job.metadata.name} ${failed ? 'failed' : 'is running'}.`;
  return { phase: failed ? 'FAILED' : 'RUNNING', message, podsOf: job };
}

async function judgeBundles(repo: GitRepo, { token, list }: ActionRun): Promise<Verdict> {
  const { namespace = '', name } = repo.metadata;
  const force = Number(token);
  const bundles = await list<Bundle>(BUNDLES, { namespace, labels: { [REPO_LABEL]: name } });
  const behind = bundles.find((bundle) => !isOfSync(bundle, repo, force) && !bundle.metadata.deletionTimestamp);
  if (behind || bundles.length === 0) {
    const awaited = behind ? `The Bundle ${behind.metadata.name} is not yet of this sync.` : 'There is no Bundle yet.';
    // Fleet makes no Job until a poll has found a commit.
    return { phase: repo.status?.commit ? 'RUNNING' : 'PENDING', message: withComplaint(awaited, repo) };
  }

  const all = await list<BundleDeployment>(BUNDLE_DEPLOYMENTS, {
    labels: { [REPO_LABEL]: name, [BUNDLE_NAMESPACE_LABEL]: namespace },
  });
  const deployments = all.filter(({ metadata }) => !metadata.deletionTimestamp);
  const verdicts = [
    ...deployments.map((deployment) => judgeDeployment(deployment, repo, force)),
    ...bundles.map((bundle) => judgeTargeting(bundle, deployments)),
  ].filter((verdict) => verdict !== undefined);
  const holdUp = verdicts.find(({ phase }) => phase === 'FAILED') ?? verdicts[0];
  if (holdUp) return holdUp;
  if (deployments.length === 0)
    return { phase: 'RUNNING', message: 'There is no BundleDeployment. Does the GitRepo target any cluster?' };
  return { phase: 'SUCCEEDED' };
}

function isOfSync(bundle: Bundle, repo: GitRepo, force: number): boolean {
  return bundle.spec?.forceSyncGeneration === force && isOfCommit(bundle, repo);
}

/** A commit that is polled after the trigger is deployed under the same number. */
function isOfCommit({ metadata }: KubeObject, { status }: GitRepo): boolean {
  const commit = metadata.labels?.[COMMIT_LABEL];
  return !commit || !status?.commit || commit === status.commit;
}

/** Undefined once the Bundle has a BundleDeployment for every cluster that it targets. */
function judgeTargeting({ metadata, status }: Bundle, deployments: readonly BundleDeployment[]): Verdict | undefined {
  if (metadata.deletionTimestamp) return undefined;
  const count = deployments.filter((each) => each.metadata.labels?.[BUNDLE_NAME_LABEL] === metadata.name).length;
  const observed = status?.observedGeneration;
  const counted = observed === undefined ? count > 0 : observed === metadata.generation;
  if (counted && count >= (status?.summary?.desiredReady ?? 0)) return undefined;
  return { phase: 'RUNNING', message: `Fleet has yet to hand the Bundle ${metadata.name} to all its clusters.` };
}

/** Undefined once it is ready. */
function judgeDeployment(deployment: BundleDeployment, repo: GitRepo, force: number): Verdict | undefined {
  const { metadata, spec, status } = deployment;
  const subject = `The BundleDeployment ${metadata.namespace}/${metadata.name}`;
  const applied = status?.appliedDeploymentID === spec?.deploymentID;
  const [installed, deployed, readiness] = ['Installed', 'Deployed', 'Ready'].map((type) => {
    const condition = conditionOf(deployment, type);
    return condition?.status === 'False' ? describeCondition(condition) : undefined;
  });
  // The agent records an error of this kind as applied, and does not try again.
  if (installed && applied && spec?.options?.forceSyncGeneration === force)
    return { phase: 'FAILED', message: `${subject} could not be installed: ${installed}` };
  if (!applied || status?.syncGeneration !== force || !isOfCommit(deployment, repo)) {
    const complaint = deployed ? ` Its agent last reported: ${deployed}` : '';
    return { phase: 'RUNNING', message: `${subject} has not been installed yet.${complaint}` };
  }
  if (status.ready && !readiness) return undefined;
  return { phase: 'RUNNING', message: `${subject} is not ready${readiness ? `: ${readiness}` : '.'}` };
}

/** These conditions name no generation and can be left from before, so they explain a wait and never end it. */
function withComplaint(message: string, repo: GitRepo): string {
  const complaint = complaintOf(repo);
  return complaint ? `${message} Fleet last reported: ${complaint}` : message;
}

function complaintOf(repo: GitRepo): string | undefined {
  return (
    conditionWith(repo, 'True', 'Stalled')?.message ??
    conditionWith(repo, 'False', 'GitPolling')?.message ??
    conditionWith(repo, 'False', 'Accepted')?.message
  );
}
