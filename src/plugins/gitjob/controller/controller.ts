import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import { pause } from '../../../base/backoff.ts';
import { hasCode, ignoring, messageOf } from '../../../base/errors.ts';
import type { KubeClient } from '../../../cluster/connection/client.ts';
import { resourcePath } from '../../../cluster/connection/paths.ts';
import { JOBS } from '../../../kube/builtins.ts';
import { GITJOBS } from '../types.ts';
import { requireGit } from './git/runGit.ts';
import { LeaderSession } from './leaderSession.ts';
import { Lease } from './lease.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

export interface ControllerOptions extends Partial<Settings> {
  client: KubeClient;
  log: Logger;
}

export interface Controller {
  /** Its name in the Lease. */
  identity: string;
  leading(): boolean;
  /** The Lease can be reached and, for the leader, the GitJobs and Jobs are listed. */
  ready(): boolean;
  /** Ends all work, then releases the Lease. */
  stop(): Promise<void>;
}

/** The leader renews five times in each lease, and stops acting when two thirds of one pass with no renewal. */
const RENEW_SHARE = 1 / 5;
const GIVE_UP_SHARE = 2 / 3;

/** Runs GitJobs for as long as it holds the Lease, and stands by while it does not. Throws if it could never work. */
export async function startController({ client, log, ...chosen }: ControllerOptions): Promise<Controller> {
  const settings = { ...DEFAULT_SETTINGS, ...chosen };
  await checkPrerequisites(client, settings.namespace);
  if (settings.cloneUser === 'auto' && (await isOpenShift(client))) settings.cloneUser = 'assigned';
  const leaseMs = settings.leaseSeconds * 1000;
  const lease = new Lease(client, settings.leaseNamespace, settings.leaseSeconds);
  const stopping = new AbortController();
  let current: { session: LeaderSession; end: AbortController } | undefined;
  let woundDown: Promise<unknown> = Promise.resolve();
  let deadline: NodeJS.Timeout | undefined;
  let problem: string | undefined;

  function stepDown(why: string): void {
    clearTimeout(deadline);
    if (!current) return;
    current.end.abort();
    woundDown = Promise.all([woundDown, current.session.stop()]).then(() => {});
    current = undefined;
    log.info({ why }, 'no longer leading');
  }

  async function campaign(): Promise<void> {
    const askedAt = performance.now();
    if (!(await lease.claim())) return stepDown('another controller holds the Lease');
    const remainingMs = askedAt + leaseMs * GIVE_UP_SHARE - performance.now();
    if (remainingMs <= 0 || stopping.signal.aborted) return;
    clearTimeout(deadline);
    deadline = setTimeout(stepDown, remainingMs, 'the Lease could not be renewed');
    if (current) return;
    const end = new AbortController();
    setMaxListeners(0, end.signal);
    current = { end, session: new LeaderSession({ client, log, settings, signal: end.signal }) };
    log.info({ identity: lease.identity }, 'leading');
  }

  async function keepCampaigning(): Promise<void> {
    for (;;) {
      await pause(leaseMs * RENEW_SHARE, stopping.signal);
      if (stopping.signal.aborted) return;
      const failure = await campaign().then(() => undefined, messageOf);
      if (failure && failure !== problem) log.warn({ problem: failure }, 'cannot reach the Lease');
      problem = failure;
    }
  }

  await campaign().catch((error) => {
    if (hasCode(error, 'UNAVAILABLE', 'OUTCOME_UNKNOWN')) return;
    throw new Error(`Cannot use a Lease in ${settings.leaseNamespace} (--lease-namespace): ${messageOf(error)}`);
  });
  if (!current) log.info({ identity: lease.identity }, 'standing by');
  const campaigning = keepCampaigning();

  return {
    identity: lease.identity,
    leading: () => current !== undefined,
    ready: () => !problem && (current?.session.ready ?? true),
    async stop() {
      stopping.abort();
      stepDown('stopping');
      await Promise.all([campaigning, woundDown]);
      await lease.release().catch((error) => log.warn({ problem: messageOf(error) }, 'cannot release the Lease'));
    },
  };
}

/** OpenShift gives each namespace a range of uids, and refuses a pod that asks for one outside it. */
async function isOpenShift(client: KubeClient): Promise<boolean> {
  const group = client.json({ path: '/apis/security.openshift.io' });
  return (await group.catch(ignoring('NOT_FOUND', 'NOT_INSTALLED', 'FORBIDDEN'))) !== undefined;
}

async function checkPrerequisites(client: KubeClient, namespace: string | undefined): Promise<void> {
  await requireGit();
  for (const ref of [GITJOBS, JOBS]) {
    await client.json({ path: resourcePath(ref, { namespace }), query: { limit: 1 } }).catch((error) => {
      throw hasCode(error, 'NOT_INSTALLED') ? new Error('The cluster has no GitJob CRD. Pass --install-crd.') : error;
    });
  }
}
