import { type JsonObject, type KubeObject, own, valueAt } from '../../kube/object.ts';
import {
  type Condition,
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  NO_STATUS_YET,
  progressing,
  readConditions,
  ready,
} from '../../model/health.ts';

/** autoscaling/v1 has no field for the conditions, so the API server gives them as JSON in this annotation. */
const V1_CONDITIONS = 'autoscaling.alpha.kubernetes.io/conditions';

/** The health of a HorizontalPodAutoscaler, in either version. */
export function autoscalerHealth(autoscaler: KubeObject): HealthReport {
  const annotation = autoscaler.metadata.annotations?.[V1_CONDITIONS];
  const conditions = annotation ? readConditions(JSON.parse(annotation)) : conditionsOf(autoscaler);
  const [able, active, limited] = ['AbleToScale', 'ScalingActive', 'ScalingLimited'].map((wanted) =>
    conditions.find(({ type }) => type === wanted),
  );
  if (!able) return progressing(NO_STATUS_YET);
  if (able.status !== 'True') return (able.reason === 'FailedGetScale' ? failed : progressing)(describeCondition(able));
  if (active?.status === 'False' && active.reason !== 'ScalingDisabled')
    return (awaitsMetrics(active) ? progressing : failed)(describeCondition(active));
  if (active?.status === 'True' && lacksMetric(autoscaler))
    return progressing('One of its metrics has not been read yet.');
  // Scaling is disabled while the target has no replicas, and limited at the bounds. Both are as the spec asks.
  const remark = active?.status === 'False' ? active : limited?.status === 'True' ? limited : undefined;
  return ready(remark && describeCondition(remark));
}

/** The status lists the metrics that were last read, so one that the spec has gained is missing from it. */
function lacksMetric(autoscaler: KubeObject): boolean {
  const [wanted, read] = [valueAt(autoscaler, ['spec', 'metrics']), valueAt(autoscaler, ['status', 'currentMetrics'])];
  return (
    Array.isArray(wanted) && Array.isArray(read) && wanted.some((each) => !read.map(nameOf).includes(nameOf(each)))
  );
}

/** A metric has its `type`, and one member for that type. */
function nameOf({ type, ...source }: JsonObject): string {
  const [details] = Object.values(source);
  return `${type} ${own(details, 'name') ?? valueAt(details, ['metric', 'name'])}`;
}

/** New pods have no metrics for their first minute or so. Pods without a request never have a utilization. */
function awaitsMetrics({ reason = '', message = '' }: Condition): boolean {
  return /^FailedGet\w+Metric$/.test(reason) && !message.includes('missing request for');
}
