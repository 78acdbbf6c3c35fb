/**
 * Follows one run of a kind that keeps no history.
 *
 * The first look is a live read, because this replica's cache may still show the object from before the write. From
 * then on the cache is used, but only versions no older than one already judged. Every version that the watch delivers
 * is judged in turn, so an outcome is not missed because the object was deleted or changed a moment later. Whenever the
 * cache cannot be trusted (it lacks the object, or its watch is broken), and at the end of the time, the read is live.
 * So is the one that confirms a verdict on pods, since time and pods move on while a cache stands still.
 */
import { GateError, ignoring } from '../../base/errors.ts';
import { type KubeObject, keyOf } from '../../kube/object.ts';
import { deletionMessage } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { isDone, type Verdict } from '../../model/runRules.ts';
import { getObject } from '../reads/get.ts';
import type { Session } from '../session.ts';
import { digestOf } from './digest.ts';
import { type Judge, judgeSuperseded, judgeWrite } from './judge.ts';
import type { ObjectRunKey } from './objectKey.ts';
import { ANY_STATUS, statusDigestOf } from './proof.ts';
import { type Freshness, RelatedReads } from './relatedReads.ts';
import type { Follower, Moment, RunState } from './runner.ts';
import { Settling, type TimedVerdict } from './settling.ts';

export type ObjectRun = RunState<ObjectRunKey> & Pick<Verdict, 'podsOf' | 'hasLogs'>;

export function toObjectRun(key: ObjectRunKey, { phase, message, revision, podsOf, hasLogs }: Verdict): ObjectRun {
  return { key, generation: key.generation, phase, note: message, revision, podsOf, hasLogs };
}

export class ObjectFollower implements Follower<ObjectRun> {
  readonly #related = new RelatedReads();
  readonly #settling: Settling;
  #kind: Kind;
  #key: ObjectRunKey;
  #newest: KubeObject | undefined;
  #latest: TimedVerdict | undefined;
  readonly #judge: Judge;

  constructor(kind: Kind, key: ObjectRunKey, judge: Judge = judgeWrite) {
    this.#judge = judge;
    this.#kind = kind;
    this.#key = key;
    this.#settling = new Settling(key.settle ?? 0, key.at === undefined ? Date.now() : key.at * 1000);
  }

  concerns(object: KubeObject): boolean {
    return keyOf(object.metadata) === keyOf(this.#key) || this.#related.concerns(object);
  }

  async look(session: Session, moment: Moment): Promise<ObjectRun> {
    this.#related.remember(moment.seen);
    // The user's health rules can change during a wait.
    const { definitions } = session.execution.latestModel.named(this.#kind.resource) ?? this.#kind;
    if (definitions !== this.#kind.definitions) this.#kind = { ...this.#kind, definitions };
    return toObjectRun(this.#key, await this.#verdict(session, moment));
  }

  /** The verdict on this very version of the object. */
  async judge(session: Session, object: KubeObject, freshness: Freshness): Promise<Verdict> {
    const [kind, latest] = [this.#kind, this.#latest];
    // While only time has to pass, the pods are not read again.
    const isSame = freshness === 'usual' && this.#newest?.metadata.resourceVersion === object.metadata.resourceVersion;
    const stands = isSame && this.#related.restsOnPods && Date.now() < (latest?.changesAt ?? 0);
    this.#newest = object;
    // A status that has changed since the write goes on counting, even if it changes back.
    if (this.#key.status && this.#key.status !== statusDigestOf(object))
      this.#key = { ...this.#key, status: ANY_STATUS };
    const key = this.#key;
    if (key.deletes && !object.metadata.deletionTimestamp)
      return { phase: 'PENDING', message: 'It is not being deleted.' };
    if (key.deletes) return { phase: 'RUNNING', message: deletionMessage(object) };

    const deadline = key.goal === undefined ? ruleOf(kind, 'rollout')?.deadline?.(object) : undefined;
    const verdict: TimedVerdict =
      (stands ? latest : judgeSuperseded(kind, key, object)) ??
      (await this.#related.judge(session, freshness, async (reads) =>
        this.#settling.judge(await this.#judge(kind, key, object, reads), deadline, reads),
      ));
    this.#latest = verdict;
    if (verdict.changesAt !== undefined) session.execution.reads.expire(verdict.changesAt);
    return verdict;
  }

  async #verdict(session: Session, { last, seen }: Moment): Promise<Verdict> {
    const { streaming, reads } = session.execution;
    // A subscription takes one look each time that it runs. It reads the cache too, in order to hear of changes.
    const final = last && !streaming;
    const first = final || !this.#newest ? await this.#judgeLive(session, final ? 'live' : 'usual') : undefined;
    if (first && !streaming && (last || isDone(first))) return first;

    const cached = await getObject(session, this.#kind, this.#key).catch(ignoring('UNAVAILABLE'));
    if (first && streaming) return first;
    const versions = new Set([this.#newest, ...seen, cached]);
    let verdict: Verdict | undefined;
    for (const version of versions) {
      if (version?.metadata.uid !== this.#key.uid || isOlder(version, this.#newest)) continue;
      verdict = await this.judge(session, version, 'usual');
      if (isDone(verdict)) return this.#related.restsOnPods ? this.#judgeLive(session, 'usual') : verdict;
    }
    const trusted = cached?.metadata.uid === this.#key.uid && !reads.staleSince;
    return verdict && (trusted || first) ? verdict : this.#judgeLive(session, 'usual');
  }

  async #judgeLive(session: Session, freshness: Freshness): Promise<Verdict> {
    const kind = this.#kind;
    const object = await getObject(session, kind, this.#key, true);
    if (this.#key.uid === '') {
      if (!object) return { phase: 'PENDING', message: `There is no such ${kind.kind} yet.` };
      this.#key = { ...this.#key, uid: object.metadata.uid, generation: object.metadata.generation };
    }
    const key = this.#key;
    if (object?.metadata.uid !== key.uid) return this.#judgeGone(session, object);
    if ((key.generation ?? 0) > (object.metadata.generation ?? 0))
      throw new GateError('NOT_FOUND', `The ${kind.kind} ${keyOf(key)} has no such run.`);
    return this.judge(session, object, freshness);
  }

  /** `successor` is the object that has the name now. */
  async #judgeGone(session: Session, successor: KubeObject | undefined): Promise<Verdict> {
    const { deletes, server } = this.#key;
    if (!deletes)
      return {
        phase: 'SUPERSEDED',
        message: `The ${this.#kind.kind} has been deleted${successor ? ' and made again' : ''}.`,
      };
    if (server === undefined || server === digestOf(await session.reader.asGateway.clusterIdentity()))
      return { phase: 'SUCCEEDED' };
    return {
      phase: 'RUNNING',
      message: "The cluster's name now leads to another cluster, so it is not known whether the object is gone.",
    };
  }
}

/** An API whose versions are not numbers is never cached, so all its objects come from live reads, in order. */
function isOlder({ metadata }: KubeObject, other: KubeObject | undefined): boolean {
  const versions = [metadata.resourceVersion, other?.metadata.resourceVersion ?? ''];
  const [own = 0n, known = 0n] = versions.every((each) => /^\d+$/.test(each)) ? versions.map(BigInt) : [];
  return own < known;
}
