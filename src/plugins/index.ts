import type { Plugin } from '../api/plugin.ts';
import { NAMESPACES } from '../builtins.ts';
import { inDefaultSet } from '../model/kind.ts';
import { EVENT, EVENTS_OF_EVERY_KIND } from './core/event.ts';
import { NODE } from './core/node.ts';
import { NODE_RESOURCES } from './core/nodeResources.ts';
import { POD } from './core/pod.ts';
import { POD_LOGS } from './core/podLogs.ts';
import { GITJOB_PLUGIN } from './gitjob/index.ts';
import { JOB } from './workloads/job.ts';

/** The plug-ins that every gateway has. Where two want one name, the earlier keeps it. */
export const BUILT_IN_PLUGINS: readonly Plugin[] = [
  EVENTS_OF_EVERY_KIND,
  NODE,
  NODE_RESOURCES,
  GITJOB_PLUGIN,
  JOB,
  POD,
  POD_LOGS,
  EVENT,
  inDefaultSet(NAMESPACES),
];
