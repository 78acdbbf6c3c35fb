import { GateError, hasCode, messageOf } from '../../base/errors.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Kind, KindSource, LocalKind } from '../../model/kind.ts';
import type { Model } from '../../model/model.ts';
import type { Selection } from '../../model/selection.ts';

/** Which of the served kinds one cluster has, and in which versions. */
export class LocalKinds {
  readonly #cluster: Cluster;
  readonly #model: Model;

  constructor(cluster: Cluster, model: Model) {
    this.#cluster = cluster;
    this.#model = model;
  }

  /** Pending while the cluster's kinds are being read for the first time. */
  get starting(): Promise<void> | undefined {
    return this.#cluster.starting;
  }

  /** Whether the cluster's discovery has the kind; undefined while that is not known. */
  has(kind: Kind): boolean | undefined {
    const { catalog } = this.#cluster;
    if (catalog.sourceOf(kind)) return true;
    return catalog.loaded && !catalog.failedApis.some(({ group }) => group === kind.group) ? false : undefined;
  }

  /** Set while the cluster may have served kinds of this selection that discovery could not read. */
  whyUnknown(selection: Selection): GateError | undefined {
    const { catalog } = this.#cluster;
    const failed = catalog.failedApis.find(({ group }) => selection.touches(group));
    return catalog.whyIncomplete() ?? (failed && new GateError('UNAVAILABLE', failed.warning));
  }

  /** Resolves when new executions know a custom kind as its CRD is now. See `Catalog.catchUp`. */
  catchUp(resource: string): Promise<void> {
    return this.#cluster.catalog.catchUp(resource);
  }

  /** The kind in this cluster's version and with its schema. Throws if the cluster lacks one outside the default set. */
  local(kind: Kind): LocalKind {
    const { catalog, reachability } = this.#cluster;
    const source = catalog.sourceOf(kind);
    if (source || kind.inDefaultSet) return localKind(kind, this.#cluster.name, source);
    if (this.has(kind) === false) throw this.notInstalled(kind);
    const failed = catalog.failedApis.find(({ group }) => group === kind.group);
    const why = failed?.warning ?? reachability.outage?.message ?? messageOf(catalog.failure ?? 'It is being read.');
    throw new GateError('UNAVAILABLE', `It is not known whether the cluster has ${kind.resource}. ${why}`);
  }

  /** For `.catch`: gives the API server's bare 404 the kind's name, and says how to install it. */
  explaining(ref: ResourceRef): (error: unknown) => never {
    return (error) => {
      throw hasCode(error, 'NOT_INSTALLED') ? this.notInstalled(ref) : error;
    };
  }

  notInstalled(ref: ResourceRef): GateError {
    const { definitions = [] } = this.#model.named(resourceName(ref)) ?? {};
    const hint = definitions
      .findLast(({ installHint }) => installHint)
      ?.installHint?.((other) => this.#cluster.catalog.has(other));
    return new GateError('NOT_INSTALLED', `This cluster has no ${resourceName(ref)}. ${hint ?? 'Install its CRD.'}`);
  }
}

const known = new WeakMap<Kind, Map<string, LocalKind>>();

/** The kind as one cluster has it. The same arguments give the same object, so that it can be a key. */
function localKind(kind: Kind, cluster: string, source: KindSource | undefined): LocalKind {
  const byCluster = known.get(kind) ?? new Map<string, LocalKind>();
  let local = byCluster.get(cluster);
  if (!local || local.source !== source) {
    const { version, namespaced } = source ?? kind;
    local = {
      ...kind,
      cluster,
      source,
      version,
      namespaced,
      cacheable: kind.inDefaultSet || Boolean(source?.cacheable),
    };
    known.set(kind, byCluster.set(cluster, local)).set(local, byCluster);
  }
  return local;
}
