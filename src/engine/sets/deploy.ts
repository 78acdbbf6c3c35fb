/**
 * Carries a prepared request out in one cluster: claim the ledger, write each wave and wait for it, then prune.
 *
 * It may stop at any point, and a repeat on any replica goes on from there, because each step is recorded in the ledger
 * before it is taken and is planned from what the cluster then holds. Once a later body has claimed the ledger, every
 * change to it fails, and `fence.ts` stops the writes that are on their way.
 */
import { hasCode } from '../../base/errors.ts';
import type { RunObject } from '../runs/runObject.ts';
import type { Session } from '../session.ts';
import { commit } from '../writes/plan.ts';
import { namespaceIdOf } from './ahead.ts';
import { fence } from './fence.ts';
import { hasFailed, hasSucceeded, Judge, type Report, type Row } from './judge.ts';
import { Superseded } from './ledger.ts';
import { memberId } from './membership.ts';
import { type Intent, type Prepared, prepare } from './prepare.ts';
import { rowsOf } from './preview.ts';
import { prune } from './prune.ts';
import { poll, secondsLeft } from './rounds.ts';
import type { Step } from './steps.ts';
import { WaveWriter } from './writeWave.ts';

const MAX_CLAIMS = 10;

export interface Deployed {
  revision: string;
  judge: Judge;
  warnings: ReadonlySet<string>;
  /** How it stood when it stopped short of its end. Undefined if it did not. */
  stoppedAt?: Report | undefined;
}

/**
 * `checkedAgainst` is the revision that the cluster had when the request was first checked. `prepared` may be that
 * check's result, if it is still fresh.
 */
export async function deploy(
  session: Session,
  intent: Intent,
  checkedAgainst: string | undefined,
  prepared?: Prepared,
): Promise<Deployed> {
  const { claimed, outdated, isLate } = await claim(session, intent, checkedAgainst, prepared);
  const { store, revision } = claimed.context;
  const judge = new Judge(store, revision, intent.terms);
  const rows = new Map(rowsOf(claimed, intent).map((row): [string, RunObject] => [memberId(row), row]));
  judge.ownRows = rows;
  const writer = new WaveWriter(claimed.context);
  let end: Report | boolean = false;
  try {
    if (!isLate) end = await carryOut(claimed, intent, { judge, writer, outdated });
  } catch (error) {
    if (!(error instanceof Superseded)) throw error;
  }
  for (const [id, row] of rows) rows.set(id, { ...row, action: writer.actions.get(id) ?? row.action });
  const stoppedAt = end === true ? undefined : end || (await judge.look(session, true, () => true));
  return { revision, judge, warnings: writer.warnings, stoppedAt };
}

/** Makes the request's body the latest. `outdated` names the members whose plans no longer hold. */
async function claim(
  session: Session,
  intent: Intent,
  checkedAgainst: string | undefined,
  first: Prepared | undefined,
): Promise<{ claimed: Prepared; outdated: Set<string>; isLate: boolean }> {
  for (let attempt = 1; ; attempt++) {
    const claimed = (attempt === 1 && first) || (await prepare(session, intent));
    const { store, revision } = claimed.context;
    const latest = store.ledger;
    const outdated = new Set<string>();
    // A body that arrived after this one may have come first, while this one was being checked or was in another cluster.
    if (latest && ![revision, checkedAgainst].includes(latest.revision) && latest.requestedAt > intent.requestedAt)
      return { claimed, outdated, isLate: true };
    try {
      // The ledger needs its Namespace. That is never pruned, so it is safe to write before it is on record.
      const home = claimed.waves.flat().find(({ member }) => member.id === namespaceIdOf(intent.set));
      if (home?.action === 'CREATE' && home.plan) {
        await commit(session.fork(), home.plan);
        outdated.add(home.member.id);
      }
      await store.replace(session, claimed.ledger);
      return { claimed, outdated, isLate: false };
    } catch (error) {
      if (!hasCode(error, 'CONFLICT', 'OUTCOME_UNKNOWN') || attempt === MAX_CLAIMS) throw error;
    }
  }
}

/** True if it came to its end. Otherwise the report that stopped it, if there is one. */
async function carryOut(
  { context, waves, strays }: Prepared,
  { terms }: Intent,
  { judge, writer, outdated }: { judge: Judge; writer: WaveWriter; outdated: Set<string> },
): Promise<Report | boolean> {
  const { session, store, revision, deadline } = context;
  for (const id of await fence(context)) outdated.add(id);
  for (const [index, wave] of waves.entries()) {
    if (session.execution.signal.aborted && index > 0) return false;
    if (!(await writer.write(wave, outdated))) return false;
    if (deadline === undefined) continue;
    const awaited = awaitedRows(waves.slice(0, index + 1).flat(), index === waves.length - 1);
    const isFinal = (report: Report): boolean =>
      Boolean(report.superseded) || awaited(report).some(hasFailed) || awaited(report).every(hasSucceeded);
    const report = await poll(
      session,
      secondsLeft(deadline),
      (fresh, last) => judge.look(fresh, last, isFinal),
      isFinal,
    );
    if (report.superseded) return report;
    await writer.recordEnds(report.rows);
    if (!awaited(report).every(hasSucceeded)) return report;
  }
  if (!terms.removes && !store.ledger?.installed) await store.update(session, revision, new Map(), { installed: true });
  const doomed = terms.prunes ? strays.flatMap(({ entry, keptBecause }) => (keptBecause ? [] : entry)) : [];
  if (!(await prune(context, doomed))) return false;
  if (terms.removes) await store.delete(session, revision);
  return true;
}

/** Picks the rows that must succeed before the next wave. A claim may be bound only once a later wave's pod uses it. */
function awaitedRows(written: readonly Step[], isLastWave: boolean): (report: Report) => Row[] {
  const ids = new Set(written.map(({ member }) => member.id));
  const mayLag = ({ resource, phase }: Row): boolean =>
    !isLastWave && resource === 'persistentvolumeclaims' && phase === 'RUNNING';
  return ({ rows }) => rows.filter((row) => ids.has(memberId(row)) && !mayLag(row));
}
