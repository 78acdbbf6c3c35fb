import { parseRepoUrl, type RepoUrl } from '../../repoUrl.ts';
import { sourceProblems, specProblems } from '../../rules.ts';
import { followedTagRange } from '../../tagRange.ts';
import type { GitJob } from '../../types.ts';

/** A GitJob's `spec.git`, checked so that each value is safe to hand to git. */
export interface Source extends RepoUrl {
  /** What to run: the revision, else the highest tag in the range, else the branch, else the remote's default. */
  revision: string | undefined;
  tagRange: string | undefined;
  branch: string | undefined;
  secretName: string | undefined;
  /** PEM. */
  caBundle: string | undefined;
  insecure: boolean;
}

/** Something about a GitJob, its Secret or its repository that keeps it from running. Fit to show in its status. */
export class SourceError extends Error {}

/** The bundle travels in one environment variable, and Linux allows 128 KiB for one. */
const MAX_CA_BYTES = 120 * 1024;

/** Throws a SourceError that names the field, for a GitJob that can never run. */
export function sourceOf(gitJob: GitJob): Source {
  const { repo = '', branch, revision, clientSecretName, caBundle, insecureSkipTLSVerify } = gitJob.spec?.git ?? {};
  const problems = [...specProblems(gitJob.spec), ...sourceProblems(gitJob)];
  if (problems.length > 0)
    throw new SourceError(problems.map(({ field, message }) => `${field} ${message}`).join('; '));
  return {
    ...(parseRepoUrl(repo) as RepoUrl),
    revision: revision || undefined,
    tagRange: followedTagRange(gitJob),
    branch: branch || undefined,
    secretName: clientSecretName || undefined,
    caBundle: caBundle ? certificates(caBundle) : undefined,
    insecure: insecureSkipTLSVerify === true,
  };
}

function certificates(base64: string): string {
  const text = Buffer.from(base64, 'base64').toString();
  const pem = text.match(/-----BEGIN CERTIFICATE-----[\w+/=\s]+-----END CERTIFICATE-----/g)?.join('\n');
  if (!pem) throw new SourceError('spec.git.caBundle must be PEM certificates, encoded in base64');
  if (pem.length > MAX_CA_BYTES) throw new SourceError('spec.git.caBundle holds more than 120 KiB of certificates');
  return pem;
}
