import type { Job } from '../../kube/builtins.ts';
import { compareText, type KubeObject } from '../../kube/object.ts';
import type { Column } from '../../model/kind.ts';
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

/** A label selector in the grammar of kubectl's `-l`, ordered by key. */
function selectorText({ matchLabels = {}, matchExpressions = [] }: JobSpec['selector'] = {}): string {
  const equalities = Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` }));
  const expressions = matchExpressions.map(({ key, operator, values = [] }) => {
    if (operator === 'Exists') return { key, text: key };
    if (operator === 'DoesNotExist') return { key, text: `!${key}` };
    return { key, text: `${key} ${operator.toLowerCase()} (${values.toSorted().join()})` };
  });
  return [...equalities, ...expressions]
    .sort((a, b) => compareText(a.key, b.key))
    .map((requirement) => requirement.text)
    .join();
}
