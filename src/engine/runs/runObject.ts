/** One line of a run that is about many objects, such as an apply set's members or the pods of a drain. */
import type { EnumType } from '../../model/kind.ts';
import type { RunPhase } from '../../model/runPhase.ts';

export const RUN_ACTIONS = ['CREATE', 'UPDATE', 'REPLACE', 'UNCHANGED', 'PRUNE', 'LEAVE', 'SKIP', 'EVICT'] as const;
export type RunAction = (typeof RUN_ACTIONS)[number];

export const RUN_ACTION: EnumType = { name: 'RunAction', values: RUN_ACTIONS };

export interface RunObject {
  cluster: string;
  /** As kubectl spells it: `deployments.apps`. */
  resource: string;
  namespace?: string | undefined;
  name: string;
  /** What the run does to the object. */
  action: RunAction;
  phase: RunPhase;
  /** Why it failed, what it is waiting for, or why it is left alone. */
  message?: string | undefined;
  /** In a dry run, the change as a unified diff. */
  diff?: string | undefined;
}
