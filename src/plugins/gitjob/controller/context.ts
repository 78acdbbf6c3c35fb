import type { Logger } from 'pino';
import type { KubeClient } from '../../../cluster/connection/client.ts';
import type { Settings } from './settings.ts';

/** What the parts of the controller share while this process is the leader. */
export interface Context {
  client: KubeClient;
  log: Logger;
  settings: Settings;
  /** Aborts when it stops being the leader. Every request carries it, so that a former leader sends nothing more. */
  signal: AbortSignal;
}
