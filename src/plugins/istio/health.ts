/** Istio writes no status on its configuration, unless analysis is turned on or a proxy reports on the object. */
import type { KubeObject } from '../../kube/object.ts';
import {
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  isOutdated,
  progressing,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { configuration, kindsOf } from '../ruleKit.ts';

interface IstioObject extends KubeObject {
  status?: { validationMessages?: { level?: string; type?: { code?: string; name?: string } }[] };
}

export const ISTIO_HEALTH: KindDefinition[] = [
  configuration(kindsOf(/^(networking|security|telemetry|extensions)\.istio\.io$/), objection),
];

function objection(object: IstioObject): HealthReport | undefined {
  const error = object.status?.validationMessages?.find(({ level }) => level === 'ERROR');
  if (error)
    return failed(
      `Istio's analysis reports ${[error.type?.code, error.type?.name].filter(Boolean).join(' ') || 'an error'}.`,
    );
  const unmet = conditionsOf(object).find(
    (condition) => condition.status === 'False' && !isOutdated(condition, object),
  );
  return unmet && progressing(describeCondition(unmet));
}
