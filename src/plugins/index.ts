import type { Plugin } from '../api/plugin.ts';
import { ARGO_ACTIONS } from './argo/actions.ts';
import { CORE_ACTIONS } from './core/actions.ts';
import { EVENT, EVENTS_OF_EVERY_KIND } from './core/event.ts';
import { CORE_HEALTH } from './core/health.ts';
import { INGRESS } from './core/ingress.ts';
import { NAMESPACE, NAMESPACE_OF_EVERY_KIND } from './core/namespace.ts';
import { NODE } from './core/node.ts';
import { NODE_RESOURCES } from './core/nodeResources.ts';
import { POD } from './core/pod.ts';
import { POD_LOGS } from './core/podLogs.ts';
import { SCHEDULING_DEADLINES } from './core/schedulingDeadlines.ts';
import { SERVICE } from './core/service.ts';
import { USAGE } from './core/usage.ts';
import { PERSISTENT_VOLUME, PERSISTENT_VOLUME_CLAIM } from './core/volumes.ts';
import { FLEET_GIT_REPO } from './fleet/definition.ts';
import { FLUX, FLUX_APPLIERS } from './flux/definition.ts';
import { GITJOB_PLUGIN } from './gitjob/index.ts';
import { OPERATOR_HEALTH } from './operators.ts';
import { HORIZONTAL_POD_AUTOSCALER } from './workloads/autoscaler.ts';
import { CRON_JOB } from './workloads/cronJob.ts';
import { WORKLOAD_HISTORY } from './workloads/history.ts';
import { JOB } from './workloads/job.ts';
import { DAEMON_SET, DEPLOYMENT, REPLICA_SET, STATEFUL_SET } from './workloads/replicated.ts';
import { WORKLOAD_RUNS } from './workloads/runs.ts';
import { SCALABLE } from './workloads/scale.ts';

/** The plug-ins that every gateway has. Where two want one name, the earlier keeps it. */
export const BUILT_IN_PLUGINS: readonly Plugin[] = [
  EVENTS_OF_EVERY_KIND,
  NODE,
  NODE_RESOURCES,
  GITJOB_PLUGIN,
  JOB,
  POD,
  POD_LOGS,
  ...USAGE,
  EVENT,
  NAMESPACE,
  NAMESPACE_OF_EVERY_KIND,
  SERVICE,
  INGRESS,
  PERSISTENT_VOLUME,
  PERSISTENT_VOLUME_CLAIM,
  DEPLOYMENT,
  REPLICA_SET,
  STATEFUL_SET,
  DAEMON_SET,
  CRON_JOB,
  HORIZONTAL_POD_AUTOSCALER,
  ...CORE_HEALTH,
  SCHEDULING_DEADLINES,
  ...WORKLOAD_RUNS,
  ...WORKLOAD_HISTORY,
  SCALABLE,
  ...CORE_ACTIONS,
  ...OPERATOR_HEALTH,
  ...ARGO_ACTIONS,
  FLUX,
  FLUX_APPLIERS,
  FLEET_GIT_REPO,
];
