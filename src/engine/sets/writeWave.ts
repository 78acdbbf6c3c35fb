/** Writes the members of one wave, rank by rank, and records each write in the ledger. */
import { GateError, ignoring } from '../../base/errors.ts';
import { weigh } from '../../encoding/weigh.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { planApply } from '../writes/apply.ts';
import { commit, type Write } from '../writes/plan.ts';
import { REVISION_ANNOTATION } from './actions.ts';
import { afterWrite, beforeWrite } from './entries.ts';
import { isRefusal, withoutCluster } from './faults.ts';
import { asMember, type Row } from './judge.ts';
import type { Entry } from './ledger.ts';
import { inParallel, readOne } from './live.ts';
import { despiteLostReplies } from './lostReplies.ts';
import { type Member, servedKind } from './members.ts';
import { memberId } from './membership.ts';
import { byRank } from './order.ts';
import { inRounds, isPassing, type Unfinished } from './rounds.ts';
import { scrubbed, withoutSecrets } from './secrets.ts';
import { hasTtl, isHookTask, planStep, type SetContext, type Step, wholeManifest, widthFor } from './steps.ts';

/** How often a long run of writes asks whether its body is still the latest. */
const VERIFY_MS = 250;
/** For how long a member is tried again that needs what the set has just written, such as a CRD that is not served yet. */
const PATIENCE_MS = 10_000;
const MAX_STORED_MESSAGE = 1000;

interface Task {
  /** As it was first planned. */
  step: Step;
  /** Whether it has to be planned again. */
  isStale: boolean;
  patientUntil?: number;
}

export class WaveWriter {
  readonly warnings = new Set<string>();
  /** The actions that were taken, where they are others than those planned. */
  readonly actions = new Map<string, Step['action']>();
  readonly #context: SetContext;
  readonly #changes = new Map<string, (entry: Entry) => Entry>();
  /** The uids of the Jobs that have yet to get their time to live. */
  readonly #heldBack = new Map<Member, string>();
  #hasFailed = false;
  #verified = { at: 0, done: Promise.resolve() };

  constructor(context: SetContext) {
    this.#context = context;
  }

