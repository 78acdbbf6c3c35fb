import { messageOf } from '../../base/errors.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { ExecutionState } from '../executionState.ts';

/** What any accepted token may know of a cluster. */
export interface ClusterInfo {
  name: string;
  home: boolean;
  reachable: boolean;
  version: string | null;
  staleSince: string | null;
  message: string | null;
}

/** A cluster that has only just been added may still be on its first probe. It is not waited for longer than this. */
const FIRST_PROBE_MS = 1000;
/** No event tells of a broken watch of a kind that the answer did not read, so the answer is made again this often. */
const REFRESH_MS = 1000;

export function describeClusters(
  clusters: readonly Cluster[],
  { home, reads }: ExecutionState,
): Promise<ClusterInfo[]> {
  const late = AbortSignal.timeout(FIRST_PROBE_MS);
  const givenUp = new Promise<false>((resolve) => late.addEventListener('abort', () => resolve(false)));
  const described = clusters.map(async ({ name, reachability, cache, catalog }): Promise<ClusterInfo> => {
    const probed = await Promise.race([reachability.known().then(() => true), givenUp]);
    reads.expire(Date.now() + REFRESH_MS);
    const { outage, version } = reachability;
    const brokenAt = cache.running().flatMap(({ store }) => store.staleSince?.getTime() ?? []);
    if (outage) brokenAt.push(outage.since.getTime());
    const schemaProblem = catalog.failure ? `Its schemas cannot be read. ${messageOf(catalog.failure)}` : null;
    return {
      name,
      home: name === home,
      reachable: probed && !outage,
      version: version ?? null,
      staleSince: brokenAt.length > 0 ? new Date(Math.min(...brokenAt)).toISOString() : null,
      message: probed ? (outage?.message ?? schemaProblem) : 'The API server has not answered yet.',
    };
  });
  return Promise.all(described);
}
