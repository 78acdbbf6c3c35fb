/** The entry of `--clusters`, and the default name, for the cluster in which kubegate's pod runs. */
export const IN_CLUSTER = 'in-cluster';
const ALL = 'all';

/** The name under which a context is served, unless `--clusters` gives another. A URL could not spell "". */
export function clusterNameOf(context: string): string {
  return context || 'unnamed';
}

/** What `--clusters` asks for. */
export interface ClusterEntries {
  /** Whether every context of the kubeconfig is served. */
  all: boolean;
  /** From a cluster's name to its context, in the order given. The pod's own cluster has no context. */
  named: ReadonlyMap<string, string | undefined>;
}

/** An entry is a context, `name=context`, `in-cluster`, `name=in-cluster` or `all`. */
export function parseClusterEntries(entries: readonly string[]): ClusterEntries {
  const named = new Map<string, string | undefined>();
  for (const entry of entries.filter((each) => each !== ALL)) {
    // A context's name may itself hold "=", so only the first one separates.
    const separator = entry.indexOf('=');
    const name = (separator < 0 ? entry : entry.slice(0, separator)).trim();
    const target = entry.slice(separator + 1).trim();
    if (!name || !target) throw new Error(`The entry "${entry}" of --clusters must be a context or name=context.`);
    if (/[*,]|^\.\.?$/.test(name)) {
      throw new Error(
        `--clusters cannot name a cluster "${name}": a request could not spell it. Use name=context, or "${ALL}".`,
      );
    }
    const context = target === IN_CLUSTER ? undefined : target;
    if (named.has(name) && named.get(name) !== context) {
      throw new Error(`--clusters gives the name "${name}" to two clusters.`);
    }
    named.set(name, context);
  }
  return { all: entries.includes(ALL), named };
}

/** The named entries, and with `all` each of the kubeconfig's other contexts under its own name. */
export function contextsByName({ all, named }: ClusterEntries, contexts: readonly string[]): ClusterEntries['named'] {
  const served = new Map(named);
  const alreadyNamed = new Set(named.values());
  for (const context of all ? contexts : []) {
    if (alreadyNamed.has(context)) continue;
    const name = clusterNameOf(context);
    if (served.has(name)) {
      throw new Error(`--clusters gives the name "${name}" to one cluster, and "${ALL}" gives it to a context.`);
    }
    served.set(name, context);
  }
  return served;
}