  /** False if a write was refused, or the wait ended while one was blocked. The ledger then says which. */
  async write(steps: readonly Step[], outdated: ReadonlySet<string>): Promise<boolean> {
    const tasks = steps.map((step) => ({
      step,
      isStale: outdated.has(step.member.id) || isHookTask(step.member) || Boolean(step.isDeferred || step.blockedBy),
    }));
    for (const { step, isStale } of tasks) {
      if (step.plan || isStale)
        this.#changes.set(step.member.id, (entry) => beforeWrite(entry, this.#kindOf(step.member), step));
    }
    await this.#record();
    for (const group of byRank(tasks, ({ step }) => step.member.rank)) {
      const isDone = await inRounds(this.#context, group, (left) => this.#round(left));
      if (!isDone || this.#hasFailed) return this.#record().then(() => false);
      this.#verified.at = 0;
    }
    await this.#record();
    return true;
  }

  /** Records how tasks have ended, and then lets their Jobs expire. */
  async recordEnds(rows: readonly Row[]): Promise<void> {
    const { session, store, revision, force } = this.#context;
    for (const { ended, message, ...row } of rows) {
      if (!ended) continue;
      const end = { outcome: ended.outcome, message: message?.slice(0, MAX_STORED_MESSAGE) };
      this.#changes.set(memberId(row), (entry) =>
        entry.uid === ended.uid && !entry.outcome ? { ...entry, ...end } : entry,
      );
    }
    await this.#record();
    const ended = [...this.#heldBack].filter(
      ([{ id }, uid]) => store.entry(id)?.outcome && store.entry(id)?.uid === uid,
    );
    await inParallel(ended, async ([member, uid]) => {
      this.#heldBack.delete(member);
      const [fork, kind] = [session.fork(), this.#kindOf(member)];
      const planning = kind && planApply(fork, kind, wholeManifest(member, revision), { force, precondition: { uid } });
      await planning
        ?.then((plan) => despiteLostReplies(() => commit(fork, plan)))
        .catch(ignoring('CONFLICT', 'NOT_FOUND', 'BAD_USER_INPUT'));
    });
  }

  async #round(tasks: readonly Task[]): Promise<Unfinished<Task>[]> {
    const left: Unfinished<Task>[] = [];
    const attempt = async (task: Task): Promise<void> => {
      if (this.#hasFailed) return;
      try {
        if (!(await this.#take(task))) left.push({ item: task });
      } catch (thrown) {
        const error = withoutSecrets(thrown, task.step.member.manifest, task.step.live);
        task.patientUntil ??= Date.now() + (task.step.isDeferred ? PATIENCE_MS : 0);
        if (isPassing(error) || error instanceof Outdated || (isRefusal(error) && Date.now() < task.patientUntil))
          left.push({ item: task, error });
        else if (isRefusal(error)) this.#fail(task.step.member, error);
        else throw error;
      }
      task.isStale = true;
    };
    await inParallel(tasks, attempt, widthFor(tasks.map(({ step }) => step.member)));
    return this.#hasFailed ? [] : left;
  }

  /** False while it is blocked. */
  async #take({ step: first, isStale }: Task): Promise<boolean> {
    const { member } = first;
    const step = isStale ? await this.#planAgain(first) : first;
    if (step.blockedBy) return false;
    const write = await this.#commit(step);
    if (step.action === 'REPLACE') {
      this.actions.set(member.id, 'REPLACE');
      return this.#take({ step: first, isStale: true });
    }
    if (first.action === 'UNCHANGED' && step.action !== 'UNCHANGED' && !this.actions.has(member.id))
      this.actions.set(member.id, step.action);
    const [object, kind] = [write?.object ?? step.live, this.#kindOf(member)];
    // A hook that has run may be gone by now, and what has its name is then not to be judged in its place.
    const isAnother =
      isHookTask(member) && object?.metadata.annotations?.[REVISION_ANNOTATION] !== this.#context.revision;
    if (object && kind && !isAnother) this.#written(member, kind, object, write);
    return true;
  }

  async #planAgain({ member, live: planned, action }: Step): Promise<Step> {
    const { session, store, revision } = this.#context;
    return planStep(this.#context, member, await readOne(session, member), {
      retries: (live) => action === 'REPLACE' && live !== undefined && live.metadata.uid === planned?.metadata.uid,
      // A version that was read while the body was the latest cannot be one that a later body has written.
      afterRead: () => store.verify(session, revision),
    });
  }

  async #commit({ member, plan, live }: Step): Promise<Write | undefined> {
    const { session, store, revision } = this.#context;
    if (!plan) return undefined;
    if (Date.now() - this.#verified.at > VERIFY_MS)
      this.#verified = { at: Date.now(), done: store.verify(session, revision) };
    await this.#verified.done;
    await session.execution.account.turn(weigh(member.manifest));
    try {
      const write = await commit(session.fork(), plan);
      for (const text of write.warnings ?? [])
        this.warnings.add(`${member.id}: ${scrubbed(text, member.manifest, live)}`);
      return write;
    } catch (error) {
      if (
        !isRefusal(error) ||
        (await readOne(session, member))?.metadata.resourceVersion === live?.metadata.resourceVersion
      )
        throw error;
      this.#verified.at = 0;
      throw new Outdated('CONFLICT', `Others keep changing ${member.id}. Repeat the request.`);
    }
  }

  #written(member: Member, kind: Kind, object: KubeObject, write: Write | undefined): void {
    if (hasTtl(member.manifest) && !hasTtl(object)) this.#heldBack.set(member, object.metadata.uid);
    this.#changes.set(member.id, (entry) => afterWrite(entry, kind, object, write));
  }

  #fail({ id }: Member, error: GateError): void {
    this.#hasFailed = true;
    this.#changes.set(id, (entry) => ({ ...entry, failure: withoutCluster(error).slice(0, MAX_STORED_MESSAGE) }));
  }

  async #record(): Promise<void> {
    const { session, store, revision } = this.#context;
    if (this.#changes.size === 0) return;
    await store.update(session, revision, this.#changes);
    this.#changes.clear();
    this.#verified = { at: Date.now(), done: Promise.resolve() };
  }

  #kindOf({ resource }: Member): Kind | undefined {
    const kind = servedKind(this.#context.session, resource);
    return kind && asMember(kind);
  }
}

/** The object has changed since its write was planned. */
class Outdated extends GateError {}
