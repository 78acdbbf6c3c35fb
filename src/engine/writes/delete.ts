import { resourcePath } from '../../cluster/connection/paths.ts';
import type { Status } from '../../cluster/connection/statusError.ts';
import type { ClusterKey, KubeObject, ObjectKey } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { idFrom } from '../reads/objectId.ts';
import type { Session } from '../session.ts';
import { expectInCache, mutate } from './mutation.ts';
import type { WriteOptions } from './request.ts';

export type DeleteOptions = ObjectKey & Omit<WriteOptions, 'before'>;

export interface DeletedResource extends ClusterKey {
  id: string;
}

export function deleteObject(
  session: Session,
  served: Kind,
  options: DeleteOptions,
): Promise<DeletedResource & { uid: string }> {
  return mutate(session, { verb: 'delete', ref: served, ...options }, async () => {
    const kind = session.localKind(served);
    const { name, namespace, dryRun, precondition } = options;
    const { cluster, execution } = session;
    const answer = await session.send<KubeObject & Status>(kind, {
      method: 'DELETE',
      path: resourcePath(kind, options),
      // Without a policy, a Job's pods would be left behind.
      query: { propagationPolicy: 'Background', dryRun: dryRun ? 'All' : undefined },
      // The API server takes preconditions only in a body, and then reads no option from the URL.
      body:
        typeof precondition === 'object'
          ? { propagationPolicy: 'Background', dryRun: dryRun ? ['All'] : undefined, preconditions: precondition }
          : undefined,
    });
    const uid = answer.metadata.uid ?? answer.details?.uid;
    if (dryRun) return { id: `dry-run:${crypto.randomUUID()}`, uid, name, namespace, cluster };
    if (answer.metadata.deletionTimestamp) expectInCache(session, kind, answer);
    else session.expectRemoved(kind, options, uid);
    return { id: idFrom(uid, cluster, execution.home), uid, name, namespace, cluster };
  });
}
