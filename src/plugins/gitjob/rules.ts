import type { Cause } from '../../errors.ts';
import { isJsonObject, type JsonObject } from '../../object.ts';
import type { GitJobSpec } from './types.ts';

/** What keeps a spec that the API server accepts from ever running. */
export function specProblems(spec: GitJobSpec | undefined): Cause[] {
  const causes: Cause[] = [];
  if (!spec?.git?.repo?.trim()) causes.push({ field: 'spec.git.repo', message: 'is required' });
  if (spec?.git?.branch && spec.git.revision) {
    causes.push({ field: 'spec.git.revision', message: 'cannot be set together with spec.git.branch; remove one' });
  }
  if (!spec?.jobSpec?.template?.spec?.containers?.length) {
    causes.push({ field: 'spec.jobSpec.template.spec.containers', message: 'needs at least one container' });
  }
  return causes;
}

/** Fills in what a GitJob needs to run and to fail promptly. The spec may be any JSON: it is validated afterwards. */
export function defaultSpec(spec: JsonObject): void {
  const { git, jobSpec } = spec;
  if (isJsonObject(git)) git.provider ??= 'polling';
  if (!isJsonObject(jobSpec)) return;
  // Kubernetes' own default of 6 hides a failure for ten minutes. A limit for each index replaces the Job-wide one.
  if (jobSpec.backoffLimitPerIndex == null) jobSpec.backoffLimit ??= 0;
  if (isJsonObject(jobSpec.template) && isJsonObject(jobSpec.template.spec)) {
    jobSpec.template.spec.restartPolicy ??= 'Never';
  }
}
