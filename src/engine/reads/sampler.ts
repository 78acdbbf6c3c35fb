/**
 * Reads the measurements behind a sampled relation, such as the usage that `metrics.k8s.io` reports.
 *
 * Such an API has no watch and may show each caller another list, so it is read as the caller, and nothing that comes
 * from it is given to anybody else. One execution sends one request for each scope: a namespace, or the whole cluster
 * once it needs several. A subscription runs again at every change of its objects, so for subscriptions the caller's
 * samples are kept until they are due to be read again.
 *
 * An API that is missing or down is no error. Its samples are then unknown, and the answer has a warning that says why.
 */
import { hasCode } from '../../base/errors.ts';
import type { HeldBytes } from '../../base/heldBytes.ts';
import { type Check, checksFor, forbidden } from '../../cluster/access/check.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { type ListRequest, listEach } from '../../cluster/connection/listStream.ts';
import { type KubeObject, resourceName } from '../../kube/object.ts';
import type { SampledRelation } from '../../model/kind.ts';
import type { ExecutionState } from '../executionState.ts';
import type { Authorizer } from './authorizer.ts';

/** As often as metrics-server measures, by its own manifests. */
const RESAMPLE_MS = 15_000;
/** An API that is silent for this long counts as down. */
const IDLE_MS = 10_000;
/** Measured: a sample of two numbers, with its key and its entry in the map. */
const SAMPLE_BYTES = 200;
/** Reading so much JSON takes about as long as resolving a value. */
const JSON_BYTES_PER_VALUE = 256;

/** What was read for one scope. */
export interface Samples {
  /** By the value of the relation's index. */
  byValue: ReadonlyMap<string, object>;
  /** Set if none could be read. */
  whyUnknown?: string;
  /** When a subscription reads them again. */
  dueAt: number;
}

/** One cluster's samples for subscriptions, by caller, kind and scope. Each counts against its caller's memory. */
export interface KeptSamples {
  samples: Map<string, Samples>;
  held: HeldBytes;
}

/** One execution's samples of one cluster. */
export class Sampler {
  readonly #execution: ExecutionState;
  readonly #cluster: Cluster;
  readonly #access: Authorizer;
  readonly #kept: KeptSamples | undefined;
  /** For each relation, by namespace. That for `undefined` serves them all. */
  readonly #asked = new Map<SampledRelation, Map<string | undefined, Promise<Samples>>>();

  constructor(execution: ExecutionState, cluster: Cluster, access: Authorizer, kept: KeptSamples | undefined) {
    this.#execution = execution;
    this.#cluster = cluster;
    this.#access = access;
    this.#kept = kept;
  }

  /** It is never watched, so a subscription needs no more than `list` either. */
  mayRead({ target }: SampledRelation, namespace?: string): Promise<boolean> {
    return this.#access.decide(checksFor('list', target, namespace).at(-1) as Check);
  }

  /** Samples that include those of the namespace. Default: of the whole cluster. */
  read(relation: SampledRelation, namespace?: string): Promise<Samples> {
    const asked = this.#asked.get(relation) ?? new Map<string | undefined, Promise<Samples>>();
    this.#asked.set(relation, asked);
    const known = asked.get(undefined) ?? asked.get(namespace);
    if (known) return known;
    // The decision takes a tick, by which the other rows of a page have asked for their namespaces.
    const reading = this.mayRead(relation).then(async (everywhere) => {
      const wantsAll = asked.size > 1 || this.#kept?.samples.has(this.#keyOf(relation, undefined));
      if (everywhere && wantsAll && namespace !== undefined) return this.read(relation);
      const allowed = everywhere || (namespace !== undefined && (await this.mayRead(relation, namespace)));
      return this.#noted(allowed ? await this.#keptOrFetched(relation, namespace) : this.#refuse(relation, namespace));
    });
    asked.set(namespace, reading);
    return reading;
  }

