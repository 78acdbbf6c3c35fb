/** Which of a Node's pods a drain evicts, by the rules of `kubectl drain --ignore-daemonsets`. */
import type { Cause } from '../../base/errors.ts';
import type { Pod } from '../../kube/builtins.ts';
import { keyOf, type ObjectKey, type OwnerReference } from '../../kube/object.ts';
import { hasEnded } from '../../kube/status.ts';

export interface DrainArguments {
  deleteEmptyDirData?: boolean;
  force?: boolean;
  gracePeriodSeconds?: number;
}

/** `stays` says why the pod is left on the Node. Each objection names the argument that would lift it. */
export interface Fate {
  stays?: string;
  objections: Cause[];
}

export function controllerOf({ metadata }: Pod): OwnerReference | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller);
}

export async function fateOf(
  pod: Pod,
  { force, deleteEmptyDirData }: DrainArguments,
  daemonSetExists: (key: ObjectKey) => Promise<boolean>,
): Promise<Fate> {
  const { namespace, annotations } = pod.metadata;
  const controller = controllerOf(pod);
  const ofDaemonSet = !hasEnded(pod) && controller?.apiVersion === 'apps/v1' && controller.kind === 'DaemonSet';
  if (ofDaemonSet && (await daemonSetExists({ namespace, name: controller.name })))
    return { stays: `It belongs to the DaemonSet ${controller.name}.`, objections: [] };
  if (annotations?.['kubernetes.io/config.mirror'] !== undefined)
    return { stays: 'It mirrors a static pod, which only its kubelet can stop.', objections: [] };

  const objections: Cause[] = [];
  if (hasEnded(pod)) return { objections };
  const name = keyOf(pod.metadata);
  if (!force && (ofDaemonSet || !controller))
    objections.push({ field: 'force', message: `The pod ${name} has no controller, so nothing would replace it.` });
  if (!deleteEmptyDirData && pod.spec?.volumes?.some(({ emptyDir }) => emptyDir))
    objections.push({
      field: 'deleteEmptyDirData',
      message: `The pod ${name} has an emptyDir, whose data would be lost.`,
    });
  return { objections };
}
