/**
 * How one revision of a set stands in one cluster. It needs nothing but the ledger and the members, so any replica
 * comes to the same verdict. Each member is judged as a single write to it would be, by an ObjectFollower.
 */
import { CRON_JOBS } from '../../kube/builtins.ts';
import { type KubeObject, resourceName, valueAt } from '../../kube/object.ts';
import { deletionMessage } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import type { RunPhase } from '../../model/runPhase.ts';
import { isDone } from '../../model/runRules.ts';
import { isUserDefinition } from '../../model/userRules.ts';
import { judgeSuperseded } from '../runs/judge.ts';
import { ObjectFollower, toObjectRun } from '../runs/objectFollower.ts';
import { keyOfRun, type RunDetails } from '../runs/objectKey.ts';
import { objectRunner } from '../runs/objectRunner.ts';
import { ownRunnerOf } from '../runs/run.ts';
import { detailsOfObject } from '../runs/runDetails.ts';
import type { Runner, RunState } from '../runs/runner.ts';
import type { RunObject } from '../runs/runObject.ts';
import { withDefaults } from '../runs/terms.ts';
import type { Session } from '../session.ts';
import { outcomeOf } from './actions.ts';
import { wroteSpec } from './entries.ts';
import type { Entry, LedgerStore } from './ledger.ts';
import { groupBy, inParallel, readMany } from './live.ts';
import { servedKind } from './members.ts';
import { idOfSet, memberId, ownershipDigestOf, PART_OF_LABEL } from './membership.ts';

export interface SetTerms {
  settle?: number | undefined;
  prunes?: true | undefined;
  /** The run is the set's removal. */
  removes?: true | undefined;
  /** The members are judged by their health alone, whoever wrote them last. */
  asItStands?: true | undefined;
}

export interface Row extends RunObject {
  /** The member's own run, which can tell more. */
  run?: { runner: Runner; state: RunState } | undefined;
  /** For a task that has ended, or is gone with no record of how: what the ledger should keep. */
  ended?: Pick<Entry, 'uid' | 'outcome'> | undefined;
}

export interface Report {
  rows: Row[];
  /** Set if the revision is no longer the latest: why. */
  superseded?: string | undefined;
  /** True for a removal that has yet to delete the ledger. */
  remains?: boolean | undefined;
}

type Standing = Pick<Row, 'phase' | 'message' | 'run' | 'ended'> & Partial<Pick<Row, 'action'>>;

/** How often members that have succeeded are read again while others have not. */
const RECHECK_MS = 10_000;
/** A session is given only so many members to judge, so that their related reads stay within its limit. */
const MEMBERS_PER_SESSION = 80;
const EXPLAINED_ROWS = 5;

export const NOT_PRUNED = 'The body no longer has it. It is deleted only with prune.';

export const hasFailed = ({ phase }: { phase: RunPhase }): boolean => phase === 'FAILED' || phase === 'SUPERSEDED';
export const hasSucceeded = ({ phase }: { phase: RunPhase }): boolean => phase === 'SUCCEEDED';

/**
 * The kind with the rules for a set's members. A status that names no generation counts once it has changed since the
 * write. Where the kind's own rule says that no status proves a write, that holds only if the set has `changed` the
 * member's spec. A user's health rule says all this itself, and has to stay the last definition.
 */
export function asMember(kind: Kind, changed = false): Kind {
  if (isUserDefinition(kind.definitions.at(-1))) return kind;
  const rule = ruleOf(kind, 'rollout');
  const rollout = { ...rule, provedByNextStatus: true, unprovable: changed ? rule?.unprovable : undefined };
  return { ...kind, definitions: [...kind.definitions, { rollout }] };
}

export class Judge {
  /** The rows that a request answers with, by id, and its own actions. Without them, they are the ledger's. */
  ownRows: ReadonlyMap<string, RunObject> | undefined;
  readonly #store: LedgerStore;
  readonly #revision: string;
  readonly #terms: SetTerms;
  readonly #followers = new Map<string, { of: string; follower: ObjectFollower }>();
  readonly #succeeded = new Map<string, Standing>();
  #recheckAt = 0;

  constructor(store: LedgerStore, revision: string, terms: SetTerms) {
    this.#store = store;
    this.#revision = revision;
    this.#terms = terms;
  }

