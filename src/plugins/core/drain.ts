/**
 * The action `drain`: cordon the Node, then evict its pods for as long as the request lasts.
 *
 * Nothing is stored but the cordon, so a repeat, on any replica, goes on from what is on the Node by then. No cache of
 * the gateway is read, and a success rests on a consistent list that was made after the cordon.
 * `drainRules.ts` says which pods go, and `eviction.ts` how.
 */
import { GateError, hasCode, ignoring } from '../../base/errors.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { weigh } from '../../encoding/weigh.ts';
import { AS_ACTION } from '../../engine/actions/declared.ts';
import type { Procedure } from '../../engine/actions/procedure.ts';
import { type ObjectRun, toObjectRun } from '../../engine/runs/objectFollower.ts';
import { keyOfRun, type ObjectRunKey } from '../../engine/runs/objectKey.ts';
import type { Follower, Moment } from '../../engine/runs/runner.ts';
import type { RunObject } from '../../engine/runs/runObject.ts';
import type { Session } from '../../engine/session.ts';
import type { Writer } from '../../engine/writes/door.ts';
import { fetchStored } from '../../engine/writes/plan.ts';
import { DAEMON_SETS, NODES, type Node, PODS, type Pod } from '../../kube/builtins.ts';
import { compareObjects, keyOf, type ObjectKey } from '../../kube/object.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import { deletionMessage } from '../../model/health.ts';
import type { Verdict } from '../../model/runRules.ts';
import { controllerOf, type DrainArguments, type Fate, fateOf } from './drainRules.ts';
import { Eviction, GRACE_PERIOD } from './eviction.ts';

const EVICTIONS_AT_ONCE = 10;
const CAME_BACK = 'It came to this Node in spite of the cordon, after the drain had begun.';

export const DRAIN: Procedure<DrainArguments> = {
  description:
    'Cordons it and evicts its pods, as `kubectl drain --ignore-daemonsets` does. It needs a wait or a dry run.',
  arguments: {
    deleteEmptyDirData: { type: 'Boolean', description: 'Also evict pods with an emptyDir, whose data is then lost.' },
    force: { type: 'Boolean', description: 'Also evict pods that have no controller. Budgets still hold.' },
    gracePeriodSeconds: GRACE_PERIOD,
  },
  needsWait: true,
  // `start` makes each read that the wait will make, before it writes.
  admit: async () => {},
  async start(session, kind, { name, action, args, dryRun, writer }) {
    const node = await fetchStored<Node>(session, NODES, { name });
    const key = keyOfRun(kind, node, { action });
    const preview = await new Drain(key, args, writer).rehearse(session, node);
    if (!node.spec?.unschedulable) {
      const body = { metadata: { uid: node.metadata.uid }, spec: { unschedulable: true } };
      await writer.send({ method: 'PATCH', ref: NODES, target: { name }, body, query: AS_ACTION });
    }
    return { run: preview, current: dryRun, driver: new Drain(key, args, writer) };
  },
  follower: (_, key) => new Drain(key, { force: true, deleteEmptyDirData: true }),
};

interface Tracked extends Fate {
  pod: Pod;
  eviction: Eviction;
  isGone: boolean;
}

/** One request's view of a drain. Without a writer, it only looks on. */
class Drain implements Follower<ObjectRun> {
  readonly #args: DrainArguments;
  readonly #writer: Writer | undefined;
  /** Each pod that has been seen on the Node, by its uid. */
  readonly #pods = new Map<string, Tracked>();
  /** Its `at` is the creation of the newest pod that the drain found at its start. */
  #key: ObjectRunKey;
  #hasListed = false;

  constructor(key: ObjectRunKey, args: DrainArguments, writer?: Writer) {
    this.#key = key;
    this.#args = args;
    this.#writer = writer;
  }

