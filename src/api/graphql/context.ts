import type { Session } from '../../engine/session.ts';
import type { ChangeSource } from '../../engine/streams/operation.ts';
import type { Services } from '../services.ts';
import type { Splicer } from './splicer.ts';

/** One run of a subscription. */
export interface StreamRun {
  changes: ChangeSource;
  /** Set by a watch field: the response keys under which `upserted` is selected. */
  upsertedKeys?: Set<string>;
}

export interface Context {
  session: Session;
  services: Services;
  stream?: StreamRun | undefined;
  splicer?: Splicer | undefined;
}
