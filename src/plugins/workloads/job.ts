import { JOBS, type Job, PODS } from '../../builtins.ts';
import { byOwner } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition, type ManyRelation } from '../../model/kind.ts';
import { isJsonObject, type JsonObject, valueAt } from '../../object.ts';
import { holds } from '../../status.ts';

export const PODS_OF_JOB: ManyRelation<Job> = {
  name: 'pods',
  description: 'The pods that this Job owns.',
  target: PODS,
  index: byOwner,
  values: ({ metadata }) => [metadata.uid],
};

export const JOB: KindDefinition<Job> = {
  ...inDefaultSet(JOBS),
  many: [PODS_OF_JOB],
  columns: [{ name: 'statusText', type: 'String', description: "kubectl's STATUS.", value: statusText }],
  prepare: dropGeneratedSelector,
};

function statusText(job: Job): string {
  const isTrue = (condition: string): boolean => holds(job, condition);
  return (
    ['Complete', 'Failed'].find(isTrue) ??
    (job.metadata.deletionTimestamp
      ? 'Terminating'
      : (['Suspended', 'FailureTarget', 'SuccessCriteriaMet'].find(isTrue) ?? 'Running'))
  );
}

const GENERATED_LABEL = /^(batch\.kubernetes\.io\/)?(controller-uid|job-name)$/;

/** An exported Job carries a selector and labels made from its uid, which the API server refuses in another. */
function dropGeneratedSelector(manifest: JsonObject): void {
  const { spec } = manifest;
  if (!isJsonObject(spec) || spec.manualSelector) return;
  const selector = valueAt(spec, ['selector', 'matchLabels']);
  if (!isJsonObject(selector) || !Object.keys(selector).some((key) => GENERATED_LABEL.test(key))) return;
  delete spec.selector;
  for (const holder of [manifest, spec.template]) {
    const labels = valueAt(holder, ['metadata', 'labels']);
    if (isJsonObject(labels)) for (const key of Object.keys(labels)) if (GENERATED_LABEL.test(key)) delete labels[key];
  }
}
