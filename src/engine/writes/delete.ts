import type { ClusterKey, KubeObject, ObjectKey } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { idOf } from '../reads/objectId.ts';
import type { Session } from '../session.ts';
import type { WriteRequest } from './door.ts';
import { type Plan, plan, readStored, type WriteOptions } from './plan.ts';

export type DeleteOptions = ObjectKey & WriteOptions;

export interface DeletedResource extends ClusterKey {
  id: string;
}

/** Of the plan's `planned` and the write's `object`, only the name, the namespace and the uid can be relied on. */
export function planDelete(session: Session, served: Kind, options: DeleteOptions): Promise<Plan> {
  const { namespace, name, dryRun, precondition } = options;
  return plan(session, { verb: 'delete', kind: served, namespace, name, dryRun }, async (writer, kind) => {
    const preconditions = typeof precondition === 'object' ? precondition : undefined;
    // Without a policy, a Job's pods would be left behind.
    const body = { propagationPolicy: 'Background', preconditions };
    const request: WriteRequest = { method: 'DELETE', ref: kind, target: { namespace, name }, body };
    const [before, { object: planned }] = await Promise.all([
      options.readBefore ? readStored(session, kind, options) : undefined,
      writer.send(request),
    ]);
    return { request, before, planned, isNew: false, paths: [] };
  });
}

export function toDeletedResource({ cluster, execution }: Session, object: KubeObject): DeletedResource {
  const { name, namespace } = object.metadata;
  return { id: idOf(object, execution.home), name, namespace, cluster };
}
