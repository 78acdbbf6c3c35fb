import type { V1Namespace } from '@kubernetes/client-node';
import { NAMESPACES, type Stored } from '../../kube/builtins.ts';
import { inDefaultSet, type KindDefinition } from '../../model/kind.ts';
import { AGE, text } from './tableColumns.ts';

export const NAMESPACE: KindDefinition<Stored<V1Namespace>> = {
  ...inDefaultSet(NAMESPACES),
  columns: [text('statusText', "kubectl's STATUS.", ({ status }) => status?.phase), AGE],
};

export const NAMESPACE_OF_EVERY_KIND: KindDefinition = {
  appliesTo: ({ namespaced }) => namespaced,
  one: [
    {
      name: '_namespace',
      description: 'The Namespace that it is in.',
      target: NAMESPACES,
      key: ({ metadata: { namespace } }) => (namespace === undefined ? undefined : { name: namespace }),
    },
  ],
};
