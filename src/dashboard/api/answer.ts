export interface Problem {
  message: string;
  path?: readonly (string | number)[];
  extensions?: { code?: string; cluster?: string; causes?: { field: string; message: string }[] };
}

/** A GraphQL result. It can hold both data and errors: one refused field leaves the rest. */
export interface Answer<Data> {
  data?: Data | null;
  errors?: readonly Problem[];
  extensions?: { staleSince?: string; warnings?: string[] };
}

export function codeOf(problem: Problem | undefined): string | undefined {
  return problem?.extensions?.code;
}

export interface DistinctProblem {
  code: string;
  /** Without the name of a cluster. */
  message: string;
  clusters: string[];
}

/** A refused field has an error for each row, so a cluster's first stands for all. `asked` is the cluster by default. */
export function distinctProblems({ data, errors = [] }: Answer<unknown>, asked?: string): DistinctProblem[] {
  const seen = new Set<string>();
  const byMessage = new Map<string, DistinctProblem>();
  for (const problem of errors) {
    const code = codeOf(problem) ?? '';
    const cluster = problem.extensions?.cluster ?? clusterAt(data, problem.path) ?? asked;
    const kind = JSON.stringify([code, cluster, problem.path?.at(-1)]);
    if (seen.has(kind)) continue;
    seen.add(kind);
    const message = problem.message.replace(`Cluster "${cluster}": `, '');
    const clusters = new Set(byMessage.get(message)?.clusters);
    if (cluster) clusters.add(cluster);
    byMessage.set(message, { code, message, clusters: [...clusters].sort() });
  }
  return [...byMessage.values()];
}

/** The `_cluster` of the first object on a path that has one. */
function clusterAt(value: unknown, [step, ...rest]: Problem['path'] = []): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if ('_cluster' in value) return String(value._cluster);
  return step === undefined ? undefined : clusterAt(Reflect.get(value, step), rest);
}
