import type { Plugin } from '../../api/plugin.ts';
import { NODES, type Node, PODS } from '../../kube/builtins.ts';
import type { Action } from '../../model/actionRules.ts';
import { DRAIN } from './drain.ts';
import { EVICT } from './eviction.ts';

const CORDON = setUnschedulable(true, 'Keeps new pods off it, as `kubectl cordon` does.');
const UNCORDON = setUnschedulable(false, 'Lets it take pods again, as `kubectl uncordon` does.');

/** The actions of Nodes and Pods. */
export const CORE_ACTIONS: Plugin[] = [
  {
    group: NODES.group,
    plural: NODES.plural,
    actions: { cordon: CORDON, uncordon: UNCORDON },
    procedures: { drain: DRAIN },
  },
  { group: PODS.group, plural: PODS.plural, procedures: { evict: EVICT } },
];

function setUnschedulable(wanted: boolean, description: string): Action<Node> {
  const isAsWanted = ({ spec }: Node): boolean => Boolean(spec?.unschedulable) === wanted;
  return {
    description,
    patch: (node) => (isAsWanted(node) ? undefined : { spec: { unschedulable: wanted || null } }),
    judge: (node) =>
      isAsWanted(node)
        ? { phase: 'SUCCEEDED' }
        : { phase: 'SUPERSEDED', message: 'A later write has changed spec.unschedulable.' },
  };
}