  #noted(samples: Samples): Samples {
    const { reads, warnings } = this.#execution;
    const { inFleet, name } = this.#cluster;
    reads.expire(samples.dueAt);
    if (samples.whyUnknown) warnings.add((inFleet ? `Cluster "${name}": ` : '') + samples.whyUnknown);
    return samples;
  }

  /** The roles that allow an API come with it, so where it is missing, hardly anybody has the right to it. */
  #refuse(relation: SampledRelation, namespace: string | undefined): Samples {
    if (this.#cluster.catalog.lacksGroup(relation.target.group)) return notInstalled(relation);
    throw forbidden('list', relation.target, namespace);
  }

  async #keptOrFetched(relation: SampledRelation, namespace: string | undefined): Promise<Samples> {
    const { reads, caller } = this.#execution;
    reads.fetchedBy = caller.id;
    const key = this.#keyOf(relation, namespace);
    const kept = this.#kept?.samples.get(key);
    if (kept) return kept;
    const samples = await this.#fetch(relation, namespace);
    if (this.#kept && !this.#kept.samples.has(key)) keep(this.#kept, key, samples, caller.id);
    return samples;
  }

  async #fetch(relation: SampledRelation, namespace: string | undefined): Promise<Samples> {
    const { target, index, sampled } = relation;
    const { account, caller } = this.#execution;
    // Only these can be many. Counting the others would keep an operation from covering a large fleet.
    if (namespace !== undefined) account.liveRead();
    const byValue = new Map<string, object>();
    let status = 0;
    const request: ListRequest = {
      namespace,
      pageSize: 0,
      idleMs: IDLE_MS,
      normalize: (_, item) => item,
      onAnswer: (answered) => (status = answered),
    };
    try {
      this.#cluster.reachability.require();
      await listEach(caller.on(this.#cluster).client, target, request, ({ object, bytes }) => {
        account.work(bytes / JSON_BYTES_PER_VALUE);
        account.hold(SAMPLE_BYTES);
        for (const value of index(object as never)) byValue.set(value, sampled.reduce(object as never));
      });
      return { byValue, dueAt: Date.now() + RESAMPLE_MS };
    } catch (error) {
      if (hasCode(error, 'NOT_INSTALLED', 'NOT_FOUND')) return notInstalled(relation);
      // The cluster has just accepted the caller, so a 401 says that the API behind it does not trust its proxy.
      if (!hasCode(error, 'UNAVAILABLE', 'UNAUTHENTICATED')) throw error;
      // The error's own text would blame the API server, which only passes that status on.
      const why = status >= 400 ? `It answers with HTTP ${status}.` : error.message;
      return unknown(relation, `${target.group} cannot be read. ${why}`);
    }
  }

  #keyOf({ target }: SampledRelation, namespace: string | undefined): string {
    return `${resourceName(target)} ${namespace ?? ''} ${this.#execution.caller.id}`;
  }
}

/** The far end of a sampled relation. Only its own columns read it, and they know what `reduce` has left. */
export function samplesOf(relation: SampledRelation, { byValue }: Samples, object: KubeObject): KubeObject[] {
  return relation.values(object).flatMap((value) => (byValue.get(value) as KubeObject | undefined) ?? []);
}

/** Until they are due. If the caller has no room for them, they are not kept. */
function keep({ samples: all, held }: KeptSamples, key: string, samples: Samples, callerId: string): void {
  const drop = (): void => {
    clearTimeout(timer);
    hold.release();
    all.delete(key);
  };
  const hold = held.open(callerId, drop);
  const timer = setTimeout(drop, samples.dueAt - Date.now()).unref();
  all.set(key, samples);
  try {
    hold.resize(SAMPLE_BYTES * (1 + samples.byValue.size));
  } catch {
    drop();
  }
}

function notInstalled(relation: SampledRelation): Samples {
  return unknown(relation, `the cluster has no ${relation.target.group}. ${relation.sampled.installHint}`);
}

function unknown({ name }: SampledRelation, why: string): Samples {
  return { byValue: new Map(), whyUnknown: `The ${name} is not known: ${why}`, dueAt: Date.now() + RESAMPLE_MS };
}
