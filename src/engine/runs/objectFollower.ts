/**
 * Follows one run of a kind that keeps no history.
 *
 * The first look is a live read, because this replica's cache may still show the object from before the write. From
 * then on the cache is used, but only versions no older than one already judged. Every version that the watch delivers
 * is judged in turn, so an outcome is not missed because the object was deleted or changed a moment later. Whenever the
 * cache cannot be trusted (it lacks the object, or its watch is broken), and at the end of the time, the read is live.
 */
import { GateError, ignoring } from '../../base/errors.ts';
import { type KubeObject, keyOf } from '../../kube/object.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { healthOf } from '../../model/kindHealth.ts';
import { isDone, type Verdict } from '../../model/runRules.ts';
import { getObject } from '../reads/get.ts';
import type { Session } from '../session.ts';
import { judgeGone, judgeSuperseded, judgeWrite } from './judge.ts';
import type { ObjectRunKey } from './objectKey.ts';
import { RelatedReads } from './relatedReads.ts';
import type { Follower, Moment, RunState } from './runner.ts';

export type ObjectRun = RunState<ObjectRunKey> & Pick<Verdict, 'podsOf' | 'hasLogs'>;

export function toObjectRun(key: ObjectRunKey, { phase, message, revision, podsOf, hasLogs }: Verdict): ObjectRun {
  return { key, generation: key.generation, phase, note: message, revision, podsOf, hasLogs };
}

export class ObjectFollower implements Follower<ObjectRun> {
  readonly #kind: Kind;
  readonly #key: ObjectRunKey;
  readonly #related = new RelatedReads();
  #newest: KubeObject | undefined;

  constructor(kind: Kind, key: ObjectRunKey) {
    this.#kind = kind;
    this.#key = key;
  }

  concerns(object: KubeObject): boolean {
    return this.#related.concerns(object);
  }

  async look(session: Session, moment: Moment): Promise<ObjectRun> {
    this.#related.remember(moment.seen);
    return toObjectRun(this.#key, await this.#verdict(session, moment));
  }

  async #verdict(session: Session, { last, seen }: Moment): Promise<Verdict> {
    const { streaming, reads } = session.execution;
    // A subscription takes one look each time that it runs. It reads the cache too, in order to hear of changes.
    const final = last && !streaming;
    const first = final || !this.#newest ? await this.#judgeLive(session, final) : undefined;
    if (first && !streaming && (last || isDone(first))) return first;

    const cached = await getObject(session, this.#kind, this.#key).catch(ignoring('UNAVAILABLE'));
    if (first && streaming) return first;
    const versions = new Set([this.#newest, ...seen, cached]);
    let verdict: Verdict | undefined;
    for (const version of versions) {
      if (version?.metadata.uid !== this.#key.uid || isOlder(version, this.#newest)) continue;
      verdict = await this.#judge(session, version, false);
      if (isDone(verdict)) return verdict;
    }
    const trusted = cached?.metadata.uid === this.#key.uid && !reads.staleSince;
    return verdict && (trusted || first) ? verdict : this.#judgeLive(session, false);
  }

  async #judgeLive(session: Session, final: boolean): Promise<Verdict> {
    const [kind, key] = [this.#kind, this.#key];
    const object = await getObject(session, kind, key, true);
    if (!object || object.metadata.uid !== key.uid) return judgeGone(kind, key, object);
    if ((key.generation ?? 0) > (object.metadata.generation ?? 0))
      throw new GateError('NOT_FOUND', `The ${kind.kind} ${keyOf(key)} has no such run.`);
    return this.#judge(session, object, final);
  }

  async #judge(session: Session, object: KubeObject, final: boolean): Promise<Verdict> {
    const [kind, key] = [this.#kind, this.#key];
    const { token, generation } = key;
    const judge = ruleOf(kind, 'trigger')?.judge;
    this.#newest = object;
    if (token === undefined || !judge) return judgeWrite(kind, key, object);
    const health = healthOf(kind, object);
    return (
      judgeSuperseded(key, object) ??
      this.#related.judge(session, final, (reads) => judge(object, { token, generation, health, ...reads }))
    );
  }
}

/** An API whose versions are not numbers is never cached, so all its objects come from live reads, in order. */
function isOlder({ metadata }: KubeObject, other: KubeObject | undefined): boolean {
  const versions = [metadata.resourceVersion, other?.metadata.resourceVersion ?? ''];
  const [own = 0n, known = 0n] = versions.every((each) => /^\d+$/.test(each)) ? versions.map(BigInt) : [];
  return own < known;
}
