/** A set's run: its id, and the one verdict over all its members in all its clusters. */
import { z } from 'zod';
import type { RunPhase } from '../../model/runPhase.ts';
import { isDone } from '../../model/runRules.ts';
import type { RunReader } from '../runs/run.ts';
import type { Follower, RunKey, RunState } from '../runs/runner.ts';
import type { Session } from '../session.ts';
import { hasFailed, hasSucceeded, Judge, type Report, type Row, type SetTerms } from './judge.ts';
import { LedgerStore } from './ledger.ts';
import { memberId } from './membership.ts';
import { pollAgain } from './rounds.ts';
import { APPLY_SETS } from './setKind.ts';

/** Its `uid` is the revision in the last cluster that the request reached. That of a dry run is empty. */
export interface SetRunKey extends RunKey, SetTerms {
  namespace: string;
  /** Each cluster in its order, with its revision. That is empty if the request did not reach the cluster. */
  revisions: [cluster: string, revision: string][];
}

export interface SetRun extends RunState<SetRunKey> {
  /** The member that the message is about. */
  culprit?: Row | undefined;
}

const FORMAT = 'set/1';
const flag = z.literal(true).optional();
const encoded = z.tuple([
  z.literal(FORMAT),
  z.string(),
  z.string(),
  z.array(z.tuple([z.string(), z.string()])),
  z.strictObject({ settle: z.number().nonnegative().optional(), prunes: flag, removes: flag, asItStands: flag }),
]);

export function keyOfSetRun(
  set: Pick<SetRunKey, 'namespace' | 'name'>,
  revisions: SetRunKey['revisions'],
  terms: SetTerms,
): SetRunKey {
  const [, uid = ''] = revisions.findLast(([, revision]) => revision) ?? [];
  return { namespace: set.namespace, name: set.name, uid, revisions, ...terms };
}

const SET_RUNNER: RunReader<SetRun> = {
  encode: ({ namespace, name, revisions, settle, prunes, removes, asItStands }) => [
    FORMAT,
    namespace,
    name,
    revisions,
    { settle, prunes, removes, asItStands },
  ],
  decode(json) {
    const { data } = encoded.safeParse(json);
    const key = data && keyOfSetRun({ namespace: data[1], name: data[2] }, data[3], data[4]);
    return key?.uid && new Set(key.revisions.map(([cluster]) => cluster)).size === key.revisions.length
      ? key
      : undefined;
  },
  follower: (_, key) => followerOf(key),
  message: async (_, { note }) => note,
  logSource: async (session, { culprit }, container) =>
    culprit?.cluster === session.cluster
      ? culprit.run?.runner.logSource(session, culprit.run.state, container)
      : undefined,
};

export const SET_RUNS = { kind: APPLY_SETS, runner: SET_RUNNER };

/** `known` has the judges that a request has used so far, by cluster. */
export function followerOf(key: SetRunKey, known: ReadonlyMap<string, Judge> = new Map()): Follower<SetRun> {
  const since = Date.now();
  const judges = key.revisions.flatMap(([cluster, revision]) =>
    revision ? { cluster, judge: known.get(cluster) ?? new Judge(new LedgerStore(key), revision, key) } : [],
  );
  const isFinal = ({ rows, superseded }: Report): boolean =>
    Boolean(superseded) || rows.some(hasFailed) || rows.every(hasSucceeded);
  return {
    async look(session: Session, { last }) {
      const reports: Report[] = [];
      for (const { cluster, judge } of judges) {
        const there = session.execution.session(cluster);
        reports.push(await judge.look(there, last, isFinal).catch((error) => Promise.reject(there.located(error))));
      }
      // A subscription is run again by its feed.
      if (!session.execution.streaming) pollAgain(session, since);
      return toSetRun(key, reports);
    },
  };
}

export function toSetRun(key: SetRunKey, reports: readonly Report[]): SetRun {
  const rows = reports.flatMap((report) => report.rows);
  const run = (phase: RunPhase, note?: string, culprit?: Row): SetRun => ({
    ...{ key, phase, note, culprit, generation: undefined },
    objects: rows.map(({ run: _, ended: __, ...object }) => object),
  });
  const superseded = reports.find((report) => report.superseded)?.superseded;
  if (superseded) return run('SUPERSEDED', superseded);
  const culprit =
    rows.find(({ phase }) => phase === 'FAILED') ??
    rows.find(hasFailed) ??
    rows.find((row) => !isDone(row) && row.message) ??
    rows.find((row) => !isDone(row));
  const REPEAT = 'If the request has ended, repeat it.';
  if (culprit) {
    const name = `${key.revisions.length > 1 ? `Cluster "${culprit.cluster}": ` : ''}${memberId(culprit)}`;
    const message =
      culprit.message ?? (culprit.phase === 'PENDING' ? `Its turn has not come. ${REPEAT}` : `It is ${culprit.phase}.`);
    return run(hasFailed(culprit) ? culprit.phase : 'RUNNING', `${name}: ${message}`, culprit);
  }
  const [unreached] = (key.uid && key.revisions.find(([, revision]) => !revision)) || [];
  if (unreached) return run('RUNNING', `The request did not get to the cluster "${unreached}". Repeat it.`);
  const remains = reports.some((report) => report.remains);
  return remains ? run('RUNNING', `The set's ConfigMap is still there. ${REPEAT}`) : run('SUCCEEDED');
}
