/**
 * Apply sets: many objects in one request, with one verdict. Kubernetes is their only store.
 *
 *     prepare.ts   checks everything, with dry runs, and chooses each object's action
 *     deploy.ts    claims the set's ledger (`ledger.ts`), writes wave by wave, and prunes
 *     judge.ts     tells how a revision stands, from the ledger and the members alone
 *
 * This file takes a request through its clusters: all are checked first, and each is written only once the one before
 * it has succeeded.
 */
import { badArgument, GateError } from '../../base/errors.ts';
import { checkName } from '../../cluster/connection/paths.ts';
import { isDone } from '../../model/runRules.ts';
import type { Execution } from '../execution.ts';
import { type Run, toRun } from '../runs/run.ts';
import type { RunObject } from '../runs/runObject.ts';
import { checkRoomToWait, followRun } from '../runs/runs.ts';
import { termsOf, type Wait } from '../runs/terms.ts';
import { waitFor } from '../runs/waitFor.ts';
import type { Session } from '../session.ts';
import { fingerprintOf } from './content.ts';
import { type Deployed, deploy } from './deploy.ts';
import { isRefusal } from './faults.ts';
import type { Report, SetTerms } from './judge.ts';
import { LedgerStore } from './ledger.ts';
import type { Document } from './members.ts';
import { parentOf, type SetName } from './membership.ts';
import { type Intent, noSuchSet, type Prepared, prepare } from './prepare.ts';
import { previewOf, rowsOf } from './preview.ts';
import { secondsLeft } from './rounds.ts';
import { scrubbed } from './secrets.ts';
import { followerOf, keyOfSetRun, SET_RUNS, type SetRun, type SetRunKey, toSetRun } from './setRun.ts';

export interface SetRequest extends SetName, Pick<Wait, 'waitSeconds' | 'settleSeconds'> {
  cluster?: string | null | undefined;
  /** In the order in which they are written. Default: `cluster`, or else the request's home. */
  clusters?: readonly string[] | null | undefined;
}

export interface SetChange extends SetRequest {
  dryRun?: boolean | null | undefined;
  prune?: boolean | null | undefined;
  force?: boolean | null | undefined;
}

export async function applySet(
  execution: Execution,
  request: SetChange,
  documents: readonly Document[],
): Promise<Run<SetRun>> {
  if (request.prune && request.waitSeconds == null && !request.dryRun)
    throw badArgument('prune', 'needs wait as well, since nothing is pruned before all else has succeeded');
  return change(execution, request, documents, { prunes: request.prune || undefined });
}

export function deleteSet(execution: Execution, request: SetChange): Promise<Run<SetRun>> {
  return change(execution, request, [], { prunes: true, removes: true });
}

/** The set's members and their health. Undefined if one of the clusters has no such set. */
export async function runOfSet(execution: Execution, request: SetRequest): Promise<Run<SetRun> | undefined> {
  const sessions = sessionsOf(execution, request);
  const revisions: SetRunKey['revisions'] = [];
  for (const session of sessions) {
    const ledger = await inCluster(session, new LedgerStore(request).read(session));
    if (!ledger) return undefined;
    revisions.push([session.cluster, ledger.revision]);
  }
  const key = keyOfSetRun(request, revisions, { asItStands: true });
  return followRun({ ...SET_RUNS, session: execution.session(sessions.at(-1)?.cluster), key }, request);
}

/** Refuses now what `applySet` would refuse whatever the body, so that a route need not read it. */
export function checkTakesWrites({ readOnly }: Execution): void {
  if (readOnly) throw new GateError('FORBIDDEN', 'This gateway takes no writes (--read-only).');
}

async function change(
  execution: Execution,
  request: SetChange,
  documents: readonly Document[],
  asked: SetTerms,
): Promise<Run<SetRun>> {
  checkTakesWrites(execution);
  const requestedAt = Date.now();
  const sessions = sessionsOf(execution, request);
  const [dryRun, waits] = [Boolean(request.dryRun), request.waitSeconds != null && !request.dryRun];
  if (sessions.length > 1 && !waits && !dryRun)
    throw badArgument('clusters', 'needs wait as well, since each is written only once the one before has succeeded');
  const seconds = checkRoomToWait(sessions[0], request.waitSeconds);
  const intent: Intent = {
    ...{ documents, dryRun, requestedAt, force: Boolean(request.force) },
    set: { namespace: request.namespace, name: request.name },
    fingerprint: await execution.account.run(fingerprintOf(documents.map(({ manifest }) => manifest))),
    terms: { ...asked, settle: termsOf(request, execution.limits).settle },
    deadline: waits ? requestedAt + seconds * 1000 : undefined,
  };

  const checks: Check[] = [];
  for (const session of sessions) {
    // A removal that is repeated has nothing left to do in the clusters that it has been through.
    if (asked.removes && !(await inCluster(session, new LedgerStore(intent.set).read(session)))) continue;
    const prepared = await inCluster(session, prepare(session, intent));
    const rows = dryRun ? await execution.account.run(previewOf(prepared, intent)) : rowsOf(prepared, intent);
    if (dryRun) for (const text of warningsOf(prepared)) execution.warnings.add(text);
    checks.push({
      session,
      rows,
      against: prepared.context.store.ledger?.revision,
      prepared: checks.length === 0 ? prepared : undefined,
    });
  }
  if (checks.length === 0) throw noSuchSet(intent.set);
  const { session, state } = dryRun ? rehearsed(intent, checks) : await deployAll(intent, checks);
  return { ...toRun({ ...SET_RUNS, session: session ?? sessions[0] }, state), warnings: [...execution.warnings] };
}

