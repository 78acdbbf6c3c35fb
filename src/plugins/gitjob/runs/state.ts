import { JOBS } from '../../../builtins.ts';
import type { ClusterState } from '../../../engine/clusterState.ts';
import { ForeignJobHistory } from './foreignJobHistory.ts';
import { Runs } from './runs.ts';
import { Triggers } from './triggers.ts';

/** What the gateway keeps, for each cluster, in order to start and follow GitJobs' runs. */
export const GITJOB_STATE: ClusterState<{ runs: Runs; triggers: Triggers }> = {
  create(watches) {
    const foreignJobs = new ForeignJobHistory();
    watches.observe(JOBS, foreignJobs.listener);
    const runs = new Runs(foreignJobs);
    return { runs, triggers: new Triggers(runs) };
  },
};
