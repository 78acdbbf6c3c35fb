import type { Plugin } from '../../api/plugin.ts';
import { PODS, type Pod } from '../../kube/builtins.ts';
import { schedulingDeadline } from './podHealth.ts';

/**
 * An unschedulable Pod turns FAILED by the clock, with no event. Answers and columns are kept until their objects
 * change, so at that moment the cache is told that the Pod has.
 */
export const SCHEDULING_DEADLINES: Plugin = {
  group: PODS.group,
  plural: PODS.plural,
  state: {
    create(watches) {
      const awaited = new Set<string>();
      function touchAtDeadline(pod: Pod): void {
        const { uid } = pod.metadata;
        const delay = (schedulingDeadline(pod) ?? 0) - Date.now();
        if (delay <= 0 || awaited.has(uid)) return;
        awaited.add(uid);
        // A timer can fire a millisecond before the clock says that it is due.
        setTimeout(() => awaited.delete(uid) && watches.touch(PODS, pod.metadata), delay + 5).unref();
      }
      watches.observe(PODS, (event, pods) => {
        if ('object' in event) touchAtDeadline(event.object);
        else if (event.type === 'reset') for (const pod of pods.all()) touchAtDeadline(pod);
      });
    },
  },
};
