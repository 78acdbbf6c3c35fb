import { clusterOf, type KubeObject } from '../kube/object.ts';
import { ExecutionState } from './executionState.ts';
import { type ClusterInfo, describeClusters } from './reads/clusterInfo.ts';
import { Session } from './session.ts';

/** One request, or one run of a subscription, on behalf of one caller. It has one Session for each cluster that it uses. */
export class Execution extends ExecutionState {
  readonly #sessions = new Map<string, Session>();

  /** In the order of their names. */
  get clusterNames(): string[] {
    return this.engine.clusters.all().map(({ name }) => name);
  }

  /** Those that have been handed out so far. */
  get sessions(): Session[] {
    return [...this.#sessions.values()];
  }

  describeClusters(): Promise<ClusterInfo[]> {
    return describeClusters(this.engine.clusters.all(), this);
  }

  /** Default: home. Throws NOT_FOUND for a cluster that is not served. */
  session(cluster?: string | null): Session {
    const name = cluster ?? this.home;
    const session = this.#sessions.get(name) ?? new Session(this, this.engine, this.engine.clusters.get(name));
    this.#sessions.set(name, session);
    return session;
  }

  /** For the cluster that an object is in, which is where its relations stay. */
  sessionOf(object: KubeObject): Session {
    return this.session(clusterOf(object));
  }

  /** An execution for the same request that has read and decided nothing yet. */
  fork(): Execution {
    return new Execution(this.engine, this.options, this.account.fork());
  }

  /** Drops the decisions and live reads so far: after a write or a wait, they are out of date. */
  forget(): void {
    this.reads.fetchedBy = this.caller.id;
    for (const { access, reader } of this.#sessions.values()) {
      access.forget();
      reader.forget();
    }
  }
}
