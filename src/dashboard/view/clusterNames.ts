/** The names that the tools of EKS and GKE give to a context. The last group is what the cluster's owner calls it. */
const GENERATED = [/^arn:[^:]+:eks:([^:]+):(\d+):cluster\/(.+)$/, /^gke_([^_]+)_([^_]+)_(.+)$/];

function partsOf(name: string): string[] {
  return GENERATED.map((pattern) => pattern.exec(name)?.slice(1)).find(Boolean) ?? [name];
}

/** A cluster's own name, and whichever of its region, account or project tells it from another of that name. */
export function shortName(name: string, served: string[]): string {
  const parts = partsOf(name);
  const own = parts.pop() ?? name;
  const namesakes = served.map(partsOf).filter((other) => other.at(-1) === own);
  const differing = parts.filter((part, at) => namesakes.some((other) => other[at] !== part));
  return differing.length > 0 ? `${own} (${differing.join(', ')})` : own;
}