  /** A report that is `final` has been read in full, and tells why members are in trouble. So has the `last`. */
  async look(session: Session, last: boolean, isFinal: (report: Report) => boolean): Promise<Report> {
    const inFull = last || this.#succeeded.size === 0 || Date.now() >= this.#recheckAt;
    const ledger = await this.#store.read(session);
    let report = await this.#report(session, inFull);
    if (!last && !isFinal(report)) return report;
    // Another request may have replaced a Job, or recorded its end, between the reads of the ledger and of the members.
    if ((await this.#store.read(session)) !== ledger || !inFull) report = await this.#report(session, true);
    const troubled = [...report.rows.filter(hasFailed), ...report.rows.filter(({ phase }) => phase === 'RUNNING')];
    for (const row of troubled.slice(0, EXPLAINED_ROWS))
      if (row.run) row.message = await row.run.runner.message(session.fork(), row.run.state);
    return report;
  }

  async #report(session: Session, inFull: boolean): Promise<Report> {
    const { ledger, set } = this.#store;
    const everyRow = (phase: RunPhase): Row[] => [...(this.ownRows?.values() ?? [])].map((row) => ({ ...row, phase }));
    if (!ledger && this.#terms.removes) return { rows: everyRow('SUCCEEDED') };
    if (ledger?.revision !== this.#revision) {
      const superseded = ledger?.content ? 'A later body has been applied to the set.' : 'The set has been removed.';
      return { rows: everyRow('SUPERSEDED'), superseded };
    }
    if (inFull) {
      this.#succeeded.clear();
      this.#recheckAt = Date.now() + RECHECK_MS;
    }
    const entries = ledger.entries.filter((entry) => entry.action && (this.ownRows?.has(memberId(entry)) ?? true));
    const known = (entry: Entry): Standing | undefined => this.#byLedger(entry) ?? this.#succeeded.get(memberId(entry));
    const unknown = entries.filter((entry) => !known(entry));
    const live = await readMany(session, idOfSet(set), unknown);
    const judged = new Map<Entry, Standing>();
    for (const group of groupBy(unknown, ({ namespace }) => namespace)) {
      for (let start = 0; start < group.length; start += MEMBERS_PER_SESSION) {
        const fork = session.fork();
        await inParallel(group.slice(start, start + MEMBERS_PER_SESSION), async (entry) => {
          await session.execution.account.turn();
          const standing = await this.#byObject(fork, entry, live.get(memberId(entry)));
          judged.set(entry, standing);
          if (hasSucceeded(standing)) this.#succeeded.set(memberId(entry), standing);
        });
      }
    }
    const rows = entries.map((entry): Row => {
      const { resource, namespace, name } = entry;
      const action = this.ownRows?.get(memberId(entry))?.action ?? entry.action ?? 'SKIP';
      const standing = judged.get(entry) ?? known(entry);
      return { cluster: session.cluster, resource, namespace, name, action, phase: 'PENDING', ...standing };
    });
    return { rows, remains: this.#terms.removes };
  }

  /** Undefined where it takes the object to tell. */
  #byLedger({ action, member, stage, outcome, failure, message }: Entry): Standing | undefined {
    if (action === 'PRUNE' && member && !this.#terms.prunes)
      return { action: 'LEAVE', phase: 'SUCCEEDED', message: NOT_PRUNED };
    if (failure) return { phase: 'FAILED', message: failure };
    if (action === 'LEAVE' || action === 'SKIP' || !member) return { phase: 'SUCCEEDED', message };
    if (stage === 'waiting' || (stage === 'writing' && action !== 'PRUNE')) return { phase: 'PENDING', message };
    // A Job that failed is still read, for its log.
    return outcome === 'SUCCEEDED' ? { phase: outcome, message } : undefined;
  }

  async #byObject(session: Session, entry: Entry, object: KubeObject | undefined): Promise<Standing> {
    const { asItStands, settle } = this.#terms;
    const served = servedKind(session, entry.resource);
    if (!served) return { phase: 'PENDING', message: `This gateway does not serve ${entry.resource} here.` };
    const isSame = object !== undefined && object.metadata.uid === entry.uid;
    if (entry.action === 'PRUNE') {
      if (!isSame) return { phase: 'SUCCEEDED' };
      return { phase: 'RUNNING', message: object.metadata.deletionTimestamp ? deletionMessage(object) : entry.message };
    }
    if (!isSame && entry.outcome) return { phase: entry.outcome, message: entry.message };
    if (!isSame && entry.isTask) {
      const message = 'It was deleted before its end was recorded. To run it again, repeat the request.';
      return { phase: 'FAILED', message, ended: { uid: entry.uid, outcome: 'FAILED' } };
    }
    if (!object || !(isSame || asItStands) || object.metadata.labels?.[PART_OF_LABEL] !== idOfSet(this.#store.set))
      return { phase: asItStands ? 'FAILED' : 'SUPERSEDED', message: 'It has been deleted, or taken out of the set.' };

    const kind = asMember(served, !asItStands && wroteSpec(entry));
    const details = (!asItStands && entry.run) || detailsOfObject(kind, object, {});
    const key = keyOfRun(kind, object, { ...details, ...withDefaults({ settle }) });
    // While all that we applied is still ours, a change is another's addition, such as a webhook's CA bundle.
    const isIntact = entry.ownership !== undefined && entry.ownership === ownershipDigestOf(object);
    const overwritten = isIntact || entry.outcome ? undefined : judgeSuperseded(kind, key, object);
    if (overwritten) return overwritten;

    const own = ownRunnerOf(served);
    const of = `${key.uid} ${JSON.stringify(details)}`;
    let known = this.#followers.get(memberId(entry));
    if (known?.of !== of) {
      known = {
        of,
        follower: new ObjectFollower(kind, {
          ...key,
          ...NO_DIGESTS,
          suspends: key.suspends ?? restsAsAsked(entry, object),
        }),
      };
      this.#followers.set(memberId(entry), known);
    }
    const state = own
      ? await own.ofObject(session, served, object, true)
      : toObjectRun(key, await known.follower.judge(session, object, 'live'));
    const outcome = isDone(state) ? outcomeOf(object) : undefined;
    return {
      phase: state.phase,
      message: state.note,
      run: hasSucceeded(state) ? undefined : { runner: own ?? objectRunner(), state },
      ended: outcome && { uid: entry.uid, outcome },
    };
  }
}

const NO_DIGESTS: RunDetails = { fields: undefined, all: undefined, version: undefined };

/** Charts ship suspended CronJobs, to be triggered by hand. Unlike a paused rollout, such a one holds nothing back. */
function restsAsAsked({ resource }: Entry, object: KubeObject): true | undefined {
  return (resource === resourceName(CRON_JOBS) && valueAt(object, ['spec', 'suspend']) === true) || undefined;
}
