import { JOBS, type Job, PODS } from '../../kube/builtins.ts';
import { isJsonObject, type JsonObject, valueAt } from '../../kube/object.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import { ownedRelation } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition } from '../../model/kind.ts';
import { AGE, count, text } from '../core/tableColumns.ts';
import { jobSpecColumns } from './jobSpecColumns.ts';

export const PODS_OF_JOB = ownedRelation('pods', 'The pods that this Job owns.', PODS);

export const JOB: KindDefinition<Job> = {
  ...inDefaultSet(JOBS),
  many: [PODS_OF_JOB],
  columns: [
    text('statusText', "kubectl's STATUS.", statusText),
    count('completions', 'How many of its pods have succeeded.', ({ status }) => status?.succeeded),
    { name: 'duration', type: 'Int64', description: 'How many seconds it ran. Null until it ends.', value: duration },
    AGE,
    ...jobSpecColumns<Job>(({ spec }) => spec),
  ],
  prepare: dropGeneratedSelector,
};

/** A column must not change while its object does not, so unlike kubectl's this does not count up. */
function duration({ status }: Job): number | undefined {
  const failed = status?.conditions?.find(({ type, status }) => type === 'Failed' && status === 'True');
  const end = status?.completionTime ?? failed?.lastTransitionTime;
  return status?.startTime && end ? (Date.parse(end) - Date.parse(status.startTime)) / 1000 : undefined;
}

function statusText(job: Job): string {
  const isTrue = (condition: string): boolean => conditionIsTrue(job, condition);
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
