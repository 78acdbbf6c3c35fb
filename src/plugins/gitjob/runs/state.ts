import type { ClusterState } from '../../../engine/freshness/clusterState.ts';
import { JOBS } from '../../../kube/builtins.ts';
import { ForeignJobHistory } from './foreignJobHistory.ts';

/** All that the gateway remembers of GitJobs' runs, for each cluster. */
export const FOREIGN_JOBS: ClusterState<ForeignJobHistory> = {
  create(watches) {
    const history = new ForeignJobHistory();
    watches.observe(JOBS, history.listener);
    return history;
  },
};