/** What is kept of checking one cluster. Only the first one's plans are, since the others' will be old by their turn. */
interface Check {
  session: Session;
  rows: RunObject[];
  /** The revision that the cluster had. */
  against: string | undefined;
  prepared: Prepared | undefined;
}

interface Outcome {
  /** That of the last cluster that was reached. */
  session: Session | undefined;
  state: SetRun;
}

function rehearsed({ set, terms }: Intent, checks: readonly Check[]): Outcome {
  const key = keyOfSetRun(
    set,
    checks.map(({ session }) => [session.cluster, '']),
    terms,
  );
  return { session: checks.at(-1)?.session, state: toSetRun(key, checks) };
}

async function deployAll(intent: Intent, checks: readonly Check[]): Promise<Outcome> {
  const deployed = new Map<string, Deployed>();
  let [reached, stoppedAt]: [Session?, Report?] = [];
  for (const { session, rows, against, prepared } of checks) {
    if (stoppedAt || (reached && session.execution.signal.aborted)) break;
    try {
      const result = await inCluster(session, deploy(session, intent, against, prepared));
      deployed.set(session.cluster, result);
      [reached, stoppedAt] = [session, result.stoppedAt];
      for (const text of result.warnings) session.execution.warnings.add(text);
    } catch (error) {
      // A refusal promises that nothing has changed, which no longer holds once a cluster has been written.
      if (!reached || !isRefusal(error)) throw error;
      stoppedAt = {
        rows: rows.map((row, index) => (index === 0 ? { ...row, phase: 'FAILED', message: error.message } : row)),
      };
      break;
    }
  }
  const revisions = checks.map(({ session: { cluster } }): [string, string] => [
    cluster,
    deployed.get(cluster)?.revision ?? '',
  ]);
  const key = keyOfSetRun(intent.set, revisions, intent.terms);
  if (stoppedAt || !reached) {
    const stoppedIn = stoppedAt?.rows[0]?.cluster ?? reached?.cluster;
    const reports = checks.map(({ session: { cluster }, rows }): Report => {
      if (cluster === stoppedIn && stoppedAt) return stoppedAt;
      return { rows: deployed.has(cluster) ? rows.map((row) => ({ ...row, phase: 'SUCCEEDED' })) : rows };
    });
    return { session: reached, state: toSetRun(key, reports) };
  }
  // What succeeded earlier must still hold now.
  const follower = followerOf(key, new Map([...deployed].map(([cluster, { judge }]) => [cluster, judge])));
  return { session: reached, state: await waitFor(reached, secondsLeft(intent.deadline), follower, isDone) };
}

function warningsOf({ waves }: Prepared): string[] {
  return waves
    .flat()
    .flatMap(
      ({ member, plan, live }) =>
        plan?.warnings.map((text) => `${member.id}: ${scrubbed(text, member.manifest, live)}`) ?? [],
    );
}

function sessionsOf(execution: Execution, { cluster, clusters, ...set }: SetRequest): [Session, ...Session[]] {
  checkName('namespace', set.namespace);
  const isName = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/.test(set.name) && parentOf(set).name.length <= 253;
  if (!isName) throw badArgument('name', 'must be of lower-case letters, digits, "-" and ".", as a ConfigMap\'s is');
  if (!clusters) return [execution.session(cluster)];
  const [first, ...rest] = clusters;
  if (cluster != null) throw badArgument('clusters', 'cannot be used with cluster');
  if (!first || new Set(clusters).size < clusters.length || clusters.some((name) => name.includes('*')))
    throw badArgument(
      'clusters',
      'must name each cluster once, in the order in which they are written, with no wildcard',
    );
  return [execution.session(first), ...rest.map((name) => execution.session(name))];
}

function inCluster<T>(session: Session, work: Promise<T>): Promise<T> {
  return work.catch((error) => Promise.reject(session.located(error)));
}
