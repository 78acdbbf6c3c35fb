import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { GateError, ignoring } from '../../../../base/errors.ts';
import { Reflector } from '../../../../cluster/cache/reflector.ts';
import type { KubeClient } from '../../../../cluster/connection/client.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { RUNS_ANNOTATION } from '../../annotations.ts';
import { POLL_REQUEST_ANNOTATION } from '../../controls.ts';
import { fleetOwner } from '../../fleet.ts';
import { GITJOBS, type GitJob } from '../../types.ts';
import { concerns, type PushEvent } from './pushEvent.ts';

const WRITES_AT_ONCE = 16;
/** Providers give up on a delivery after about ten seconds. */
const LIST_TIMEOUT_MS = 5000;

/**
 * Asks for a poll of each GitJob that an event concerns. A Service sends a webhook to any replica, and only the leader
 * polls, so the request is an annotation on the GitJob, which the leader sees through its watch.
 */
export class PollRequests {
  readonly #client: KubeClient;
  readonly #gitJobs: Reflector<GitJob>;

  constructor(client: KubeClient, log: Logger, namespace: string | undefined) {
    this.#client = client;
    this.#gitJobs = new Reflector<GitJob>(GITJOBS, { client, log, namespace, trim });
  }

  /** Gives how many GitJobs were asked to poll. */
  async send(event: PushEvent): Promise<number> {
    const { store } = this.#gitJobs;
    if (!(await store.until(() => store.state === 'ready', LIST_TIMEOUT_MS))) {
      throw new GateError('UNAVAILABLE', 'The GitJobs cannot be listed.');
    }
    const matching = store.objects.all().filter((gitJob) => concerns(event, gitJob) && !fleetOwner(gitJob));
    const body = { metadata: { annotations: { [POLL_REQUEST_ANNOTATION]: new Date().toISOString() } } };
    const request = ({ metadata }: GitJob): Promise<unknown> =>
      this.#client.json({ method: 'PATCH', path: resourcePath(GITJOBS, metadata), body }).catch(ignoring('NOT_FOUND'));
    // One GitJob that cannot be written to must not keep the others from polling.
    const gate = pLimit(WRITES_AT_ONCE);
    const results = await Promise.allSettled(matching.map((gitJob) => gate(request, gitJob)));
    const failed = results.find((result) => result.status === 'rejected');
    if (failed) throw failed.reason;
    return matching.length;
  }

  stop(): void {
    this.#gitJobs.stop();
  }
}

function trim({ apiVersion, kind, metadata, spec }: GitJob): GitJob {
  const { [RUNS_ANNOTATION]: _, ...annotations } = metadata.annotations ?? {};
  return { apiVersion, kind, metadata: { ...metadata, annotations }, spec: { git: spec?.git } };
}
