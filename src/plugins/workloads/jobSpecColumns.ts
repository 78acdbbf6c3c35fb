import type { Job } from '../../kube/builtins.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Column } from '../../model/kind.ts';
import { selectorText } from '../../query/labelSelector.ts';
import { images, text, texts } from '../core/tableColumns.ts';

type JobSpec = NonNullable<Job['spec']>;

/** What `kubectl get -o wide` adds for a Job, and for the Job template of a CronJob. */
export function jobSpecColumns<T extends KubeObject>(specOf: (object: T) => JobSpec | undefined): Column<T>[] {
  return [
    texts('containers', "kubectl's CONTAINERS.", (object) =>
      specOf(object)?.template.spec?.containers.map(({ name }) => name),
    ),
    images((object) => specOf(object)?.template.spec?.containers),
    text('selector', "kubectl's SELECTOR.", (object) => selectorText(specOf(object)?.selector)),
  ];
}
