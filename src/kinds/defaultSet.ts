import { NAMESPACES } from '../builtins.ts';
import type { KindDefinition } from '../model/kind.ts';
import { EVENT } from './event.ts';
import { GITJOB } from './gitjob/definition.ts';
import { JOB } from './job.ts';
import { NODE } from './node.ts';
import { POD } from './pod.ts';

/** The kinds that are always served, and that `schema.graphql` holds. */
export const DEFAULT_SET: readonly KindDefinition[] = [NODE, GITJOB, JOB, POD, EVENT, { ref: NAMESPACES }];
