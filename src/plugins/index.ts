import { NAMESPACES } from '../builtins.ts';
import type { KindDefinition } from '../model/kind.ts';
import { EVENT } from './core/event.ts';
import { NODE } from './core/node.ts';
import { POD } from './core/pod.ts';
import { GITJOB } from './gitjob/definition.ts';
import { JOB } from './workloads/job.ts';

/** The kinds that are always served, and that `schema.graphql` holds. */
export const DEFAULT_SET: readonly KindDefinition[] = [NODE, GITJOB, JOB, POD, EVENT, { ref: NAMESPACES }];