  /** Tries each eviction as a dry run. Throws for pods that the arguments do not allow to go, and for missing rights. */
  async rehearse(session: Session, node: Node): Promise<ObjectRun> {
    await this.#refresh(session, true);
    const causes = this.#left().flatMap(({ objections }) => objections);
    if (causes.length > 0) {
      const advice = `To evict them all the same, set ${[...new Set(causes.map(({ field }) => field))].join(' and ')}.`;
      const message = `Nothing was changed. ${causes.map((cause) => cause.message).join(' ')} ${advice}`;
      throw new GateError('BAD_USER_INPUT', message, { status: 422, causes });
    }
    await this.#evictDue(session, true);
    const refusals = this.#left().flatMap(({ eviction }) => eviction.refusal ?? []);
    const unauthorized = refusals.find(
      (each) => hasCode(each, 'FORBIDDEN') && /cannot create resource/.test(each.message),
    );
    if (unauthorized) throw unauthorized;

    const objects = this.#objects(session, node).map((each) =>
      each.phase === 'RUNNING' ? { ...each, phase: 'PENDING' as const, message: undefined } : each,
    );
    const summary = `Pods to evict: ${this.#left().length}, of which ${refusals.length} would be refused now.`;
    const phase = objects.some((each) => each.phase === 'FAILED') ? 'FAILED' : 'PENDING';
    return { ...toObjectRun(this.#key, { phase, message: `${summary} ${firstObstacle(objects)}`.trim() }), objects };
  }

  async look(session: Session, { last }: Moment): Promise<ObjectRun> {
    const node = await fetchStored<Node>(session, NODES, this.#key).catch(ignoring('NOT_FOUND'));
    const interruption = interruptionOf(this.#key, node);
    const isExact = last || !this.#hasListed;
    await this.#refresh(session, isExact);
    if (!isExact && this.#left().length === 0) await this.#refresh(session, true);
    if (!last && !interruption) await this.#evictDue(session, false);
    // No watch tells a subscription of these reads.
    session.execution.reads.expire(Date.now() + 1000);
    const objects = this.#objects(session, node);
    const verdict: Verdict = interruption
      ? { phase: 'SUPERSEDED', message: interruption }
      : this.#verdict(objects, last);
    return { ...toObjectRun(this.#key, verdict), objects };
  }

  #verdict(objects: readonly RunObject[], last: boolean): Verdict {
    const left = objects.filter(({ phase }) => phase !== 'SUCCEEDED');
    if (left.length === 0) {
      const cameBack = objects.filter(({ message }) => message === CAME_BACK).map(keyOf);
      const message = `These pods came to the Node in spite of the cordon, and are left there: ${cameBack.join(', ')}.`;
      return { phase: 'SUCCEEDED', message: cameBack.length > 0 ? message : undefined };
    }
    // As with kubectl, a pod that cannot be evicted does not keep the others from going.
    const failed = left.filter(({ phase }) => phase === 'FAILED').length;
    const phase = failed === left.length || (last && failed > 0) ? 'FAILED' : 'RUNNING';
    const advice = last ? 'The Node stays cordoned. Pods are evicted only while a request to drain it waits.' : '';
    return { phase, message: `Pods left to evict: ${left.length}. ${firstObstacle(left)} ${advice}`.trim() };
  }

  #left(): Tracked[] {
    return [...this.#pods.values()].filter(({ stays, isGone }) => !stays && !isGone);
  }

  /**
   * A list that need not be exact comes from the API server's own cache, which has an index by Node. An exact one can
   * cost an older API server a scan of all pods.
   */
  async #refresh(session: Session, isExact: boolean): Promise<void> {
    const { account } = session.execution;
    const query = { fieldSelector: `spec.nodeName=${this.#key.name}`, resourceVersion: isExact ? undefined : '0' };
    account.liveRead();
    const { items } = await session.reader.send<{ items: Pod[] }>(PODS, { path: resourcePath(PODS, {}), query });
    account.spend(weigh(items));
    const present = new Map(items.map((pod) => [pod.metadata.uid, pod]));
    for (const [uid, tracked] of this.#pods)
      Object.assign(tracked, { pod: present.get(uid) ?? tracked.pod, isGone: !present.has(uid) });
    if (!isExact) return;

    const daemonSetExists = async (key: ObjectKey): Promise<boolean> =>
      (await fetchStored(session, DAEMON_SETS, key).catch(ignoring('NOT_FOUND'))) !== undefined;
    const found: Tracked[] = [];
    for (const pod of items.filter(({ metadata }) => !this.#pods.has(metadata.uid))) {
      const fate = await fateOf(pod, this.#args, daemonSetExists);
      const stays = fate.stays ?? (this.#cameBack(pod) ? CAME_BACK : undefined);
      found.push({
        ...fate,
        stays,
        pod,
        isGone: false,
        eviction: new Eviction(pod.metadata, this.#args.gracePeriodSeconds),
      });
    }
    for (const tracked of found) this.#pods.set(tracked.pod.metadata.uid, tracked);
    if (this.#writer && !this.#hasListed) this.#key = { ...this.#key, at: Math.max(0, ...items.map(createdAt)) };
    this.#hasListed = true;
  }

  /**
   * Whether a pod is the replacement of one that this drain evicted, as when it tolerates the cordon. Evicting those
   * would never end, and kubectl leaves them too. One who only looks on has not seen the evictions, and goes by its age.
   */
  #cameBack(pod: Pod): boolean {
    if (!this.#writer) return createdAt(pod) > (this.#key.at ?? Number.POSITIVE_INFINITY);
    const controller = controllerOf(pod)?.uid;
    return [...this.#pods.values()].some(
      ({ pod: earlier, stays }) =>
        !stays &&
        (keyOf(earlier.metadata) === keyOf(pod.metadata) || (controller && controllerOf(earlier)?.uid === controller)),
    );
  }

  async #evictDue({ execution }: Session, dryRun: boolean): Promise<void> {
    const writer = this.#writer;
    const due = this.#left().filter(
      ({ objections, eviction }) => objections.length === 0 && eviction.dueAt <= Date.now(),
    );
    while (writer && due.length > 0) {
      if (execution.signal.aborted && dryRun) throw new GateError('UNAVAILABLE', 'The caller has left.');
      if (execution.signal.aborted) return;
      await Promise.all(due.splice(0, EVICTIONS_AT_ONCE).map(({ eviction }) => eviction.attempt(writer, dryRun)));
    }
  }

  #objects({ cluster }: Session, node: Node | undefined): RunObject[] {
    return [...this.#pods.values()]
      .sort((a, b) => compareObjects(a.pod, b.pod))
      .map((tracked) => {
        const { namespace, name } = tracked.pod.metadata;
        const action = tracked.stays ? 'LEAVE' : 'EVICT';
        return { cluster, resource: PODS.plural, namespace, name, action, ...progressOf(tracked, node) };
      });
  }
}

function interruptionOf({ uid }: ObjectRunKey, node: Node | undefined): string | undefined {
  if (node?.metadata.uid !== uid) return `The Node has been deleted${node ? ' and made again' : ''}.`;
  return node.spec?.unschedulable ? undefined : 'The Node has been uncordoned.';
}

function progressOf(
  { pod, stays, objections, eviction, isGone }: Tracked,
  node: Node | undefined,
): Pick<Verdict, 'phase' | 'message'> {
  if (stays || isGone) return { phase: 'SUCCEEDED', message: stays };
  if (objections.length > 0) return { phase: 'FAILED', message: objections.map(({ message }) => message).join(' ') };
  if (eviction.hasFailed) return { phase: 'FAILED', message: eviction.refusal?.message };
  if (!eviction.accepted && !pod.metadata.deletionTimestamp)
    return { phase: 'PENDING', message: eviction.refusal?.message };
  const isDown = node && !conditionIsTrue(node, 'Ready');
  const why = isDown ? ' The Node is not ready, and only its kubelet can confirm that the pod has stopped.' : '';
  return { phase: 'RUNNING', message: deletionMessage(pod) + why };
}

/** The message of the pod that stands worst. */
function firstObstacle(objects: readonly RunObject[]): string {
  const [worst] = ['FAILED', 'PENDING', 'RUNNING'].flatMap((phase) =>
    objects.filter((each) => each.phase === phase && each.message),
  );
  return worst ? `Pod ${keyOf(worst)}: ${worst.message}` : '';
}

/** In seconds since 1970, by the API server's clock. */
function createdAt({ metadata }: Pod): number {
  return Date.parse(metadata.creationTimestamp ?? '') / 1000;
}
