// Reads one kind from several clusters. A list is never silently short: a cluster either answers, fails the whole
// list, or is named in `skipped`.
import { type ErrorCode, GateError, hasCode, quote } from '../../base/errors.ts';
import type { Kind } from '../../model/kind.ts';
import { type ClusterScope, isWildcard, matchesCluster, type Skipped } from '../../query/clusterScope.ts';
import type { Execution } from '../execution.ts';
import { PATIENCE_MS, within } from '../quotas/timeouts.ts';
import type { Session } from '../session.ts';

export interface FannedOut<Part> {
  /** One for each cluster that answered and has the kind, in the order of their names. */
  parts: Part[];
  skipped: Skipped[];
}

/** The failures that are a cluster's own, as opposed to the request's. */
const SKIPPABLE: ErrorCode[] = ['FORBIDDEN', 'UNAUTHENTICATED', 'UNAVAILABLE', 'NOT_INSTALLED'];

/** No event tells when a cluster that was too slow would answer in time. */
const RETRY_SLOW_MS = 1000;

export async function fanOut<Part>(
  execution: Execution,
  kind: Kind,
  { clusters, partial }: ClusterScope,
  read: (session: Session) => Promise<Part>,
): Promise<FannedOut<Part>> {
  const named = new Set(clusters?.filter((entry) => !isWildcard(entry)) ?? [execution.home]);
  const names = selectedClusters(execution, named, clusters?.filter(isWildcard) ?? []);

  /** Empty for a cluster that only a wildcard matched, and that lacks the kind. */
  async function readFrom(name: string): Promise<Part[]> {
    const session = execution.session(name);
    const mayLack = !named.has(name);
    if (mayLack && session.kinds.has(kind) === false) return [];
    try {
      return [await read(session)];
    } catch (error) {
      if (mayLack && hasCode(error, 'NOT_INSTALLED')) return [];
      throw session.located(error);
    }
  }

  function tooSlow(name: string): never {
    execution.reads.expire(Date.now() + RETRY_SLOW_MS);
    throw execution.session(name).located(new GateError('UNAVAILABLE', 'It did not answer in time.'));
  }

  if (!partial) return { parts: (await Promise.all(names.map(readFrom))).flat(), skipped: [] };
  const outcomes = await Promise.all(
    names.map((name) =>
      within(PATIENCE_MS, readFrom(name), () => tooSlow(name)).then(
        (parts) => ({ parts, failure: undefined }),
        (error) => (hasCode(error, ...SKIPPABLE) ? { parts: [], failure: { name, error } } : Promise.reject(error)),
      ),
    ),
  );
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  // The relations of the items are read next, and have the same bound.
  if (names.length > 1) for (const name of names) execution.session(name).reader.hurry();
  if (failures[0] && failures.length === names.length) throw allSkipped(failures.map(({ error }) => error));
  return {
    parts: outcomes.flatMap(({ parts }) => parts),
    skipped: failures.map(({ name, error }) => ({ cluster: name, code: error.code, message: error.message })),
  };
}

/** Sorted. A misspelt name must not pass for a cluster with nothing in it, so it is NOT_FOUND even with `partial`. */
function selectedClusters(execution: Execution, named: ReadonlySet<string>, wildcards: readonly string[]): string[] {
  const names = new Set(named);
  for (const name of wildcards.length > 0 ? execution.clusterNames : []) {
    if (wildcards.some((wildcard) => matchesCluster(wildcard, name))) names.add(name);
  }
  if (names.size === 0 && wildcards.length > 0)
    throw new GateError(
      'NOT_FOUND',
      `No cluster matches ${quote(wildcards.join())}. /v1/clusters lists those that are served.`,
    );
  return [...names].sort();
}

/** A cluster that is down may come back, so a subscription must not take the others' refusals as final. */
function allSkipped(errors: readonly GateError[]): GateError | undefined {
  return errors.find(({ code }) => code === 'UNAVAILABLE') ?? errors[0];
}
