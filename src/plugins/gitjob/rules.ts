// What the API server accepts in a GitJob although no controller could run it. The gateway refuses such a write, and
// the controller fails the run of such a GitJob that was stored some other way.
import type { Cause } from '../../base/errors.ts';
import { isJsonObject, type JsonObject, valueAt } from '../../kube/object.ts';
import { controlProblems } from './controls.ts';
import { holdsPassword, parseRepoUrl } from './repoUrl.ts';
import { branchProblem, revisionProblem } from './revision.ts';
import { followedTagRange, tagRangeProblem } from './tagRange.ts';
import type { GitJob, GitJobSpec } from './types.ts';

const DNS_SUBDOMAIN = /^(?=.{1,253}$)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/;

/** What is missing from a spec, or contradicts itself. */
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

/** The values under `spec.git` that git, or Kubernetes, could do nothing with. */
export function sourceProblems(gitJob: GitJob): Cause[] {
  const { repo, branch, revision, clientSecretName } = gitJob.spec?.git ?? {};
  const url = repo?.trim() ? parseRepoUrl(repo) : undefined;
  const range = followedTagRange(gitJob);
  const messages = {
    repo: url && 'problem' in url && url.problem,
    branch: branch && branchProblem(branch),
    revision: revision && revisionProblem(revision),
    onTag: range && tagRangeProblem(range),
    clientSecretName:
      clientSecretName &&
      !DNS_SUBDOMAIN.test(clientSecretName) &&
      'is not a name that a Secret can have; use lower-case letters, digits, - and .',
  };
  return Object.entries(messages).flatMap(([field, message]) =>
    message ? { field: `spec.git.${field}`, message } : [],
  );
}

/**
 * Why a write is refused, given what it would store. A GitJob that is already broken must stay open to unrelated
 * changes, so a write answers only for the bad values that it brings, and for a password that it sends again.
 */
export async function writeProblems(
  result: GitJob,
  written: JsonObject,
  readStored: () => Promise<GitJob | undefined>,
): Promise<Cause[]> {
  // A manifest always has a kind. A patch may leave the spec alone.
  const incomplete = 'spec' in written || 'kind' in written ? specProblems(result.spec) : [];
  const unusable = valueProblems(result);
  if (unusable.length === 0) return incomplete;

  const stored = await readStored();
  const before = stored ? valueProblems(stored) : [];
  const sent = valueAt(written, ['spec', 'git', 'repo']);
  const bringsRepo =
    result.spec?.git?.repo !== stored?.spec?.git?.repo || (typeof sent === 'string' && holdsPassword(sent));
  // The other fields' messages quote their values, so an equal message means an equal value.
  const brought = unusable.filter(({ field, message }) =>
    field === 'spec.git.repo' ? bringsRepo : !before.some((old) => old.field === field && old.message === message),
  );
  return [...incomplete, ...brought];
}

function valueProblems(gitJob: GitJob): Cause[] {
  return [...sourceProblems(gitJob), ...controlProblems(gitJob)];
}

/** These fields each say what runs, so applying a manifest with some of them removes the others, whoever set them. */
export function displacedFields(manifest: JsonObject): string[][] {
  const paths = ['branch', 'onTag', 'revision'].map((field) => ['spec', 'git', field]);
  const absent = paths.filter((path) => !valueAt(manifest, path));
  return absent.length < paths.length ? absent : [];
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
