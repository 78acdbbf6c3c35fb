import type { Execution } from '../../engine/execution.ts';
import type { ChangeSource } from '../../engine/streams/operation.ts';
import type { Splicer } from './splicer.ts';

/** One run of a subscription. */
export interface StreamRun {
  changes: ChangeSource;
  /** Set by a watch field: the response keys under which `upserted` is selected. */
  upsertedKeys?: Set<string>;
}

export interface Context {
  execution: Execution;
  stream?: StreamRun | undefined;
  splicer?: Splicer | undefined;
}
