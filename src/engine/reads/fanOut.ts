// Reads a list's kinds from its clusters. A list is never silently short: each kind in each cluster either answers,
// fails the whole list, or is named in `skipped`.
import { type ErrorCode, GateError, hasCode, quote } from '../../base/errors.ts';
import type { Kind } from '../../model/kind.ts';
import { type ClusterScope, isWildcard, matchesCluster, type Skipped } from '../../query/clusterScope.ts';
import type { Execution } from '../execution.ts';
import { PATIENCE_MS, within } from '../quotas/timeouts.ts';
import type { Session } from '../session.ts';
import type { ListedKinds } from './listedKinds.ts';

export interface FannedOut<Part> {
  /** One for each kind that a cluster has and gave, in the order of the clusters' names. */
  parts: Part[];
  skipped: Skipped[];
}

/** The failures that are a cluster's own, as opposed to the request's. */
const SKIPPABLE: ErrorCode[] = ['FORBIDDEN', 'UNAUTHENTICATED', 'UNAVAILABLE', 'NOT_INSTALLED'];

/** No event tells when a cluster that was too slow would answer in time. */
const RETRY_SLOW_MS = 1000;

/** Asking a cluster for one more kind, in resolved values. The first is in the price of the list. */
const KIND_COST = 20;

export async function fanOut<Part>(
  execution: Execution,
  { kinds, optional, requireComplete }: ListedKinds,
  { clusters, partial }: ClusterScope,
  read: (session: Session, kind: Kind) => Promise<Part>,
): Promise<FannedOut<Part>> {
  const named = new Set(clusters?.filter((entry) => !isWildcard(entry)) ?? [execution.home]);
  const names = selectedClusters(execution, named, clusters?.filter(isWildcard) ?? []);
  if (kinds.length > 1) execution.account.spend(names.length * (kinds.length - 1) * KIND_COST);

  /**
   * Empty where the cluster lacks the kind, and only a wildcard matched one of the two. With no kind, it checks that
   * the cluster has none that the list should cover and does not know.
   */
  async function readFrom(name: string, kind: Kind | undefined): Promise<Part[]> {
    const session = execution.session(name);
    const mayLack = kind && (!named.has(name) || optional?.has(kind));
    if (mayLack && session.kinds.has(kind) === false) return [];
    try {
      if (kind) return [await read(session, kind)];
      await requireComplete?.(session);
      return [];
    } catch (error) {
      if (mayLack && hasCode(error, 'NOT_INSTALLED')) return [];
      throw session.located(error);
    }
  }

  function tooSlow(name: string): never {
    execution.reads.expire(Date.now() + RETRY_SLOW_MS);
    throw execution.session(name).located(new GateError('UNAVAILABLE', 'It did not answer in time.'));
  }

  const asked = requireComplete ? [...kinds, undefined] : kinds;
  const reads = names.flatMap((name) => asked.map((kind) => ({ name, kind })));
  if (!partial)
    return { parts: (await Promise.all(reads.map(({ name, kind }) => readFrom(name, kind)))).flat(), skipped: [] };
  const outcomes = await Promise.all(
    reads.map(({ name, kind }) =>
      within(PATIENCE_MS, readFrom(name, kind), () => tooSlow(name)).then(
        (parts) => ({ parts, failure: undefined }),
        (error) =>
          hasCode(error, ...SKIPPABLE) ? { parts: [], failure: { name, kind, error } } : Promise.reject(error),
      ),
    ),
  );
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  // The relations of the items are read next, and have the same bound.
  if (names.length > 1) for (const name of names) execution.session(name).reader.hurry();
  const failedReads = failures.filter(({ kind }) => kind).length;
  if (failedReads > 0 && failedReads === names.length * kinds.length)
    throw allSkipped(failures.map(({ error }) => error));
  return {
    parts: outcomes.flatMap(({ parts }) => parts),
    skipped: failures.map(({ name, kind, error: { code, message } }) => ({
      cluster: name,
      resource: requireComplete && kind?.resource,
      code,
      message,
    })),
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
