import type { V1Namespace } from '@kubernetes/client-node';
import { NAMESPACES, type Stored } from '../../kube/builtins.ts';
import { inDefaultSet, type KindDefinition } from '../../model/kind.ts';
import { AGE, text } from './tableColumns.ts';

export const NAMESPACE: KindDefinition<Stored<V1Namespace>> = {
  ...inDefaultSet(NAMESPACES),
  columns: [text('statusText', "kubectl's STATUS.", ({ status }) => status?.phase), AGE],
};
