import type { Node, Pod } from '../../builtins.ts';
import { holds } from '../../status.ts';

export function isReady(node: Node): boolean {
  return holds(node, 'Ready');
}

/** Honours readiness, cordons, `nodeSelector` and taints; not affinity or resources. */
export function fits({ spec }: Pod): (node: Node) => boolean {
  return (node) =>
    isReady(node) &&
    !node.spec?.unschedulable &&
    Object.entries(spec?.nodeSelector ?? {}).every(([key, value]) => node.metadata.labels?.[key] === value) &&
    (node.spec?.taints ?? []).every(
      (taint) =>
        taint.effect === 'PreferNoSchedule' ||
        spec?.tolerations?.some(
          ({ key, operator, value, effect }) =>
            (!key || key === taint.key) &&
            (!effect || effect === taint.effect) &&
            (operator === 'Exists' || value === taint.value),
        ),
    );
}
