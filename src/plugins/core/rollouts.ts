/** When a write to a Pod or a claim has taken effect. Both stay healthy while they still are as they were before it. */
import type { V1PersistentVolumeClaim } from '@kubernetes/client-node';
import type { ContainerStatus, Pod, Stored } from '../../kube/builtins.ts';
import { containerStatuses, hasEnded } from '../../kube/status.ts';
import type { Rollout } from '../../model/runRules.ts';
import { parseQuantity } from '../../query/quantity.ts';

/**
 * A Pod that is not restarted for ever succeeds by completing.
 *
 * A kubelet takes up a new image by restarting the container. The image's name alone cannot show that, because a runtime
 * may report it under another of its tags. So the run remembers which instances had another image when it was written.
 */
export const POD_ROLLOUT: Rollout<Pod> = {
  // A queue tells a Pod where to run and lifts its gates, and then the scheduler places it.
  controlledFields: ['schedulingGates', 'nodeSelector', 'affinity', 'tolerations', 'nodeName'],
  remember(pod, changed) {
    const mayHaveNewImage = changed.length > 0 || (pod.metadata.generation ?? 1) > 1;
    return (mayHaveNewImage && onOtherImages(pod).map(instanceOf).join()) || undefined;
  },
  judge(pod, byHealth, outdated = '') {
    const endless = (pod.spec?.restartPolicy ?? 'Always') === 'Always';
    const output = { podsOf: pod, hasLogs: true, settles: endless && !hasEnded(pod) };
    const left = onOtherImages(pod).find((status) => outdated.split(',').includes(instanceOf(status)));
    if (left) {
      const message = `Container ${left.name} has not been restarted, and its image is still ${left.image}.`;
      return { phase: hasEnded(pod) ? 'FAILED' : 'RUNNING', message, ...output };
    }
    if (byHealth.phase !== 'SUCCEEDED' || endless || hasEnded(pod)) return { ...byHealth, ...output };
    return { phase: 'RUNNING', message: 'It is running, and has yet to complete.', ...output };
  },
};

export const CLAIM_ROLLOUT: Rollout<Stored<V1PersistentVolumeClaim>> = {
  judge({ spec, status }, byHealth) {
    if (byHealth.phase !== 'SUCCEEDED') return byHealth;
    const [wanted, held] = [spec?.resources?.requests?.storage, status?.capacity?.storage];
    if ((parseQuantity(held) ?? 0) < (parseQuantity(wanted) ?? 0))
      return { phase: 'RUNNING', message: `Its volume has ${held}, and has not been resized to ${wanted}.` };
    const attributes = spec?.volumeAttributesClassName;
    if (attributes && attributes !== status?.currentVolumeAttributesClassName)
      return { phase: 'RUNNING', message: `Its volume does not have the attributes ${attributes} yet.` };
    return byHealth;
  },
};

const instanceOf = ({ name, restartCount }: ContainerStatus): string => `${name}:${restartCount}`;

/** The containers that have been started with an image that is not known to be the one in the spec. */
function onOtherImages(pod: Pod): ContainerStatus[] {
  const declared = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])];
  return containerStatuses(pod).filter(({ name, image, imageID }) => {
    const [wanted = '', digest] = declared.find((each) => each.name === name)?.image?.split('@') ?? [];
    return digest ? !`${imageID} ${image}`.includes(digest) : shortName(image) !== shortName(wanted);
  });
}

/** A runtime spells out the defaults: `nginx` is `docker.io/library/nginx:latest`. */
function shortName(image: string): string {
  return image.replace(/^(docker\.io\/)?(library\/)?|:latest$/g, '');
}
