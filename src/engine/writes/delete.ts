import { badArgument } from '../../base/errors.ts';
import type { ClusterKey, KubeObject, ObjectKey } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { idOf } from '../reads/objectId.ts';
import type { Session } from '../session.ts';
import type { WriteRequest } from './door.ts';
import { type Plan, plan, readStored, type WriteOptions } from './plan.ts';

/** By their names in GraphQL. */
export const PROPAGATION_POLICIES = { BACKGROUND: 'Background', FOREGROUND: 'Foreground', ORPHAN: 'Orphan' } as const;

export interface DeleteOptions extends ObjectKey, WriteOptions {
  /** Default: the object's own. Zero removes a pod without waiting for its kubelet. */
  gracePeriodSeconds?: number | null | undefined;
  /** Default: BACKGROUND for every kind. The API server's own default would leave a Job's pods behind. */
  propagationPolicy?: keyof typeof PROPAGATION_POLICIES | null | undefined;
}

export interface DeletedResource extends ClusterKey {
  id: string;
}

/** Of the plan's `planned` and the write's `object`, only the name, the namespace and the uid can be relied on. */
export function planDelete(session: Session, served: Kind, options: DeleteOptions): Promise<Plan> {
  const { namespace, name, dryRun, precondition } = options;
  return plan(session, { verb: 'delete', kind: served, namespace, name, dryRun }, async (writer, kind) => {
    const preconditions = typeof precondition === 'object' ? precondition : undefined;
    const gracePeriodSeconds = options.gracePeriodSeconds ?? undefined;
    if (gracePeriodSeconds !== undefined && !(gracePeriodSeconds >= 0 && gracePeriodSeconds < 2 ** 31))
      throw badArgument('gracePeriodSeconds', `must be from 0 to ${2 ** 31 - 1}`);
    const propagationPolicy = PROPAGATION_POLICIES[options.propagationPolicy ?? 'BACKGROUND'];
    const body = { gracePeriodSeconds, propagationPolicy, preconditions };
    const request: WriteRequest = { method: 'DELETE', ref: kind, target: { namespace, name }, body };
    if (kind.source?.aggregated) {
      const before = await readStored(session, kind, options);
      return {
        request,
        before,
        planned: before ?? ({ metadata: request.target } as KubeObject),
        isNew: false,
        paths: [],
      };
    }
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
