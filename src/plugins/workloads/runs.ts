import { CRON_JOBS, DAEMON_SETS, DEPLOYMENTS, JOBS, REPLICA_SETS, STATEFUL_SETS } from '../../kube/builtins.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { daemonSetHealth, deploymentHealth, jobHealth, replicaSetHealth, statefulSetHealth } from './health.ts';
import {
  DAEMON_SET_ROLLOUT,
  DEPLOYMENT_ROLLOUT,
  JOB_ROLLOUT,
  REPLICA_SET_ROLLOUT,
  STATEFUL_SET_ROLLOUT,
} from './rollouts.ts';
import { RESTART, RUN_CRON_JOB } from './triggers.ts';

/** The forerunner of ReplicaSet, with the same status. */
const REPLICATION_CONTROLLERS = { group: '', plural: 'replicationcontrollers' };

/** The health, rollouts and triggers of the workload kinds. */
export const WORKLOAD_RUNS: KindDefinition[] = [
  { ...DEPLOYMENTS, health: deploymentHealth, rollout: DEPLOYMENT_ROLLOUT, trigger: RESTART },
  { ...STATEFUL_SETS, health: statefulSetHealth, rollout: STATEFUL_SET_ROLLOUT, trigger: RESTART },
  { ...DAEMON_SETS, health: daemonSetHealth, rollout: DAEMON_SET_ROLLOUT, trigger: RESTART },
  { ...REPLICA_SETS, health: replicaSetHealth, rollout: REPLICA_SET_ROLLOUT },
  { ...REPLICATION_CONTROLLERS, health: replicaSetHealth, rollout: REPLICA_SET_ROLLOUT },
  { ...JOBS, health: jobHealth, rollout: JOB_ROLLOUT },
  { ...CRON_JOBS, trigger: RUN_CRON_JOB },
];
