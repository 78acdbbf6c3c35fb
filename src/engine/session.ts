import { GateError } from '../base/errors.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Engine } from './engine.ts';
import type { ExecutionState } from './executionState.ts';
import type { ClusterState } from './freshness/clusterState.ts';
import { Authorizer } from './reads/authorizer.ts';
import { ClusterReader } from './reads/clusterReader.ts';
import { LocalKinds } from './reads/localKinds.ts';
import { Sampler, type Samples } from './reads/sampler.ts';
import { type Mutation, throughDoor, type Writer } from './writes/door.ts';

const MUTATION_COST = 1000;
const KEPT_SAMPLES: ClusterState<Map<string, Samples>> = { create: () => new Map() };

/** The Execution that a session belongs to. */
interface SessionOwner extends ExecutionState {
  session(cluster: string): Session;
  fork(): SessionOwner;
  forget(): void;
}

/** One execution's only way to one cluster: which `kinds` it has, who has `access`, its `reader`, and `write`. */
export class Session {
  readonly execution: SessionOwner;
  /** The cluster's name. */
  readonly cluster: string;
  readonly kinds: LocalKinds;
  readonly access: Authorizer;
  readonly reader: ClusterReader;
  readonly #engine: Engine;
  readonly #cluster: Cluster;
  #sampler: Sampler | undefined;

  constructor(execution: SessionOwner, engine: Engine, cluster: Cluster) {
    this.execution = execution;
    this.cluster = cluster.name;
    this.kinds = new LocalKinds(cluster, execution.model);
    this.access = new Authorizer(execution, cluster);
    this.reader = new ClusterReader(execution, cluster, this.kinds, this.access);
    this.#engine = engine;
    this.#cluster = cluster;
  }

  /** For what is measured, and so has no cache. */
  get sampler(): Sampler {
    if (this.#sampler) return this.#sampler;
    const kept = this.execution.streaming ? { samples: this.state(KEPT_SAMPLES), held: this.#engine.held } : undefined;
    this.#sampler = new Sampler(this.execution, this.#cluster, this.access, kept);
    return this.#sampler;
  }

  /** Where a manifest goes that names no namespace. */
  get defaultNamespace(): string {
    return (this.execution.caller.credential.type === 'own' && this.#cluster.config.namespace) || 'default';
  }

  /** A session for the same request and cluster that has read and decided nothing yet. */
  fork(): Session {
    return this.execution.fork().session(this.cluster);
  }

  state<State>(state: ClusterState<State>): State {
    return this.#engine.stateOf(this.#cluster, state);
  }

  /** The only way to send anything but a GET. `writes/door.ts` says what that guarantees. */
  async write<T>(mutation: Mutation, work: (writer: Writer) => Promise<T>): Promise<T> {
    const { execution } = this;
    try {
      return await throughDoor(this, this.#cluster, mutation, async (writer) => {
        if (mutation.step !== 'commit') execution.account.spend(MUTATION_COST);
        await this.kinds.starting;
        return work(writer);
      });
    } catch (error) {
      throw this.located(error);
    } finally {
      if (mutation.step !== 'plan') execution.forget();
    }
  }

  /** In a fleet, the error with this cluster's name in it. */
  located<Failure>(error: Failure): Failure | GateError {
    if (!this.#cluster.inFleet || !(error instanceof GateError) || error.cluster !== undefined) return error;
    const { code, message, status, causes } = error;
    return new GateError(code, `Cluster "${this.cluster}": ${message}`, { status, causes, cluster: this.cluster });
  }
}
