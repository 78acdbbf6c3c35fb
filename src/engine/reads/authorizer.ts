import DataLoader from 'dataloader';
import { GateError } from '../../base/errors.ts';
import type { MaybePromise } from '../../base/scheduler.ts';
import { asStandIn, type Check, checkKey, checksFor, forbidden, type Verb } from '../../cluster/access/check.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { UserInfo } from '../../cluster/connection/credential.ts';
import { checkLength, type Target } from '../../cluster/connection/paths.ts';
import type { ResourceRef } from '../../kube/object.ts';
import { callerUpstream, type ExecutionState } from '../executionState.ts';
import { eachOrError } from './batches.ts';

export type ReadVerb = 'get' | 'list';

/** A check of one namespace or name may cost the API server a review, so an operation gets only so many. */
const NARROW_CHECK_COST = 200;
/** The cluster decides how many of these there are, and not the caller. So they cost only the memory that they take. */
const SCREENED_CHECK_COST = 24;
/** Reviewing so many namespaces is cheaper than the evidence that the NamespaceScreen needs. */
const UNSCREENED_NAMESPACES = 16;
/** An operation that gets more objects than this, as the relations of a page do, tries `#couldList` for the rest. */
const EXACT_GETS = 20;

/** One execution's access checks in one cluster. Each is asked once, and its outcome goes into the read log. */
export class Authorizer {
  readonly #execution: ExecutionState;
  readonly #cluster: Cluster;
  /** The relations of a whole page ask at the same moment, so a pending answer is shared too. */
  #clusterWide: Record<ReadVerb, Map<ResourceRef, MaybePromise<boolean>>> = {
    get: new Map(),
    list: new Map(),
  };
  readonly #reviews = new DataLoader<Check, boolean, string>(
    (checks) => eachOrError(checks, (check) => this.#review(check)),
    { cacheKeyFn: checkKey },
  );
  #gets = 0;
  #namespacesSwept = 0;

  constructor(execution: ExecutionState, cluster: Cluster) {
    this.#execution = execution;
    this.#cluster = cluster;
  }

  /** Whether the kind is allowed in the whole cluster, so that a read of it needs no further check. */
  allowsEverywhere(verb: ReadVerb, ref: ResourceRef): MaybePromise<boolean> {
    const answers = this.#clusterWide[verb];
    const known = answers.get(ref);
    if (known !== undefined) return known;
    const deciding = this.#execution.streaming
      ? this.may(verb, ref, {})
      : this.decide(asStandIn(checksFor(verb, ref)[0] as Check));
    const asked = deciding.then((allowed) => {
      answers.set(ref, allowed);
      return allowed;
    });
    answers.set(ref, asked);
    return asked;
  }

  async may(verb: ReadVerb, ref: ResourceRef, target: Target = {}): Promise<boolean> {
    return (await this.#refusedVerb(verb, ref, target)) === undefined;
  }

  async authorize(verb: ReadVerb, ref: ResourceRef, target: Target = {}): Promise<void> {
    const refused = await this.#refusedVerb(verb, ref, target);
    if (refused) throw forbidden(refused, ref, target.namespace, target.name);
  }

  /** Those in which the caller may list a kind. The namespaces must be the cluster's own, and none of the caller's choosing. */
  whereMayList(ref: ResourceRef, namespaces: readonly string[], name: string | undefined): Promise<string[]> {
    return this.#sweep(
      namespaces,
      async (namespace, screened) =>
        (await this.#refusedVerb('list', ref, { namespace, name }, screened)) === undefined,
    );
  }

  /** As `whereMayList`, for `can`. */
  whereCan(check: Check, namespaces: readonly string[]): Promise<string[]> {
    return this.#sweep(namespaces, (namespace, screened) => this.can({ screened, ...check, namespace }));
  }

  /** Exactly this check, with no broader one before it. */
  decide(check: Check): Promise<boolean> {
    return this.#reviews.load(check);
  }

  /** The authorizer's answer to any check. Unlike `may`, it is not for deciding what the cache may show. */
  async can(check: Check): Promise<boolean> {
    const allowed = await this.decide(check);
    // During an outage the kubeconfig's own user is let through to the cache, which says nothing about their rights.
    if (
      performance.now() >= this.#execution.caller.on(this.#cluster).acceptedUntil &&
      this.#execution.caller.credential.type === 'own'
    ) {
      throw new GateError('UNAVAILABLE', 'Your access could not be checked.');
    }
    return allowed;
  }

  /** Whom the cluster takes the caller for. Undefined where it is too old to say. */
  async user(): Promise<UserInfo | undefined> {
    callerUpstream(this.#execution, this.#cluster);
    return this.#execution.caller.on(this.#cluster).user();
  }

  /** The caller's name, for a log or a record. It never rejects: undefined means that it could not be found out. */
  async username(): Promise<string | undefined> {
    const { caller } = this.#execution;
    return caller.reaches(this.#cluster) ? caller.on(this.#cluster).username() : undefined;
  }

  /** Drops the decisions so far. */
  forget(): void {
    this.#clusterWide = { get: new Map(), list: new Map() };
    this.#reviews.clearAll();
    this.#gets = 0;
  }

  async #sweep(
    namespaces: readonly string[],
    allows: (namespace: string, screened: boolean) => Promise<boolean>,
  ): Promise<string[]> {
    this.#namespacesSwept += namespaces.length;
    const screened = this.#namespacesSwept > UNSCREENED_NAMESPACES;
    await this.#execution.account.turn(namespaces.length * SCREENED_CHECK_COST);
    const allowed = await Promise.all(namespaces.map((namespace) => allows(namespace, screened)));
    return namespaces.filter((_, at) => allowed[at]);
  }

  async #refusedVerb(
    verb: ReadVerb,
    ref: ResourceRef,
    { namespace, name }: Target,
    screened = false,
  ): Promise<Verb | undefined> {
    const isOneOfMany = verb === 'get' && ++this.#gets > EXACT_GETS;
    verbs: for (const needed of this.#execution.streaming ? (['list', 'watch'] as const) : [verb]) {
      for (const check of checksFor(needed, ref, namespace, name)) {
        if (screened && check.namespace !== undefined) check.screened = true;
        if (await this.decide(check)) continue verbs;
        if (isOneOfMany && check.throughout && (await this.#couldList(check))) continue verbs;
      }
      return needed;
    }
    return undefined;
  }

  /** Whatever an authorizer would say of one name, a caller who may also list the whole scope can fetch that object. */
  async #couldList({ throughout: _, ...get }: Check): Promise<boolean> {
    return (await this.decide(get)) && this.decide({ ...get, verb: 'list' });
  }

  async #review(check: Check): Promise<boolean> {
    const { account, caller, reads } = this.#execution;
    checkLength('namespace', check.namespace);
    checkLength('name', check.name);
    if (check.name !== undefined && !(check.screened && caller.on(this.#cluster).isRuledOut(check)))
      account.nameReview();
    if (check.screened) account.spend(SCREENED_CHECK_COST);
    else if (check.namespace !== undefined || check.name !== undefined) account.spend(NARROW_CHECK_COST);
    try {
      const allowed = await caller.on(this.#cluster).may(check, this.#execution);
      reads.decided(this.#cluster, check, allowed);
      return allowed;
    } catch (error) {
      reads.failedToDecide(caller, this.#cluster, check, error);
      throw error;
    }
  }
}
