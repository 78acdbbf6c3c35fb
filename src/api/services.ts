import type { Backend } from '../engine/session.ts';
import { Subscriptions } from '../engine/streams/subscriptions.ts';
import { Runs } from '../plugins/gitjob/runs/runs.ts';
import { Triggers } from '../plugins/gitjob/runs/triggers.ts';

/** The long-lived parts of one gateway that both front ends work through. */
export interface Services {
  backend: Backend;
  subscriptions: Subscriptions;
  runs: Runs;
  triggers: Triggers;
}

export function createServices(backend: Backend): Services {
  const runs = new Runs(backend);
  return { backend, subscriptions: new Subscriptions(backend), runs, triggers: new Triggers(runs) };
}
