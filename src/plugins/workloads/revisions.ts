/** The templates that a workload has had, as `kubectl rollout history` lists them, and the action `undo`. */
import { GateError } from '../../base/errors.ts';
import { mergePatchBetween } from '../../encoding/mergePatch.ts';
import { KEYS_ANNOTATION } from '../../engine/actions/keyHistory.ts';
import { type Container, DEPLOYMENTS, type Deployment, REPLICA_SETS } from '../../kube/builtins.ts';
import { type JsonObject, type KubeObject, keyOf, own, type ResourceRef, valueAt, without } from '../../kube/object.ts';
import type { Action } from '../../model/actionRules.ts';

const CONTROLLER_REVISIONS: ResourceRef = { ...DEPLOYMENTS, plural: 'controllerrevisions', kind: 'ControllerRevision' };
const REVISION = 'deployment.kubernetes.io/revision';

/** A ReplicaSet has a copy of its Deployment's annotations, and an undo brings back all of them but these. */
const ANNOTATIONS_THAT_STAY = [
  'kubectl.kubernetes.io/last-applied-configuration',
  REVISION,
  'deployment.kubernetes.io/revision-history',
  'deployment.kubernetes.io/desired-replicas',
  'deployment.kubernetes.io/max-replicas',
  'deprecated.deployment.rollback.to',
  KEYS_ANNOTATION,
];

export interface Revision {
  revision: number;
  createdAt: string | undefined;
  images: string[];
  changeCause: string | undefined;
}

/** The kind whose objects record a workload's revisions. */
export function recordKindOf({ kind }: KubeObject): ResourceRef {
  return kind === DEPLOYMENTS.kind ? REPLICA_SETS : CONTROLLER_REVISIONS;
}

/** Oldest first. `candidates` must include the workload's records. */
export function revisionsOf(workload: KubeObject, candidates: readonly KubeObject[]): Revision[] {
  return recordsOf(workload, candidates).map((record) => {
    const containers = (valueAt(templateIn(record), ['spec', 'containers']) ?? []) as Container[];
    return {
      revision: numberOf(record),
      createdAt: record.metadata.creationTimestamp,
      images: containers.flatMap(({ image }) => image ?? []),
      changeCause: record.metadata.annotations?.['kubernetes.io/change-cause'],
    };
  });
}

/** It reads only what a Deployment, a StatefulSet and a DaemonSet have in common. */
export const UNDO: Action<Deployment, { toRevision?: number }> = {
  description: 'Goes back to an earlier template, as `kubectl rollout undo` does.',
  arguments: {
    toRevision: { type: 'Int', min: 0, description: 'One of its revisions. Default, or 0: the one before.' },
  },
  async patch(workload, _, { args: { toRevision }, list }) {
    const { metadata, spec } = workload;
    const filter = { namespace: metadata.namespace, labels: spec?.selector.matchLabels ?? {} };
    const records = recordsOf(workload, await list(recordKindOf(workload), filter));
    const record = toRevision ? records.find((each) => numberOf(each) === toRevision) : records.at(-2);
    if (!record) throw noSuchRevision(workload, toRevision, records.map(numberOf));

    const template = mergePatchBetween(spec?.template, templateIn(record));
    if (template === undefined) return undefined;
    if (workload.kind !== DEPLOYMENTS.kind) return { spec: { template } };
    const [now, then] = [workload, record].map((each) =>
      without(each.metadata.annotations ?? {}, ANNOTATIONS_THAT_STAY),
    );
    return { metadata: { annotations: mergePatchBetween(now, then) }, spec: { template } };
  },
};

function recordsOf(workload: KubeObject, candidates: readonly KubeObject[]): KubeObject[] {
  const isControlled = ({ metadata }: KubeObject): boolean =>
    metadata.ownerReferences?.some(({ uid, controller }) => controller && uid === workload.metadata.uid) ?? false;
  return candidates
    .filter((each) => isControlled(each) && Number.isInteger(numberOf(each)))
    .sort((a, b) => numberOf(a) - numberOf(b));
}

function numberOf(record: KubeObject): number {
  return Number(own(record, 'revision') ?? record.metadata.annotations?.[REVISION] ?? 0);
}

/** The template as its workload had it. A ControllerRevision holds a strategic patch, and a ReplicaSet adds a label. */
function templateIn(record: KubeObject): JsonObject {
  if (record.kind !== REPLICA_SETS.kind)
    return without((valueAt(record, ['data', 'spec', 'template']) ?? {}) as JsonObject, ['$patch']);
  const template = (record as Deployment).spec?.template;
  const labels = without(template?.metadata?.labels ?? {}, ['pod-template-hash']);
  return { ...template, metadata: { ...template?.metadata, labels } };
}

function noSuchRevision({ kind, metadata }: KubeObject, wanted: number | undefined, known: number[]): GateError {
  const lack = wanted ? `no revision ${wanted}` : 'no earlier revision in its history';
  const message = `The ${kind} ${keyOf(metadata)} has ${lack}. Its revisions are: ${known.join(', ') || 'none'}.`;
  return new GateError('BAD_USER_INPUT', message, { status: 422 });
}
